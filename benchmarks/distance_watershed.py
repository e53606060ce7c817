"""Counting nuclei and coins, against the same steps in scikit-image."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from skimage import feature, filters, segmentation

import segmentation as seg
from benchmarks.pictures import SAMPLES, as_grey, read
from benchmarks.report import Row, run_as_command, speedup
from benchmarks.timing import race
from segmentation.core.image import Labels
from segmentation.core.overlap import overlaps


def with_scikit_image(grey: NDArray[Any], tidy: bool = True) -> Labels:
    """`tidy` blurs and fills holes, as we do."""
    grey = filters.gaussian(grey, 1) if tidy else grey
    mask = grey > filters.threshold_otsu(grey)
    mask = ndimage.binary_fill_holes(mask) if tidy else mask
    distance = ndimage.distance_transform_edt(mask)
    peaks = feature.peak_local_max(distance, min_distance=7, labels=mask, exclude_border=False)
    markers = np.zeros(mask.shape, np.int32)
    markers[*peaks.T] = np.arange(1, len(peaks) + 1)
    return segmentation.watershed(-distance, markers, mask=mask)


def f1(labels: Labels, truth: NDArray[Any]) -> float:
    """Of objects, where a match has an IoU over 0.5. Label 0 is background in both."""
    ours, theirs, shared = overlaps(labels, truth)
    unions = np.bincount(ours, shared)[ours] + np.bincount(theirs, shared)[theirs] - shared
    matches = (2 * shared > unions) & (ours > 0) & (theirs > 0)
    return float(2 * matches.sum() / (ours.max() + theirs.max()))


def measure(data: Path | None) -> Iterator[Row]:
    coins = as_grey(read(SAMPLES / "coins.webp"))
    for name, image in (("bright", coins), ("dark", 255 - coins)):
        found = seg.distance_watershed(image).details["found"]
        yield Row(f"Distance watershed, {name} coins found", found, "", "of 24")
    nuclei: NDArray[Any] = as_grey(read(SAMPLES / "nuclei.webp"))
    if data:
        nuclei, truth = (
            np.asarray(cv2.imread(str(data / "nuclei" / name), cv2.IMREAD_UNCHANGED))
            for name in ("nuclei.tif", "nuclei-truth.tif")
        )
        labels, theirs = seg.distance_watershed(nuclei).labels, with_scikit_image(nuclei)
        for name, rows in (("all nuclei", np.s_[:]), ("the half not tuned on", np.s_[256:])):
            score, peer = (f1(found[rows], truth[rows]) for found in (labels, theirs))
            what = f"Distance watershed, F1 on {name}"
            yield Row(what, score, "", f"scikit-image: {peer:.3f}", at_least=0.8)
    runners = seg.distance_watershed, with_scikit_image, partial(with_scikit_image, tidy=False)
    ours, tidy, bare = race(*(partial(run, nuclei) for run in runners), repeats=15)
    what = "Distance watershed, 512×512, against scikit-image"
    yield speedup(what, ours, tidy, at_least=5)
    yield speedup(f"{what} with no blur or filling", ours, bare)


if __name__ == "__main__":
    run_as_command(measure)
