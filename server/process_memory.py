"""Measuring memory, and giving what has been freed back to the system."""

import asyncio
import contextlib
import ctypes
import gc
import sys

import psutil

_SWOLLEN = 512 * 2**20
_COLLECT_SECONDS = 1

# glibc keeps hundreds of megabytes after one large image. Other allocators let go unasked.
_malloc_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def footprint(server: psutil.Process) -> int:
    """The bytes that a server and its workers hold. They share libraries, so those count once."""
    own = libraries = 0
    for process in (server, *server.children(recursive=True)):
        with contextlib.suppress(psutil.NoSuchProcess):
            memory = process.memory_info()
            shared = getattr(memory, "shared", 0)  # Only Linux tells.
            own, libraries = own + memory.rss - shared, max(libraries, shared)
    return own + libraries


def trim_above(size: int, collect: bool = False) -> None:
    """Trimming makes the next job fault its pages in again, so a small process is spared it."""
    if psutil.Process().memory_info().rss > size:
        if collect:
            gc.collect()
        if _malloc_trim:
            _malloc_trim(0)


async def keep_trimmed() -> None:
    """Failed requests leave images on reference cycles, and the collector counts no bytes."""
    while True:
        await asyncio.sleep(_COLLECT_SECONDS)
        trim_above(_SWOLLEN, collect=True)
