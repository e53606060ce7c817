"""The program that a worker process runs: read a job, do it, report, and again.

It reports "running" or "compiling" as it goes, and ends each job with (error, answer).
"""

import os
import threading
import traceback
from multiprocessing.connection import Connection
from typing import Any

from numba.core import event

from segmentation import InputError, threads
from segmentation.compiler.compile_clock import compile_clock

from ..process_memory import trim_above
from .job import NeedsCompilingError, StoppedError


class _CacheMiss(BaseException):
    """Not an `Exception`, so that neither numba nor the job mistakes it for its own."""


class Child(event.Listener):
    def __init__(self, server: Connection, stops: Connection, most_kept: int) -> None:
        self._server, self._stops, self._most_kept = server, stops, most_kept
        self._stopped_job: int | None = None
        self._may_compile = False

    def serve(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        event.register("numba:compile", self)
        compile_clock.on_change = lambda busy: self._server.send("compiling" if busy else "running")
        while True:
            try:
                outcome = self._do(*self._server.recv())
                trim_above(self._most_kept)
                self._server.send(outcome)
            except (EOFError, ConnectionError):
                return
            del outcome

    def _listen(self) -> None:
        try:
            while True:
                self._stopped_job = self._stops.recv()
        finally:  # The pipe closes when the server goes, however it goes.
            os._exit(0)

    def _do(
        self, number: int, call: Any, cpu_seconds: float, thread_limit: int, may_compile: bool
    ) -> tuple[Exception | None, Any]:
        self._may_compile, stopped = may_compile, False
        self._server.send("running")
        ends_at = compile_clock.cpu_time() + cpu_seconds

        def deadline() -> bool:
            nonlocal stopped
            stopped = self._stopped_job == number
            return stopped or compile_clock.cpu_time() >= ends_at

        try:
            with threads(thread_limit):
                answer = call(deadline=deadline)
        except _CacheMiss:
            return NeedsCompilingError(), None
        except InputError as error:
            return type(error)(str(error)), None  # Without the frames that hold the image.
        except Exception:
            return RuntimeError(f"A job failed in its worker:\n{traceback.format_exc()}"), None
        return (StoppedError(), None) if stopped else (None, answer)

    def on_start(self, _: event.Event) -> None:
        if not self._may_compile:
            raise _CacheMiss

    def on_end(self, _: event.Event) -> None:
        pass
