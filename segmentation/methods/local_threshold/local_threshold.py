"""Local thresholds on an image.

The slow, obvious version is `segmentation/reference/local_threshold.py`.
"""

from typing import Annotated

import numpy as np

from segmentation.core.colour import to_grey
from segmentation.core.image import Image, as_pixels
from segmentation.methods.local_threshold.windows import window_statistics
from segmentation.result import Result
from segmentation.spec.clock import Deadline, Stopwatch
from segmentation.spec.method import method
from segmentation.spec.parameters import Choice, Integer, Number

WINDOW = Integer(
    label="Window",
    unit="px",
    help="The side of the square around each pixel. Make it a few times a pen stroke's width.",
    minimum=3,
    maximum=2001,
    slider=(3, 201),
    step=2,
    scale_power=1,
)
RULE = Choice(
    label="Rule",
    help="Sauvola's threshold falls below the mean where contrast is low, to keep paper clean.",
    options=("sauvola", "mean"),
)
K = Number(
    label="Margin k",
    help="For Sauvola's rule: how far below the mean a flat window's threshold is, as a share.",
    minimum=0,
    maximum=1,
    slider=(0, 0.6),
    step=0.01,
)
OFFSET = Number(
    label="Offset C",
    unit="grey levels",
    help="For the mean rule: how far below the mean the threshold is.",
    minimum=-255,
    maximum=255,
    slider=(-40, 40),
    step=1,
)

R = 127.5
"""The largest standard deviation that a window can have."""


@method(
    title="Local threshold",
    summary="Compares each pixel with those around it, to find ink under uneven light.",
    labels="classes",
    bytes_per_pixel=24,
    pixel_budget=4096 * 3072,
    live=True,
    needs={"k": {"rule": ["sauvola"]}, "offset": {"rule": ["mean"]}},
)
def local_threshold(
    image: Image,
    window: Annotated[int, WINDOW] = 25,
    k: Annotated[float, K] = 0.2,
    rule: Annotated[str, RULE] = "sauvola",
    offset: Annotated[float, OFFSET] = 10,
    *,
    deadline: Deadline = None,
    trace: bool = False,
) -> Result:
    """Label the dark pixels of an (H, W) or (H, W, 3) image 0, and those above their threshold 1.

    An even `window` counts as the next odd one.

    details: by label, `ranks` (0 for dark, 1 for bright) and `shares`.
    arrays: `threshold` (H, W).
    trace, each (H, W): `grey`, `mean`, `deviation` and `threshold`.

    Sauvola and Pietikäinen, "Adaptive document image binarization", 2000.
    """
    watch = Stopwatch(deadline)

    # 1. The mean μ and the standard deviation σ of the window around each pixel.
    grey = to_grey(as_pixels(image))
    mean, deviation = window_statistics(grey, window // 2)
    watch.lap("windows")

    # 2. Each pixel's threshold T.
    threshold = mean * (deviation * (k / R) + (1 - k)) if rule == "sauvola" else mean - offset

    # 3. A pixel is bright if it is above T. If only one class has pixels, it is label 0.
    is_bright = grey > threshold
    bright = np.count_nonzero(is_bright) / grey.size
    shares = {rank: share for rank, share in enumerate((1 - bright, bright)) if share}
    labels = is_bright.astype(np.int32) if len(shares) == 2 else np.zeros(grey.shape, np.int32)
    watch.lap("labels")
    details = {"ranks": list(shares), "shares": list(map(float, shares.values()))}
    arrays = {"threshold": threshold}
    steps = {"grey": grey, "mean": mean, "deviation": deviation, **arrays} if trace else None
    return Result(
        labels, len(shares), "finished", watch.timings, details, arrays, steps, tuple(details)
    )
