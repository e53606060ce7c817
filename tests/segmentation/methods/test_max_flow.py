import maxflow
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from segmentation.methods.grabcut.max_flow import Graph, minimum_cut

STEPS = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (-1, 1), (1, -1)]


@st.composite
def grids(draw):
    """Arcs differ each way. Small capacities make ties, and few terminals make long paths."""
    shape = draw(st.integers(1, 40)), draw(st.integers(1, 40))
    random = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    nodes = np.arange(np.prod(shape)).reshape(shape)
    around = np.pad(nodes, 1, constant_values=-1)
    heads = np.stack([np.roll(around, (-y, -x), (0, 1))[1:-1, 1:-1].ravel() for y, x in STEPS], 1)
    capacities = random.integers(0, draw(st.sampled_from([2, 10, 1000])), heads.shape)
    terminals = random.integers(-2000, 2000, nodes.size) // draw(st.sampled_from([1, 500]))
    terminals *= random.random(nodes.size) < draw(st.sampled_from([0.05, 1]))
    return Graph(
        np.where(heads < 0, nodes.reshape(-1, 1), heads).astype(np.uint32),
        (capacities * (heads >= 0)).astype(np.int32),
        terminals.astype(np.int32),
    )


def arcs(graph):
    tails, which = np.nonzero(graph.capacities)
    return tails, graph.heads[tails, which], graph.capacities[tails, which]


def flow_by_pymaxflow(graph):
    peer = maxflow.Graph[int]()
    nodes = peer.add_nodes(len(graph.terminals))
    for tail, head, capacity in zip(*(part.tolist() for part in arcs(graph)), strict=True):
        peer.add_edge(tail, head, capacity, 0)
    peer.add_grid_tedges(nodes, graph.terminals.clip(0), (-graph.terminals).clip(0))
    return peer.maxflow()


def capacity_of(graph, source_side):
    tails, heads, capacities = arcs(graph)
    severed = np.where(source_side, -graph.terminals, graph.terminals).clip(0)
    return severed.sum() + capacities[source_side[tails] & ~source_side[heads]].sum()


def copy(graph):
    return Graph(*map(np.copy, graph))


@given(grids())
def test_the_flow_equals_pymaxflows_and_the_cuts_capacity(graph):
    source_side, flow = minimum_cut(copy(graph))
    assert flow == flow_by_pymaxflow(graph) == capacity_of(graph, source_side)


@given(grids())
def test_a_residual_graph_can_be_cut_again_with_other_terminals(graph):
    residual = copy(graph)
    minimum_cut(residual)
    change = np.random.default_rng(0).integers(-9, 10, len(graph.terminals), np.int32)
    residual.terminals[:] += change
    graph.terminals[:] += change
    np.testing.assert_array_equal(minimum_cut(residual)[0], minimum_cut(graph)[0])
