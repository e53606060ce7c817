"""The watershed of an image.

The slow, obvious version is `segmentation/reference/watershed.py`.
"""

from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from segmentation.core.arrays import Mask, as_array
from segmentation.core.image import Image, Labels, as_pixels
from segmentation.core.labels import renumber
from segmentation.methods.watershed.flood import flood
from segmentation.methods.watershed.minima import deep_minima
from segmentation.methods.watershed.relief import given_relief, gradient_relief
from segmentation.result import Result
from segmentation.spec.clock import Deadline, Stopwatch
from segmentation.spec.errors import InputError
from segmentation.spec.method import method
from segmentation.spec.parameters import Number
from segmentation.spec.strokes import Marks, Strokes, paint

MARKERS = Strokes(
    label="Markers",
    help="Strokes from which the water rises. Left unset, it rises from the deep minima.",
)
SIGMA = Number(
    label="Blur σ",
    unit="px",
    help="How much to blur before taking the gradient. More blur leaves fewer minima.",
    minimum=0,
    maximum=20,
    slider=(0, 8),
    step=0.1,
)
DEPTH = Number(
    label="Minimum depth",
    unit="levels/px",
    help="Without markers: a minimum shallower than this starts no region. 0 keeps them all.",
    minimum=0,
    maximum=1e12,
    slider=(0, 15),
    step=0.1,
)


@method(
    title="Watershed",
    summary="Floods the gradient like a landscape; regions end where the waters meet.",
    labels="regions",
    bytes_per_pixel=35,
    pixel_budget=1920 * 1080,
    live=True,
)
def watershed(
    image: Image,
    markers: Annotated[Marks | None, MARKERS] = None,
    sigma: Annotated[float, SIGMA] = 1.5,
    depth: Annotated[float, DEPTH] = 2.0,
    *,
    relief: ArrayLike | None = None,
    mask: ArrayLike | None = None,
    deadline: Deadline = None,
    trace: bool = False,
) -> Result:
    """Flood the gradient magnitude of an (H, W) or (H, W, 3) image, lowest pixels first.

    `markers` is an (H, W) integer array with 0 for none, or a list of strokes such as
    `{"points": [[row, column], ...], "label": 1, "radius": 3}`. An (H, W) `relief` of any finite
    numbers replaces the gradient, and `depth` is then in its units. Given an (H, W) `mask`, only
    its true pixels are flooded, and those that no water reaches have label 0.

    details: given markers, `markers`, each label's number among them; given a mask, `background`.
    arrays: `relief` (H, W), exactly as it was flooded.
    trace, each (H, W): `relief`, `sources` (the label at markers or minima, else −1), `order`
        (when each pixel went under) and `water` (the water's height then).

    Meyer, "Color image segmentation", 1992.
    """
    watch = Stopwatch(deadline)

    # 1. The relief: the gradient's magnitude, unless one is given.
    pixels = as_pixels(image)
    shape = pixels.shape[:2]
    surface = gradient_relief(pixels, sigma) if relief is None else given_relief(relief, shape)
    inside = None if mask is None else _checked_mask(mask, shape)
    watch.lap("relief")

    # 2. The markers: the caller's, or the minima that are deep enough.
    marked = markers is not None and len(markers) > 0
    if markers is not None and marked:
        labels = paint("markers", markers, shape)
        watch.lap("markers")
    else:
        labels = deep_minima(surface, depth, inside)
        watch.lap("minima")

    # 3. Flood from them, always at the lowest waiting pixel.
    sources = labels > 0 if trace else None
    visits = flood(surface, labels, trace, inside)
    numbers = _renumber_markers(labels, has_background=inside is not None)
    watch.lap("flood")
    per_label = {"markers": numbers.tolist()} if marked else {}
    details = per_label if inside is None else {**per_label, "background": 0}
    steps = None
    if sources is not None:
        order, water = np.full(shape, -1, np.int32), np.zeros(shape, surface.values.dtype)
        order.flat[visits] = np.arange(len(visits))
        water.flat[visits] = np.maximum.accumulate(surface.values.flat[visits])
        starts = np.where(sources & (order >= 0), labels, -1)
        steps = {"relief": surface.values, "sources": starts, "order": order, "water": water}
    arrays = {"relief": surface.values}
    return Result(
        labels, len(numbers), "finished", watch.timings, details, arrays, steps, tuple(per_label)
    )


def _renumber_markers(labels: Labels, has_background: bool) -> Labels:
    """Renumber by first appearance, in place, and return each label's marker number."""
    if has_background:
        led_by_zero = np.insert(labels, 0, 0)
        numbers = _renumber_markers(led_by_zero, has_background=False)
        labels[:] = led_by_zero[1:].reshape(labels.shape)
        return numbers
    if (largest := int(labels.max())) <= labels.size:
        return renumber(labels, largest + 1)
    numbers, labels.flat[:] = np.unique(labels, return_inverse=True)
    return numbers[renumber(labels, len(numbers))]


def _checked_mask(mask: ArrayLike, shape: tuple[int, ...]) -> Mask:
    array = as_array("mask", mask)
    if array.dtype.kind not in "biu" or array.shape != shape:
        got = f"{array.dtype} of shape {array.shape}"
        raise InputError(
            f"mask must be booleans or integers in the image's shape {shape}; got {got}"
        )
    return array != 0
