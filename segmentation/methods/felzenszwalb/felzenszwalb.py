"""The method on a picture."""

from dataclasses import replace

from segmentation.core.image import Image, as_pixels
from segmentation.methods.felzenszwalb.edges import every_edge
from segmentation.methods.felzenszwalb.parameters import MinSize, Scale, Sigma
from segmentation.methods.felzenszwalb.steps import (
    blur,
    merge_the_rest,
    settle_tiles,
    sort_edges,
    weigh,
)
from segmentation.methods.felzenszwalb.trace import record_merges
from segmentation.result import Result
from segmentation.spec.clock import Deadline, Stopwatch
from segmentation.spec.method import method


@method(
    title="Felzenszwalb",
    summary="Joins pixels along a graph's lightest edges until a boundary stands out.",
    labels="regions",
    pixel_budget=16_000_000,
    time_limit=30,
    live=True,
)
def felzenszwalb(
    image: Image,
    sigma: Sigma = 0.8,
    k: Scale = 300,
    min_size: MinSize = 50,
    *,
    deadline: Deadline = None,
    trace: bool = False,
) -> Result:
    """Segment an image into connected regions by merging along its lightest edges.

    Each pixel is joined to its eight neighbours by edges weighted with their distance in colour,
    after a blur of `sigma` pixels. Edges are taken lightest first, and one of weight w joins two
    components when w ≤ min(Int(Cu) + k/|Cu|, Int(Cv) + k/|Cv|), where Int(C) is the heaviest edge
    that built C. A second pass absorbs components under `min_size` pixels.

    `trace.py` describes the trace, in which pixel (y, x) is vertex y·W + x.

    Felzenszwalb and Huttenlocher, "Efficient graph-based image segmentation", IJCV 59(2), 2004.
    """
    watch = Stopwatch(deadline)
    edges = sort_edges(weigh(blur(as_pixels(image), sigma, watch), watch), watch)
    settled = settle_tiles(edges, k, watch)
    weights = edges.weights if trace else None
    del edges  # Half of the memory in use, and not needed again.
    result = merge_the_rest(settled, k, min_size, watch)
    if weights is None:
        return result
    steps = record_merges(result.labels.size, every_edge(weights), float(k), min_size)
    return replace(result, trace=steps)
