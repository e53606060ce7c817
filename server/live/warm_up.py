"""Compiling a method before its first frame, so that no frame's thread is held up by that."""

import asyncio
import io
import logging
import threading
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Future
from typing import Any

from PIL import Image

from segmentation.spec.method import Method
from segmentation.spec.parameters import Choice, Flag

from ..samples import SAMPLES
from .memory import Kept
from .wire import FELZENSZWALB, Frame, FrameError, Header
from .work import segment_frame

_log = logging.getLogger(__name__)


def rehearse(method: Method, choices: Mapping[str, Any], steady: bool = False) -> None:
    """Take a sample through every step that a real frame would meet."""
    file = io.BytesIO()
    with Image.open(SAMPLES["coffee"].path) as sample:
        sample.reduce(2).save(file, "JPEG")
    kept = Kept()
    # A steady stream's second frame, and a still, each take a path of their own.
    for header in (Header(steady=steady), Header(steady=steady, still=not steady)):
        frame = Frame(0, header, method, {**method.defaults, **choices}, file.getvalue())
        segment_frame(frame, kept, sample.width * sample.height, deadline=None)


class WarmUps:
    """Each path through each method is rehearsed once, when it is first wanted."""

    def __init__(self, on_done: Callable[[], None]) -> None:
        self._on_done = on_done
        self._rehearsals: dict[Hashable, asyncio.Future[bool]] = {}
        self.first = self.of(FELZENSZWALB, FELZENSZWALB.defaults)
        """What the page opens with."""

    def of(
        self, method: Method, values: Mapping[str, Any], steady: bool = False
    ) -> asyncio.Future[bool]:
        """Whether the rehearsal went well, once it is over. Numbers choose no other kernels."""
        choices = {
            name: values[name]
            for name, parameter in method.parameters.items()
            if isinstance(parameter, Choice | Flag)
        }
        key = method.name, steady, *choices.values()
        if key not in self._rehearsals:
            outcome: Future[bool] = Future()
            self._rehearsals[key] = asyncio.wrap_future(outcome)
            self._rehearsals[key].add_done_callback(lambda _: self._on_done())
            # A daemon, or Ctrl-C would wait for the compiler.
            arguments = outcome, method, choices, steady
            threading.Thread(target=_try, args=arguments, daemon=True).start()
        return self._rehearsals[key]


def _try(outcome: Future[bool], method: Method, choices: dict[str, Any], steady: bool) -> None:
    try:
        rehearse(method, choices, steady)
    except Exception as error:
        if not isinstance(error, FrameError):  # The frame that asked will be told of that kind.
            _log.exception("%s could not be compiled", method.name)
        outcome.set_result(False)
    else:
        outcome.set_result(True)
