"""Clocks that stand still while numba compiles a kernel, loads one, or waits for its lock."""

import threading
import time
from collections.abc import Callable

from numba.core import event


class _Pauses(threading.local):
    """The time that one thread has spent with the compiler."""

    depth = 0
    since = seconds = 0.0


class CompileClock(event.Listener):
    def __init__(self) -> None:
        self.on_change: Callable[[bool], None] = lambda compiling: None
        """Told when the process starts to compile, and when its last thread has finished."""
        self._thread = _Pauses()
        self._lock = threading.Lock()
        self._depth = 0
        self._cpu_since = self._cpu_seconds = 0.0

    def wall_time(self) -> float:
        """Seconds, less those in which this thread compiled. Other threads run on meanwhile."""
        return time.perf_counter() - self._thread.seconds

    def cpu_time(self) -> float:
        """The process's CPU seconds, less those in which any of its threads compiled."""
        with self._lock:
            return (self._cpu_since if self._depth else time.process_time()) - self._cpu_seconds

    def on_start(self, _: event.Event) -> None:
        self._thread.depth += 1
        if self._thread.depth == 1:
            self._thread.since = time.perf_counter()
        with self._lock:
            self._depth += 1
            if self._depth == 1:
                self._cpu_since = time.process_time()
                self.on_change(True)

    def on_end(self, _: event.Event) -> None:
        self._thread.depth -= 1
        if self._thread.depth == 0:
            self._thread.seconds += time.perf_counter() - self._thread.since
        with self._lock:
            self._depth -= 1
            if self._depth == 0:
                self._cpu_seconds += time.process_time() - self._cpu_since
                self.on_change(False)


compile_clock = CompileClock()
event.register("numba:compiler_lock", compile_clock)
