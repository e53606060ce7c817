"""The method on any weighted graph."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segmentation.compiler.threads import spans
from segmentation.core.arrays import F64, as_array
from segmentation.core.labels import renumber
from segmentation.methods.felzenszwalb.edge_sort import BATCH, ascending_order
from segmentation.methods.felzenszwalb.merging import Edges, all_roots, merge, singleton_forest
from segmentation.methods.felzenszwalb.parameters import MIN_SIZE, K
from segmentation.methods.felzenszwalb.trace import record_merges
from segmentation.result import Result
from segmentation.spec.clock import Deadline, Stopwatch
from segmentation.spec.errors import InputError
from segmentation.spec.parameters import Integer

_COUNT = Integer(label="Count", help="Numbered in 31 bits.", minimum=0, maximum=2**31 - 1)


def segment_graph(
    vertex_count: int,
    edges: ArrayLike,
    weights: ArrayLike,
    k: float,
    min_size: int = 0,
    *,
    deadline: Deadline = None,
    trace: bool = False,
) -> Result:
    """Segment a graph by the same rule as `felzenszwalb` does an image.

    `edges` is (E, 2) vertex numbers and `weights` is (E,) distances, none negative. Equal weights
    are taken in the order given. `k` is in the weights' unit, so it has no default. The labels have
    shape (vertex_count,). A component that no edge leaves may stay under `min_size`.
    """
    watch = Stopwatch(deadline)
    vertex_count = _COUNT.check("vertex_count", vertex_count)
    k, min_size = K.check("k", k), MIN_SIZE.check("min_size", min_size)
    ends = _checked_ends(as_array("edges", edges), vertex_count)
    distances = _checked_weights(as_array("weights", weights), len(ends))

    order = ascending_order(distances)
    ends, distances = ends.take(order, axis=0), distances.take(order)
    watch.lap("sort")
    forest = singleton_forest(vertex_count, k)
    batches = (Edges(ends[a:b], distances[a:b]) for a, b in spans(len(ends), BATCH))
    merge(forest, batches, k, min_size, watch)
    watch.lap("merge")
    labels = all_roots(forest)
    count = len(renumber(labels, vertex_count))
    watch.lap("label")

    steps = record_merges(vertex_count, Edges(ends, distances), k, min_size) if trace else None
    return Result(
        labels, count, "deadline" if watch.ran_out else "finished", watch.timings, trace=steps
    )


def _checked_ends(edges: NDArray[Any], vertex_count: int) -> NDArray[np.uint32]:
    if edges.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.uint32)
    if edges.ndim != 2 or edges.shape[1] != 2 or edges.dtype.kind not in "iu":
        raise InputError(f"edges must be integers of shape (E, 2); got {edges.dtype} {edges.shape}")
    _COUNT.check("the number of edges", len(edges))
    if edges.min() < 0 or edges.max() >= vertex_count:
        raise InputError(
            f"edges must join vertices in 0..{vertex_count - 1}; got {edges.min()}..{edges.max()}"
        )
    return np.ascontiguousarray(edges, np.uint32)


def _checked_weights(weights: NDArray[Any], edge_count: int) -> F64:
    if weights.shape != (edge_count,) or weights.dtype.kind not in "iuf":
        raise InputError(
            f"weights must be one number an edge, shape ({edge_count},); "
            f"got {weights.dtype} {weights.shape}"
        )
    if not (weights >= 0).all():
        raise InputError(f"weights must be distances, at least 0 and not NaN; got {weights.min()}")
    return np.abs(weights, dtype=np.float64)  # The sign bit of -0.0 would sort it last.
