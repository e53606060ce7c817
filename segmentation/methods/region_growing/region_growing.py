"""Region growing on an image.

The slow, obvious version is `segmentation/reference/region_growing.py`.
"""

from typing import Annotated, Any

import numpy as np

from segmentation.core.colour import to_grey
from segmentation.core.fill_unlabelled import fill_unlabelled
from segmentation.core.image import Image, Labels, as_pixels
from segmentation.core.labels import UNLABELLED, renumber
from segmentation.methods.region_growing.breadth_first import grow_breadth_first
from segmentation.methods.region_growing.scanline import scanline_fill, squared_distances
from segmentation.result import Result
from segmentation.spec.clock import Deadline, Stopwatch
from segmentation.spec.method import method
from segmentation.spec.parameters import Choice, Integer, Number
from segmentation.spec.points import Point, Points, check_inside

# 16-bit levels are not exact in float32. This is above their error and far below their spacing.
_EPSILON = 1e-4

SEEDS = Points(
    label="Seeds",
    help="Where regions start. Left unset, each pixel not yet reached starts a region in its turn.",
)
TOLERANCE = Number(
    label="Tolerance T",
    unit="levels",
    help="How far a pixel's colour may lie from the region's and still join it.",
    minimum=0,
    maximum=442,
    slider=(0, 150),
    step=1,
)
CONNECTIVITY = Choice(
    label="Neighbours", help="With 8, a region also passes through corners.", options=(4, 8)
)
COMPARE = Choice(
    label="Compare with",
    help="The seed's own colour, or the running mean of the region so far.",
    options=("seed", "mean"),
)
MIN_SIZE = Integer(
    label="Minimum size",
    unit="px",
    help="Without seeds: a region with fewer pixels is shared out among its neighbours.",
    minimum=0,
    maximum=2**31 - 1,
    slider=(0, 1000),
    logarithmic=True,
    scale_power=2,
)


@method(
    title="Region growing",
    summary="Spreads from seeds for as long as the colour stays close.",
    labels="regions",
    bytes_per_pixel=14,
    pixel_budget=1920 * 1080,
    live=True,
)
def region_growing(
    image: Image,
    seeds: Annotated[list[Point] | None, SEEDS] = None,
    tolerance: Annotated[float, TOLERANCE] = 20,
    connectivity: Annotated[int, CONNECTIVITY] = 8,
    compare: Annotated[str, COMPARE] = "seed",
    min_size: Annotated[int, MIN_SIZE] = 20,
    *,
    deadline: Deadline = None,
    trace: bool = False,
) -> Result:
    """Grow regions in an (H, W) or (H, W, 3) image over pixels p with |f(p) − f(s)| ≤ T.

    Seeds (row, column) compete breadth first, and the pixels that none reaches share one label.
    Without seeds, regions are grown one after another, each from the first pixel still free.

    details, given seeds: `seed_labels` (one a seed), and `unreached` (that label, or None).
    trace: `order` (H, W), when each pixel joined, or −1; `steps` (H, W), how far the front had
        come by then; and for one seed, `distance` |f(p) − f(s)| and `mask` f_Q.

    Adams and Bischof, "Seeded region growing", 1994, is the best-known relative.
    """
    watch = Stopwatch(deadline)
    pixels = as_pixels(image)
    check_inside("seeds", seeds or [], pixels.shape)

    # 1. The predicate: a colour within T of the seed's, or of the region's mean.
    limit = np.float32((tolerance + _EPSILON) ** 2)

    # 2. From each seed, add the neighbours that pass it, then theirs, until none does.
    record = None
    if seeds and len(seeds) == 1 and compare == "seed" and not trace:
        # One fixed predicate gives the same region in any order, so take the fastest order.
        labels, count, unreached = scanline_fill(pixels, seeds[0], limit, connectivity)
    else:
        rule = (limit, connectivity, compare == "mean")
        labels, count, record = grow_breadth_first(pixels, seeds or [], rule, min_size, trace)
        # 3. Pixels left over share one label or, without seeds, join the regions beside them.
        if seeds:
            count, unreached = _label_unreached(labels, count)
        else:
            count = fill_unlabelled(labels, count, to_grey(pixels))
    watch.lap("grow")
    details: dict[str, Any] = {}
    if seeds:
        details = {"seed_labels": [int(labels[seed]) for seed in seeds], "unreached": unreached}
    if record and seeds and len(seeds) == 1:
        squares = squared_distances(pixels, seeds[0])
        record |= {"distance": np.sqrt(squares), "mask": squares <= limit}
    return Result(labels, count, "finished", watch.timings, details, trace=record)


def _label_unreached(labels: Labels, count: int) -> tuple[int, int | None]:
    """Make the unreached pixels a label like any other; return the new count, and that label."""
    labels -= UNLABELLED
    old_labels = renumber(labels, count + 1).tolist()
    return len(old_labels), old_labels.index(0) if 0 in old_labels else None
