"""Hierarchical clustering of an image's colours.

The slow, obvious version is `segmentation/reference/hierarchical.py`.
"""

from typing import Annotated, Any

import numpy as np

from segmentation.clustering.cloud import Position, Space, pixel_cloud
from segmentation.clustering.preview import stride_for
from segmentation.clustering.tree import cut, node_totals
from segmentation.core.arrays import F64
from segmentation.core.image import Image, Labels, Pixels, as_pixels
from segmentation.core.labels import renumber
from segmentation.core.regions import areas_and_means
from segmentation.methods.hierarchical.agglomerative import agglomerate
from segmentation.methods.hierarchical.cells import cell_means, pool
from segmentation.methods.hierarchical.divisive import divide
from segmentation.result import Result
from segmentation.spec.clock import Deadline, Stopwatch
from segmentation.spec.method import method
from segmentation.spec.parameters import Choice, Integer, Number

CLUSTERS = Integer(
    label="Clusters",
    help="Where to cut the tree. The tree itself does not depend on this.",
    minimum=1,
    maximum=4096,
    slider=(1, 32),
)
DIRECTION = Choice(
    label="Direction",
    help="Agglomerative merges the two nearest clusters. Divisive splits the widest by 2-means.",
    options=("agglomerative", "divisive"),
)
LINKAGE = Choice(
    label="Linkage",
    help="Which two clusters merge: those that add least squared error (Ward), or those whose "
    "members are nearest on average. Agglomerative only.",
    options=("ward", "average"),
)
ORDER = Number(
    label="Minkowski r",
    help="1 is Manhattan distance, 2 Euclidean, and a large r heeds only the biggest difference. "
    "Average linkage only.",
    minimum=1,
    maximum=32,
    slider=(1, 8),
    step=0.1,
)
MAX_LEAVES = Integer(
    label="Most leaves",
    help="More distinct colours than this are first pooled into cells, to bound the cost.",
    minimum=1,
    maximum=4096,
    slider=(8, 4096),
    logarithmic=True,
)

_TRACED_PIXELS = 160_000


@method(
    title="Hierarchical clustering",
    summary="Builds a tree of colours by merging or by splitting, and cuts it into clusters.",
    labels="classes",
    bytes_per_pixel=80,
    needs={
        "linkage": {"direction": ["agglomerative"]},
        "r": {"direction": ["agglomerative"], "linkage": ["average"]},
    },
)
def hierarchical(
    image: Image,
    clusters: Annotated[int, CLUSTERS] = 8,
    direction: Annotated[str, DIRECTION] = "agglomerative",
    *,
    linkage: Annotated[str, LINKAGE] = "ward",
    r: Annotated[float, ORDER] = 2,
    space: Space = "rgb",
    position: Position = 0,
    max_leaves: Annotated[int, MAX_LEAVES] = 1024,
    deadline: Deadline = None,
    trace: bool = False,
) -> Result:
    """Build the whole tree over the image's colours, then cut it into `clusters`.

    `image` is (H, W) or (H, W, 3). The cost is bounded by `max_leaves`, so it always finishes.

    `arrays["tree"]` is the tree in the layout of scipy's `linkage`, and `arrays["leaves"]` each
    pixel's leaf. `details` has `clusters` (how many were found), `leaves`, `pooled` (whether a leaf
    may hold several colours), and by label `nodes`, `centres` and `sizes`. `trace` has all that a
    figure needs to cut the tree elsewhere: see docs/methods/hierarchical.md.

    Ward, "Hierarchical grouping to optimize an objective function", 1963. Murtagh, "A survey of
    recent advances in hierarchical clustering algorithms", 1983.
    """
    watch = Stopwatch(deadline)

    # 1. Pixels become points.
    pixels = as_pixels(image)
    cloud = pixel_cloud(pixels, space, position)
    watch.lap("points")

    # 2. Pool the points into at most `max_leaves` leaves.
    cell_of_point, cells = pool(cloud.points, max_leaves)
    means, sizes = cell_means(cloud.points, cloud.weights, cell_of_point, cells)
    leaves, cell_of_leaf = cloud.label_pixels(cell_of_point, cells)
    x, sizes = means[cell_of_leaf], sizes[cell_of_leaf]
    watch.lap("leaves")

    # 3. Build the tree, by splitting or by merging.
    tree = divide(x, sizes) if direction == "divisive" else agglomerate(x, sizes, linkage, r)
    watch.lap("tree")

    # 4. Cut it.
    # Leaves are numbered by first appearance, so renumbering their labels does that for the pixels.
    label_of_leaf = cut(tree, clusters)
    nodes = renumber(label_of_leaf, 2 * cells)
    labels = label_of_leaf.take(leaves)
    centres, areas = cell_means(x.T, sizes, label_of_leaf, len(nodes))
    details = {
        "clusters": len(nodes),
        "leaves": cells,
        "pooled": cells < len(cloud.weights),
        "nodes": nodes.tolist(),
        "centres": centres.tolist(),
        "sizes": areas.astype(int).tolist(),
    }
    watch.lap("labels")
    return Result(
        labels,
        len(nodes),
        "finished",
        watch.timings,
        details,
        arrays={"tree": tree, "leaves": leaves},
        trace=_trace(pixels, leaves, x, tree) if trace else None,
        per_label=("nodes", "centres", "sizes"),
    )


def _trace(pixels: Pixels, leaves: Labels, x: F64, tree: F64) -> dict[str, Any]:
    """The tree, the leaf of each pixel on a grid, and every node's size, centre and colour."""
    sizes, colours = areas_and_means(pixels, leaves, len(x))
    colours = np.broadcast_to(colours, (len(x), 3))
    totals = node_totals(tree, sizes[:, None] * np.column_stack([np.ones(len(x)), colours, x]))
    stride = stride_for(pixels, _TRACED_PIXELS)
    return {
        "tree": tree,
        "stride": stride,
        "leaves": leaves[::stride, ::stride].astype(np.uint16),
        "sizes": totals[:, 0].astype(np.int32),
        "mean_colours": np.rint(totals[:, 1:4] / totals[:, :1]).astype(np.uint8),
        "centres": (totals[:, 4:] / totals[:, :1]).astype(np.float32),
    }
