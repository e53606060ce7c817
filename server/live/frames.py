"""What a thread does with one frame: decode it, segment it, and pack the regions."""

import time
from functools import partial
from typing import Any

from segmentation import FelzenszwalbStill, FelzenszwalbStream, Result
from segmentation.core.image import Image
from segmentation.core.intensity import Range
from segmentation.spec.clock import Deadline, Stopwatch

from ..errors import NoStillError
from ..images.decode import decode
from ..images.decoded import DecodedImage
from ..images.label_maps import for_socket
from ..images.samples import sample_image
from ..run_method import Call, run_method
from .session_cache import SessionCache
from .wire import FELZENSZWALB, LIVE_METHODS, Frame, pack_arrays

_DECODING_GRACE = 0.1  # CPU seconds, so that an ordinary frame that is late still gets a result.

Reply = tuple[dict[str, Any], bytes]
"""A result's header and payload."""


def segment_frame(
    frame: Frame, cache: SessionCache, most_pixels: int, deadline: Deadline = None
) -> Reply:
    started, asked = time.perf_counter(), frame.header
    sent = _image(frame, cache, most_pixels, deadline).read_over(asked.in_range)
    decoded = time.perf_counter()
    call = Call(
        asked.method, asked.parameters, LIVE_METHODS[asked.method].pixel_budget, asked.scale
    )
    stand_in = partial(_felzenszwalb, frame, cache) if asked.method == FELZENSZWALB else None
    image, call, result = run_method(call, sent, deadline, stand_in)
    segmented = time.perf_counter()
    layout, payload = pack_arrays(for_socket(result, image.as_pixels()))
    packing = time.perf_counter() - segmented
    header = {
        "width": image.width,
        "height": image.height,
        "in_range": image.in_range,
        "pages": image.pages,
        "count": result.count,
        "stopped": result.stopped,
        "parameters": call.parameters,
        "timings": {"decode": decoded - started, **result.timings, "pack": packing},
        "arrays": layout,
    }
    return header, payload


def _image(frame: Frame, cache: SessionCache, most_pixels: int, deadline: Deadline) -> DecodedImage:
    watch, grace_ends = Stopwatch(deadline), time.thread_time() + _DECODING_GRACE

    def is_overdue() -> bool:
        return time.thread_time() > grace_ends and watch.expired()

    read = partial(decode, frame.file, limit=most_pixels, deadline=is_overdue)
    if frame.moving:
        return read()
    if frame.brings_still:
        cache.evict(everything=True)  # If this one is damaged, the last must not stand in.
        sample = frame.header.sample
        cache.still = read() if frame.file else sample_image(sample)
    if cache.still is None:
        raise NoStillError("This socket holds no still. Send the picture again.")
    return cache.still


def _felzenszwalb(
    frame: Frame, cache: SessionCache, pixels: Image, in_range: Range, **arguments: Any
) -> Result:
    if not frame.moving:
        if not isinstance(cache.reused, FelzenszwalbStill) or cache.reused.in_range != in_range:
            cache.reused = FelzenszwalbStill(pixels, in_range=in_range)
        return cache.reused.segment(**arguments)
    if not frame.header.steady:
        return FelzenszwalbStream().segment(pixels, in_range=in_range, **arguments)
    if not isinstance(cache.reused, FelzenszwalbStream):
        cache.reused = FelzenszwalbStream(steady=True)
    return cache.reused.segment(pixels, in_range=in_range, **arguments)
