"""The watershed of a distance transform, to count the objects in an image.

The slow, obvious version is `segmentation/reference/distance_watershed.py`.
"""

from typing import Annotated

import numpy as np

from segmentation.core.arrays import F32
from segmentation.core.blur import gaussian_blur
from segmentation.core.colour import to_grey
from segmentation.core.image import Image, Labels, as_pixels
from segmentation.core.labels import renumber, run_lengths
from segmentation.methods.distance_watershed.distance import distance_transform
from segmentation.methods.distance_watershed.foreground import (
    above_half_maximum,
    fill_holes,
    least_contrast,
    subtract_background,
)
from segmentation.methods.watershed.flood import flood
from segmentation.methods.watershed.minima import deep_minima
from segmentation.methods.watershed.relief import Relief
from segmentation.result import Result
from segmentation.spec.clock import Deadline, Stopwatch
from segmentation.spec.method import method
from segmentation.spec.parameters import Choice, Flag, Integer, Number

OBJECTS = Choice(
    label="Objects",
    help="Whether they are brighter or darker than the background. Auto takes the smaller area.",
    options=("auto", "bright", "dark"),
)
SIGMA = Number(
    label="Blur σ",
    unit="px",
    help="How much to blur first. More blur gives smoother outlines, and fewer false splits.",
    minimum=0,
    maximum=20,
    slider=(0, 8),
    step=0.1,
)
THRESHOLD = Number(
    label="Least contrast",
    unit="grey levels",
    help="How far an object differs from the background. Left unset, Otsu's method chooses.",
    minimum=1,
    maximum=255,
    step=1,
)
DEPTH = Number(
    label="Neck depth",
    unit="px",
    help="Two objects are split if the neck between them has a radius this much less than theirs.",
    minimum=0,
    maximum=1000,
    slider=(0, 10),
    step=0.1,
)
MIN_SIZE = Integer(
    label="Minimum size",
    unit="px",
    help="Smaller objects are dropped. Left unset, it is a tenth of a typical object's area.",
    minimum=1,
    maximum=10**8,
    slider=(1, 5000),
    logarithmic=True,
    scale_power=2,
)
HOLLOW = Flag(
    label="Hollow objects", help="Fill even the holes that look like background, as in rings."
)

_LEVELS_PER_PIXEL = 16


@method(
    title="Distance watershed",
    summary="Finds round objects on a plain background, and splits those that touch.",
    labels="regions",
    has_background=True,
    bytes_per_pixel=40,
    pixel_budget=2048 * 2048,
)
def distance_watershed(
    image: Image,
    objects: Annotated[str, OBJECTS] = "auto",
    sigma: Annotated[float, SIGMA] = 1.0,
    threshold: Annotated[float | None, THRESHOLD] = None,
    depth: Annotated[float, DEPTH] = 1.0,
    min_size: Annotated[int | None, MIN_SIZE] = None,
    hollow: Annotated[bool, HOLLOW] = False,
    *,
    deadline: Deadline = None,
    trace: bool = False,
) -> Result:
    """Label the objects in an (H, W) or (H, W, 3) image 1, 2, ..., and the background 0.

    details: `background` (its label, 0), `found` (how many objects), and the `objects`,
        `threshold` and `min_size` that were used.
    arrays: `distance` (H, W).
    trace, each (H, W): `contrast`, `mask`, `distance`, and `peaks` (true at the markers).

    Vincent and Soille, "Watersheds in digital spaces: an efficient algorithm based on immersion
    simulations", 1991.
    """
    watch = Stopwatch(deadline)

    # 1. Threshold the contrast with the background, and fill holes.
    grey = gaussian_blur(to_grey(as_pixels(image))[None], sigma)[0]
    watch.lap("blur")
    contrast, objects = subtract_background(grey, objects)
    del grey
    watch.lap("background")
    threshold = threshold or least_contrast(contrast)
    mask = above_half_maximum(contrast, threshold)
    watch.lap("threshold")
    fill_holes(mask, contrast, -np.inf if hollow else threshold)
    watch.lap("holes")

    # 2. The distance transform: how far each pixel is from the background.
    distance = distance_transform(mask)
    relief = _upside_down(distance)
    watch.lap("distance")

    # 3. Its peaks mark the objects' centres.
    labels = deep_minima(relief, depth)
    peaks = labels > 0 if trace else None
    watch.lap("peaks")

    # 4. Flood from them, within the mask. The waters meet at the necks between objects.
    flood(relief, labels, trace=False, mask=mask)
    watch.lap("flood")

    # 5. Drop the specks.
    labels, found, min_size = _without_small(labels, min_size)
    watch.lap("sizes")
    used = {"objects": objects, "threshold": threshold, "min_size": min_size}
    details = {"background": 0, "found": found, **used}
    arrays = {"distance": distance}
    steps = {"contrast": contrast, "mask": mask, "peaks": peaks, **arrays} if trace else None
    return Result(labels, found + 1, "finished", watch.timings, details, arrays, steps)


def _upside_down(distance: F32) -> Relief:
    """The relief in which peaks are minima, to a sixteenth of a pixel.

    The background is infinitely high, so even the thinnest object keeps a peak.
    """
    levels = (distance * _LEVELS_PER_PIXEL).astype(np.int32)
    top = int(levels.max())
    np.subtract(top, levels, out=levels)
    return Relief(levels, levels, np.append(np.arange(top) / _LEVELS_PER_PIXEL, np.inf))


def _without_small(labels: Labels, min_size: int | None) -> tuple[Labels, int, int]:
    """The labels in raster order, the number of objects, and the `min_size` used."""
    values, lengths = run_lengths(labels)
    values = np.insert(values, 0, 0)
    renumber(values, int(values.max()) + 1)  # The background stays 0.
    areas = np.bincount(values[1:], lengths)[1:]
    if min_size is None:  # Typical is the median by area, which no number of specks can move far.
        typical = np.quantile(areas, 0.5, weights=areas, method="inverted_cdf") if len(areas) else 0
        min_size = int(typical) // 10 + 1
    is_kept = np.append(False, areas >= min_size)
    numbers = (np.cumsum(is_kept) * is_kept).astype(np.int32)
    return numbers[values[1:]].repeat(lengths).reshape(labels.shape), int(is_kept.sum()), min_size
