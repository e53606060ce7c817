"""A piece of work for the pool."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

State = Literal["queued", "compiling", "running"]
Lane = Literal["quick", "long", "decode"]
"""A quick job usually takes a few tens of milliseconds."""
QUICK_PIXELS = 640 * 480


class NeedsCompilingError(Exception):
    """The job met a kernel that is not in the cache, and was not allowed to compile it."""


class StoppedError(Exception):
    """The job was asked to stop, and did."""


@dataclass(frozen=True, eq=False)
class Job:
    call: Callable[..., Any]
    """A `functools.partial` of an importable function, which a worker calls with `deadline=`.

    `deadline()` turns true when the time is up or the answer is no longer wanted. The call may be
    abandoned and made again, so it must change nothing.
    An `InputError` is the client's mistake.
    """
    kernels: str
    """Names the compiled code that it uses, such as a method. One process compiles that at once."""
    cpu_seconds: float = 5
    lane: Lane = "long"
    memory: int = 0
    """Bytes of working memory to wait for."""
    on_progress: Callable[[State, int], None] = lambda state, place: None
    """Told the job's state, and its place in the queue: 1 is next, and 0 is not queued."""
