"""A hierarchy of an image's regions, and a cut through it.

The slow, obvious version is `segmentation/reference/multiscale.py`.
"""

import math
from typing import Annotated, Any

import numpy as np

from segmentation.clustering.preview import stride_for
from segmentation.clustering.tree import cut, node_totals
from segmentation.core.image import Image, Labels, Pixels, as_pixels
from segmentation.core.labels import renumber
from segmentation.core.regions import areas_and_means
from segmentation.methods.felzenszwalb import felzenszwalb
from segmentation.methods.multiscale.cues import REFERENCE_SIDE, Cues, read_cues
from segmentation.methods.multiscale.fitted import FITTED
from segmentation.methods.multiscale.graph import RegionGraph, region_graph
from segmentation.methods.multiscale.merge import Hierarchy, merge_regions
from segmentation.result import Result
from segmentation.spec.clock import Deadline, Stopwatch
from segmentation.spec.method import method
from segmentation.spec.parameters import Integer, Number

MOST_LEAVES = 5000
_LEAF_SIGMA, _LEAF_K, _LEAF_SIZE = 0.5, 60, 30
_TRACED_PIXELS = 640 * 480

LEVEL = Number(
    label="Level",
    help="Where to cut the hierarchy. At 0 it keeps hundreds of regions; 1 is nearest to people.",
    minimum=0,
    maximum=1e6,
    slider=(0.01, 30),
    step=0.01,
    logarithmic=True,
)
REGIONS = Integer(
    label="Regions",
    help="Cut where this many regions are left, whatever the level.",
    minimum=1,
    maximum=MOST_LEAVES,
    slider=(2, 500),
    logarithmic=True,
)


@method(
    title="Multi-scale",
    summary="Merges the most alike neighbours into a nested hierarchy, and cuts it at any level.",
    labels="regions",
    bytes_per_pixel=60,
    pixel_budget=1920 * 1080,
    live=True,
    needs={"level": {"regions": [None]}},
)
def multiscale(
    image: Image,
    level: Annotated[float, LEVEL] = 1,
    regions: Annotated[int | None, REGIONS] = None,
    *,
    deadline: Deadline = None,
    trace: bool = False,
) -> Result:
    """Merge small regions into a tree, cheapest neighbours first, and cut it.

    `image` is (H, W) or (H, W, 3). The cut is at `level`, unless a number of `regions` is given.
    The work does not depend on either, and it always finishes. merge.py explains the cost.

    `arrays["leaves"]` is each pixel's small region, `arrays["tree"]` their tree in the layout of
    scipy's `linkage`, and `arrays["boundaries"]` the level up to which each pixel lies on a
    boundary. `details` has `leaves`, the `level` of the cut, and by label `nodes`. `trace` has all
    that a figure needs to cut elsewhere: see docs/methods/multiscale.md.

    The map of boundaries is that of Arbeláez, "Boundary extraction in natural images using
    ultrametric contour maps", 2006.
    """
    watch = Stopwatch(deadline)

    # 1. Over-segment: small regions are the leaves.
    pixels = as_rgb(image)
    leaves, count = small_regions(pixels)
    watch.lap("leaves")

    # 2. Measure colour, texture and edge strength on a pyramid.
    cues = read_cues(pixels)
    watch.lap("cues")

    # 3. Build the region adjacency graph.
    graph, sides = region_graph(leaves, count, cues)
    watch.lap("graph")

    # 4. Merge the cheapest pair of neighbours until one region is left.
    hierarchy = merge_regions(graph, FITTED)
    watch.lap("tree")

    # 5. Cut the tree.
    levels = hierarchy.tree[:, 2]
    if regions is None:
        regions = int((levels > level).sum()) + 1
    else:
        level = levels[: max(count - regions, 0)].max(initial=0)
    label_of_leaf = cut(hierarchy.tree, regions)
    nodes = renumber(label_of_leaf, 2 * count)
    labels = label_of_leaf.take(leaves)
    boundaries = np.zeros(leaves.shape, np.float32)
    side_levels = hierarchy.border_levels.astype(np.float32).take(sides.border)
    np.maximum.at(boundaries.reshape(-1), sides.pixel, side_levels)
    watch.lap("cut")
    return Result(
        labels,
        len(nodes),
        "finished",
        watch.timings,
        details={"leaves": count, "level": float(level), "nodes": nodes.tolist()},
        arrays={"leaves": leaves, "tree": hierarchy.tree, "boundaries": boundaries},
        trace=_trace(pixels, leaves, cues, graph, hierarchy) if trace else None,
        per_label=("nodes",),
    )


def as_rgb(image: Image) -> Pixels:
    """Checked pixels with three channels, so that grey gives one answer however it is stored."""
    pixels = as_pixels(image)
    if pixels.shape[2] == 1:
        pixels = pixels.repeat(3, axis=2)
        pixels.flags.writeable = False
    return pixels


def small_regions(pixels: Pixels) -> tuple[Labels, int]:
    """The leaves and their number: Felzenszwalb's regions, some hundreds at any size of photo."""
    area = pixels.shape[0] * pixels.shape[1]
    scale = math.sqrt(area) / REFERENCE_SIDE
    image = pixels if pixels.dtype == np.uint8 else pixels / np.float32(255)
    # In a small image a share of the area is a pixel or two, too few to fill a histogram.
    min_size = math.ceil(max(area / MOST_LEAVES, _LEAF_SIZE * scale))
    found = felzenszwalb(image, _LEAF_SIGMA, _LEAF_K * scale, min_size)
    return found.labels, found.count


def _trace(
    pixels: Pixels, leaves: Labels, cues: Cues, graph: RegionGraph, hierarchy: Hierarchy
) -> dict[str, Any]:
    sizes, means = areas_and_means(pixels, leaves, len(graph.areas))
    totals = node_totals(hierarchy.tree, np.column_stack([sizes, sizes[:, None] * means]))
    stride = stride_for(pixels, _TRACED_PIXELS)
    maps = {name: getattr(cues, name) for name in ("gradient", "texture", "surroundings", "edges")}
    return {
        "stride": stride,
        "leaves": leaves[::stride, ::stride].astype(np.uint16),
        "children": hierarchy.tree[:, :2].astype(np.int32),
        "levels": hierarchy.tree[:, 2].astype(np.float32),
        "terms": hierarchy.terms.astype(np.float32),
        "sizes": totals[:, 0].astype(np.int32),
        "colours": np.rint(totals[:, 1:] / totals[:, :1]).astype(np.uint8),
        "borders": graph.borders,
        "border_levels": hierarchy.border_levels.astype(np.float32),
        "constants": FITTED._asdict(),
    } | {name: np.rint(255 * m / (m.max() or 1)).astype(np.uint8) for name, m in maps.items()}
