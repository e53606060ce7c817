"""One method on frame after frame, with an identity for each label."""

from dataclasses import replace
from typing import Any

from segmentation import FelzenszwalbStream, Result, felzenszwalb
from segmentation.core.image import Image, Labels, as_pixels
from segmentation.spec.clock import Stopwatch
from segmentation.steady.identities import Identities
from segmentation.steady.stream import SteadyStream

from ...images.decoded import DecodedImage
from ...run_method import Call, Run, run_method


class Segmenter:
    def __init__(self, call: Call, steady: bool | None, deadline: float | None) -> None:
        """Unless `steady` says otherwise, only Felzenszwalb's method is steadied."""
        self._call, self._deadline = call, deadline
        self._stand_in: Any = self._steadied if steady else None
        if call.method.function is felzenszwalb:
            self._stand_in = FelzenszwalbStream(steady is not False).segment
        self._steady, self._identities = SteadyStream(), Identities()
        self._last: Labels | None = None

    def segment(self, image: DecodedImage) -> Run:
        run = run_method(self._call, image, self._deadline, self._stand_in)
        result = run.result
        if "ids" in result.details:
            return run
        self._identities.follow(self._last, result.labels, result.count)
        self._last, ids = result.labels, self._identities.ids.tolist()
        return run._replace(result=replace(result, details=result.details | {"ids": ids}))

    def _steadied(self, frame: Image, **arguments: Any) -> Result:
        """Other methods may depend on the whole frame, so they are never given a part of it."""
        found = self._call.method.function(frame, **arguments).connected()
        pixels = as_pixels(frame, arguments["in_range"])
        result = self._steady.segment(pixels, lambda _: found, None, Stopwatch())
        return replace(result, stopped=found.stopped)
