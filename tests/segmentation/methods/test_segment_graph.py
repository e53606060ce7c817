import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import segmentation as seg
from segmentation.reference import felzenszwalb as reference

WEIGHTS = st.one_of(
    st.integers(0, 3).map(float),
    st.floats(0, 10),
    st.integers(0, 5).map(lambda n: 1 + n * 1e-12),
    st.sampled_from([-0.0, 1e300, float("inf")]),
)


@st.composite
def graphs(draw):
    count = draw(st.integers(1, 14))
    vertex = st.integers(0, count - 1)
    return count, draw(st.lists(st.tuples(WEIGHTS, vertex, vertex), max_size=40))


@given(graphs(), st.sampled_from([0, 1e-12, 1, 2, 6]), st.integers(0, 4))
@settings(max_examples=300)
def test_equals_the_reference(graph, k, min_size):
    count, edges = graph
    result = seg.segment_graph(count, [e[1:] for e in edges], [e[0] for e in edges], k, min_size)
    assert result.labels.tolist() == reference.segment_graph(count, edges, k, min_size)
    assert result.count == result.labels.max() + 1


def test_the_worked_case():
    result = seg.segment_graph(3, [(0, 1), (1, 2)], [1, 5], k=2, trace=True)
    assert result.labels.tolist() == [0, 0, 1]
    joined, refused = result.trace["edges"]
    assert (joined["outcome"], refused["outcome"]) == ("joined", "refused")
    assert (refused["limit_u"], refused["size_u"], refused["weight"]) == (2, 2, 5)


def test_the_trace_shows_the_second_pass():
    trace = seg.segment_graph(3, [(0, 1), (1, 2), (0, 2)], [1, 5, 6], 2, 2, trace=True).trace
    outcomes = [edge["outcome"] for edge in trace["edges"]]
    assert outcomes == ["joined", "refused", "refused", "absorbed", "inside"]
    assert trace["main_steps"] == 3


@pytest.mark.parametrize(
    ("edges", "labels"),
    [([(1, 2), (2, 3)], [0, 0, 0, 1, 1]), ([(2, 3), (1, 2)], [0, 0, 1, 1, 1])],
)
def test_ties_go_in_the_order_given(edges, labels):
    result = seg.segment_graph(5, [(0, 1), (3, 4), *edges], [0, 0, 9, 9], k=1, min_size=2)
    assert result.labels.tolist() == labels


def test_weights_are_never_rounded():
    assert seg.segment_graph(2, [(0, 1)], [1.0], k=1).count == 1
    assert seg.segment_graph(2, [(0, 1)], [1 + 1e-15], k=1).count == 2


def test_graphs_without_edges_or_vertices():
    assert seg.segment_graph(3, [], [], k=1, min_size=2).labels.tolist() == [0, 1, 2]
    assert seg.segment_graph(0, [], [], k=1).count == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((2, [(0, 2)], [1], 1), r"vertices in 0\.\.1"),
        ((2, [(-1, 1)], [1], 1), r"vertices in 0\.\.1"),
        ((2, [(0.5, 1)], [1], 1), "integers"),
        ((3, [(0, 1, 2)], [1], 1), r"\(E, 2\)"),
        ((2, [(0, 1)], [1, 2], 1), "one number an edge"),
        ((2, [(0, 1)], [np.nan], 1), "NaN"),
        ((2, [(0, 1)], [-1], 1), "at least 0"),
        ((2, [(0, 1)], [1], -1), "k must"),
        ((-2, [], [], 1), "vertex_count"),
    ],
)
def test_bad_graphs_are_refused_with_the_cause(arguments, cause):
    with pytest.raises(seg.InputError, match=cause):
        seg.segment_graph(*arguments)
