"""GrabCut against OpenCV's from the same box, and the wait for a correcting stroke."""

import io
import json
import statistics
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import httpx2
import numpy as np
from PIL import Image
from scipy import ndimage

import segmentation as seg
from benchmarks.bsds import read_split
from benchmarks.launch import running_site
from benchmarks.pictures import SAMPLES, Picture, read
from benchmarks.report import Row, run_as_command, speedup
from benchmarks.timing import race
from segmentation.core.arrays import Mask
from segmentation.spec.box import Bounds

_SAMPLE_BOXES = {"coffee": (10, 40, 475, 560), "flower": (70, 130, 430, 490)}
_MARGIN, _LEAST_SHARE = 10, 0.04


class Job(NamedTuple):
    photo: Picture
    box: Bounds
    truth: Mask | None = None


def _cutouts(folder: Path) -> list[Job]:
    boxes = json.loads((folder / "boxes.json").read_text("utf-8"))
    return [
        Job(read(folder / f"{name}.jpg"), box, read(folder / f"{name}-truth.png")[..., 0] > 127)
        for name, box in boxes.items()
    ]


def _berkeley_objects(folder: Path) -> Iterator[Job]:
    """The largest region clear of the border, in each photo's coarsest human segmentation."""
    for photo in read_split(folder, "val", 50):
        regions = min(photo.truths, key=np.max)
        jobs = []
        for label, (rows, columns) in enumerate(ndimage.find_objects(regions), 1):
            top, left = rows.start - _MARGIN, columns.start - _MARGIN
            bottom, right = rows.stop + _MARGIN, columns.stop + _MARGIN
            truth = regions == label
            is_clear = min(top, left, len(regions) - bottom, regions.shape[1] - right) > 0
            if is_clear and truth.mean() > _LEAST_SHARE:
                jobs.append((truth.sum(), Job(photo.picture, (top, left, bottom, right), truth)))
        if jobs:
            yield max(jobs, key=lambda sized: sized[0])[1]


def with_opencv(job: Job) -> Mask:
    top, left, bottom, right = job.box
    mask, models = np.zeros(job.photo.shape[:2], np.uint8), np.zeros((2, 1, 65))
    cv2.setRNGSeed(0)
    rectangle = (left, top, right - left, bottom - top)
    cv2.grabCut(job.photo, mask, rectangle, models[0], models[1], 5, cv2.GC_INIT_WITH_RECT)
    return mask % 2 == 1


def _from_a_tap(photo: Picture, truth: Mask) -> Mask:
    """One tap, where the object is thickest."""
    point = np.unravel_index(ndimage.distance_transform_edt(truth).argmax(), truth.shape)
    return seg.grabcut(photo, strokes=[{"points": [point], "label": 1, "radius": 5}]).labels == 1


def _against_opencv(name: str, jobs: list[Job]) -> Iterator[Row]:
    """OpenCV takes up to seconds, so it runs once a photo."""
    seconds, scores = [], []
    for job in jobs:
        [ours] = race(partial(seg.grabcut, job.photo, job.box), repeats=3)
        started = time.perf_counter()
        theirs = with_opencv(job)
        seconds.append((ours, time.perf_counter() - started))
        if job.truth is not None:
            boxed = seg.grabcut(job.photo, job.box).labels == 1
            masks = (boxed, theirs, _from_a_tap(job.photo, job.truth))
            scores.append([seg.metrics.iou(mask, job.truth) for mask in masks])
    what = f"GrabCut, {len(jobs)} {name}"
    ours, peer = np.median(seconds, axis=0)
    yield speedup(f"{what}, against OpenCV", ours, peer, at_least=10)
    if scores:
        boxes, opencv, taps = np.mean(scores, axis=0)
        yield Row(f"{what}, mean IoU from a box", boxes, "", "the target is OpenCV's", opencv)
        yield Row(f"{what}, mean IoU from one tap", taps, "")


def _correction(jobs: list[Job]) -> Row:
    """The whole request: the server keeps nothing, so it decodes and cuts from the start."""
    strokes = [
        {"points": [[220, 280], [260, 340]], "label": 1, "radius": 5},
        {"points": [[90, 150], [100, 220]], "label": 2, "radius": 5},
    ]
    waits = []
    with (
        running_site(warm_up=False) as site,
        httpx2.Client(base_url=site.url, trust_env=False, timeout=600) as http,
    ):
        for job in jobs:
            file = io.BytesIO()
            Image.fromarray(job.photo).save(file, "JPEG", quality=90)
            query = {"box": json.dumps(job.box), "strokes": json.dumps(strokes)}
            request = http.build_request(
                "POST", "/api/segment/grabcut", params=query, content=file.getvalue()
            )
            http.send(request).raise_for_status()
            waits += race(partial(http.send, request))
    what = "GrabCut with correcting strokes through the HTTP API, 640×480"
    return Row(what, 1000 * statistics.fmean(waits), "ms", at_most=150)


def measure(data: Path | None) -> Iterator[Row]:
    samples = [
        Job(read(SAMPLES / f"{name}.webp", (640, 480)), box) for name, box in _SAMPLE_BOXES.items()
    ]
    if data is None:
        yield from _against_opencv("samples", samples)
    else:
        yield from _against_opencv("cut-outs (tuned on)", _cutouts(data / "cutouts"))
        yield from _against_opencv("BSDS500 objects", list(_berkeley_objects(data / "bsds500")))
    yield _correction(samples)


if __name__ == "__main__":
    run_as_command(measure)
