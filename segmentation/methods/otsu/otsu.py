"""Otsu's thresholds on an image.

The slow, obvious version is `segmentation/reference/otsu.py`.
"""

from typing import Annotated

import numpy as np

from segmentation.core.image import Image, as_pixels
from segmentation.methods.otsu.levels import MOST_CLASSES, classify, grey_levels, histogram
from segmentation.methods.otsu.thresholds import (
    L,
    describe_classes,
    search_thresholds,
    variance_curves,
)
from segmentation.result import Result
from segmentation.spec.clock import Deadline, Stopwatch
from segmentation.spec.errors import InputError
from segmentation.spec.method import method
from segmentation.spec.parameters import Integer

CLASSES = Integer(
    label="Classes",
    help="How many bands of grey to divide the image into.",
    minimum=2,
    maximum=MOST_CLASSES,
)
THRESHOLD = Integer(
    label="Threshold t",
    unit="grey levels",
    help="For two classes: the last level of the darker one. Left unset, Otsu's method chooses.",
    minimum=0,
    maximum=L - 1,
)


@method(
    title="Otsu",
    summary="Cuts the grey histogram where the classes differ most.",
    labels="classes",
    bytes_per_pixel=6,
    pixel_budget=1920 * 1080,
    live=True,
    needs={"threshold": {"classes": [2]}},
)
def otsu(
    image: Image,
    classes: Annotated[int, CLASSES] = 2,
    threshold: Annotated[int | None, THRESHOLD] = None,
    *,
    deadline: Deadline = None,
    trace: bool = False,
) -> Result:
    """Divide an (H, W) or (H, W, 3) image into classes by grey level.

    The thresholds maximise the between-class variance σ_B², exactly; among equals, the lowest win.
    Levels up to and including a threshold belong to the class below it. Classes are numbered
    from dark to bright.

    details: `thresholds`, `threshold` (the first of them), `classes` (as many as exist),
        `separability` η, and by label `means`, `shares` and `ranks` (the class of each).
    trace: `levels` (H, W), `histogram`, and the curves of `variance_curves`.

    Otsu, "A threshold selection method from gray-level histograms", 1979.
    """
    if threshold is not None and classes != 2:
        raise InputError(f"a manual threshold makes 2 classes; unset it to get classes={classes}")
    watch = Stopwatch(deadline)

    # 1. Count the pixels at each grey level.
    levels = grey_levels(as_pixels(image))
    counts = histogram(levels.reshape(-1))
    watch.lap("histogram")

    # 2. Choose the thresholds that maximise the between-class variance.
    thresholds = search_thresholds(counts, classes) if threshold is None else np.array([threshold])
    shares, means, separability = describe_classes(counts, thresholds)
    watch.lap("thresholds")

    # 3. Label each pixel by the thresholds that it lies between.
    labels = np.empty(levels.shape, np.int32)
    [ranks] = shares.nonzero()  # A manual threshold may leave a class empty.
    classify(levels.reshape(-1), thresholds[ranks[:-1]], labels.reshape(-1))
    watch.lap("labels")
    details = {
        "threshold": int(thresholds[0]) if len(thresholds) else None,
        "thresholds": thresholds.tolist(),
        "classes": len(ranks),
        "separability": separability,
        "means": means[ranks].tolist(),
        "shares": shares[ranks].tolist(),
        "ranks": ranks.tolist(),
    }
    steps = {"levels": levels.copy(), **variance_curves(counts)} if trace else None
    per_label = ("means", "shares", "ranks")
    return Result(labels, len(ranks), "finished", watch.timings, details, {}, steps, per_label)
