"""SLIC against OpenCV, scikit-image and fast-slic, at about 400 superpixels.

fast-slic needs numpy 1, so it runs only if FAST_SLIC_PYTHON names an interpreter that has it.
"""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from skimage import segmentation

import segmentation as seg
from benchmarks.bsds import Photo, read_split
from benchmarks.pictures import Picture, photos
from benchmarks.report import Row, run_as_command, speedup
from benchmarks.timing import race, race_over
from segmentation.core.image import Labels
from segmentation.core.overlap import overlaps

REGIONS = 400

_FAST_SLIC = f"""
import statistics, sys, timeit, numpy
from fast_slic.avx2 import SlicAvx2
photo = numpy.load(sys.argv[1])
run = lambda: SlicAvx2({REGIONS}).iterate(photo)
numpy.save(sys.argv[1], run())
print(statistics.median(timeit.repeat(run, number=1, repeat=15)))
"""


def with_opencv(photo: Picture) -> Labels:
    step = round((photo.shape[0] * photo.shape[1] / REGIONS) ** 0.5)
    lab = cv2.cvtColor(photo, cv2.COLOR_RGB2Lab)
    superpixels = cv2.ximgproc.createSuperpixelSLIC(lab, cv2.ximgproc.SLIC, step, 10)
    superpixels.iterate(10)
    superpixels.enforceLabelConnectivity()
    return np.asarray(superpixels.getLabels(), np.int32)


def with_scikit_image(photo: Picture) -> Labels:
    return segmentation.slic(photo, REGIONS)


def with_fast_slic(python: str, photo: Picture) -> tuple[Labels, float]:
    """Its labels, and its median seconds."""
    with tempfile.TemporaryDirectory() as folder:
        np.save(file := Path(folder) / "array.npy", photo)
        seconds = float(subprocess.check_output([python, "-c", _FAST_SLIC, file]))
        return np.load(file), seconds


def achievable_accuracy(labels: Labels, photo: Photo) -> float:
    """The share of pixels that are right if each superpixel takes its commonest true label."""
    shares = []
    for truth in photo.truths:
        superpixels, _, areas = overlaps(labels, truth)
        commonest = np.zeros(superpixels.max() + 1)
        np.maximum.at(commonest, superpixels, areas)
        shares.append(commonest.sum() / labels.size)
    return float(np.mean(shares))


def measure(data: Path | None) -> Iterator[Row]:
    scored = read_split(data / "bsds500", "val") if data else []
    pictures = [photo.picture for photo in scored] or photos(None)
    results = [seg.slic(picture, REGIONS) for picture in pictures]
    miss = max(abs(result.connected().count / REGIONS - 1) for result in results)
    yield Row("SLIC, connected regions off the number asked for", 100 * miss, "%", at_most=10)
    found = {"SLIC": [result.labels for result in results]}
    runners = seg.slic, with_opencv, with_scikit_image
    ours, opencv, scikit_image = race_over(pictures[:4], *runners, repeats=5)
    yield speedup("SLIC, 481×321, against OpenCV", ours, opencv, at_least=12)
    yield speedup("SLIC, 481×321, against scikit-image", ours, scikit_image)
    if python := os.environ.get("FAST_SLIC_PYTHON"):
        seconds, found["fast-slic"] = [], []
        for picture in pictures:
            labels, theirs = with_fast_slic(python, picture)
            seconds.append([*race(partial(seg.slic, picture), repeats=15), theirs])
            found["fast-slic"].append(labels)
        ours, peer = np.mean(seconds, axis=0)
        yield speedup("SLIC, 481×321, against fast-slic", ours, peer, at_least=1)
    for name, maps in found.items() if scored else ():
        accuracy = float(np.mean([*map(achievable_accuracy, maps, scored)]))
        detail = f"{np.mean([len(np.unique(labels)) for labels in maps]):.0f} regions"
        target = 0.955 if name == "SLIC" else None
        yield Row(f"{name}, achievable accuracy", accuracy, "", detail, at_least=target)
    [frame] = race_over(photos(data, 2, (640, 480)), seg.slic)
    yield Row("SLIC, a 640×480 frame", 1000 * frame, "ms", at_most=33)


if __name__ == "__main__":
    run_as_command(measure)
