"""Otsu's method against scikit-image and OpenCV, each from the picture to int32 labels."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np
from skimage import filters

import segmentation as seg
from benchmarks.pictures import Picture, as_grey, photos
from benchmarks.report import Row, run_as_command, speedup, time_taken
from benchmarks.timing import race_over
from segmentation.core.image import Labels


def with_opencv(picture: Picture) -> Labels:
    return cv2.threshold(as_grey(picture), 0, 1, cv2.THRESH_OTSU)[1].astype(np.int32)


def with_scikit_image(grey: Picture) -> Labels:
    return (grey > filters.threshold_otsu(grey)).astype(np.int32)


def four_with_scikit_image(grey: Picture) -> Labels:
    return np.digitize(grey, filters.threshold_multiotsu(grey, 4), right=True).astype(np.int32)


def _check(grey: Picture) -> None:
    two, four = seg.otsu(grey), seg.otsu(grey, 4)
    assert (two.labels == with_opencv(grey)).all()
    assert (two.labels == with_scikit_image(grey)).all()
    # scikit-image's four classes are not always the best, so ours must be at least as tight.
    within = [
        sum(grey[labels == k].var() * (labels == k).mean() for k in range(4))
        for labels in (four.labels, four_with_scikit_image(grey))
    ]
    assert within[0] <= within[1] + 1e-9


def measure(data: Path | None) -> Iterable[Row]:
    colour = photos(data)
    greys = [as_grey(photo) for photo in colour]
    for grey in greys:
        _check(grey)
    ours, peer = race_over(greys, seg.otsu, with_scikit_image, repeats=31)
    yield speedup("Otsu, 481×321, against scikit-image", ours, peer, at_least=2)
    ours, peer = race_over(greys, lambda grey: seg.otsu(grey, 4), four_with_scikit_image, repeats=3)
    yield speedup("Otsu, four classes, against scikit-image", ours, peer, at_least=10)
    large = photos(data, 2, (1920, 1080))
    for name, pictures in (("481×321 grey", greys), ("481×321", colour), ("1920×1080", large)):
        ours, peer = race_over(pictures, seg.otsu, with_opencv, repeats=31)
        yield time_taken(f"Otsu, {name}, time over OpenCV's", ours, peer, at_most=1.5)


if __name__ == "__main__":
    run_as_command(measure)
