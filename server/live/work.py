"""What a thread does with one frame: decode it, segment it, and pack the regions."""

import time
from dataclasses import dataclass
from typing import Any

import numpy as np

from segmentation import FelzenszwalbStill, FelzenszwalbStream, Result
from segmentation.core.image import as_pixels
from segmentation.core.labels import run_lengths
from segmentation.core.regions import areas_and_means_of_runs
from segmentation.spec.clock import Deadline
from segmentation.spec.method import Method
from segmentation.spec.parameters import Integer, Number

from ..decode import PictureError, TooLargeError, decode
from ..picture import Picture
from ..samples import SAMPLES
from .memory import Kept
from .wire import FELZENSZWALB, Frame, FrameError, pack_arrays


@dataclass(frozen=True)
class Reply:
    header: dict[str, Any]
    payload: bytes


def segment_frame(frame: Frame, kept: Kept, most_pixels: int, deadline: Deadline) -> Reply:
    started = time.perf_counter()
    sent = _picture(frame, kept, most_pixels)
    picture = sent.shrunk(frame.method.pixel_budget)
    decoded = time.perf_counter()
    try:
        values = _values_used(frame, sent, picture)
        result = _segment(frame, kept, picture, {**values, "deadline": deadline})
    except ValueError as error:  # Values that are each allowed, but not together or not here.
        raise FrameError("bad-frame", str(error)) from error
    segmented = time.perf_counter()
    layout, payload = pack_arrays(_regions(picture, result))
    header = {
        "width": picture.width,
        "height": picture.height,
        "count": result.count,
        "stopped": result.stopped,
        "parameters": values,
        "timings": {
            "decode": decoded - started,
            **result.timings,
            "pack": time.perf_counter() - segmented,
        },
        "arrays": layout,
    }
    return Reply(header, payload)


def _picture(frame: Frame, kept: Kept, most_pixels: int) -> Picture:
    if frame.moving:
        return _decoded(frame.file, most_pixels)
    if frame.brings_still:
        kept.still = kept.reused = None  # If this one is damaged, the last must not stand in.
        sample = frame.header.sample
        file = SAMPLES[sample].path.read_bytes() if sample else frame.file
        kept.still = _decoded(file, most_pixels)
    if kept.still is None:
        raise FrameError("no-still", "This socket holds no still. Send the picture again.")
    return kept.still


def _decoded(file: bytes, most_pixels: int) -> Picture:
    try:
        return decode(file, limit=most_pixels)
    except TooLargeError as error:
        raise FrameError("too-large", str(error)) from error
    except PictureError as error:
        raise FrameError("bad-picture", str(error)) from error


def _values_used(frame: Frame, sent: Picture, picture: Picture) -> dict[str, Any]:
    shapes = (sent.height, sent.width), (picture.height, picture.width)
    return {
        name: value if value is None else frame.method.parameters[name].moved(name, value, *shapes)
        for name, value in scaled(frame.method, frame.values, frame.header.scale).items()
    }


def scaled(method: Method, values: dict[str, Any], scale: float) -> dict[str, Any]:
    """The values that find about the same regions once a picture's sides are `scale` as long."""
    changed = {}
    for name, number in method.parameters.items():
        if scale != 1 and isinstance(number, Number) and number.scale_power and values[name]:
            digits = 0 if isinstance(number, Integer) else 2
            value = round(values[name] * scale**number.scale_power, digits)
            changed[name] = number.check(name, min(max(value, number.minimum), number.maximum))
    return values | changed


def _segment(frame: Frame, kept: Kept, picture: Picture, arguments: dict[str, Any]) -> Result:
    if frame.method is not FELZENSZWALB:
        return frame.method.function(picture.pixels, **arguments)
    if not frame.moving:
        if not isinstance(kept.reused, FelzenszwalbStill):
            kept.reused = FelzenszwalbStill(picture.pixels)
        return kept.reused.segment(**arguments)
    if not frame.header.steady:
        return FelzenszwalbStream().segment(picture.pixels, **arguments)
    if not isinstance(kept.reused, FelzenszwalbStream):
        kept.reused = FelzenszwalbStream(steady=True)
    return kept.reused.segment(picture.pixels, **arguments)


def _regions(picture: Picture, result: Result) -> dict[str, np.ndarray]:
    values, lengths = run_lengths(result.labels)
    areas, means = areas_and_means_of_runs(as_pixels(picture.pixels), values, lengths, result.count)
    colours = np.broadcast_to(np.rint(means), (result.count, 3))
    arrays = {"values": values, "lengths": lengths, "colours": colours, "areas": areas}
    if "ids" in result.details:
        arrays["ids"] = np.asarray(result.details["ids"]) % 2**32
    edges = result.arrays.get("edges")
    if edges is not None and edges.dtype == np.bool_:  # Marked pixels, and not strengths.
        arrays["edge_values"], arrays["edge_lengths"] = run_lengths(edges.view(np.uint8))
    return arrays
