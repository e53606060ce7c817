"""Jobs that misbehave, for workers to import."""

import ctypes
import os
import re
import sys
import threading
import time
from pathlib import Path

from segmentation.compiler.jit import kernel

_kept = []


def pid(deadline):
    print("a stray print")
    return os.getpid()


def echo(value, deadline):
    return value


def niceness(deadline):
    return os.nice(0)


def fail(error, deadline):
    raise error


def spin(deadline):
    """The CPU time that it was given."""
    started = time.process_time()
    while not deadline():
        pass
    return time.process_time() - started


def hold(gate, deadline):
    """Note this worker's start, and keep it busy until the gate file exists."""
    with Path(f"{gate}.starts").open("a") as starts:
        print(os.getpid(), file=starts)
    while not (Path(gate).exists() or deadline()):
        time.sleep(0.005)
    return os.getpid()


def hang_computing(deadline):
    """Backtracks for ever in C, holding the GIL."""
    re.match(r"(a+)+$", "a" * 100 + "b")


def hang_asleep(deadline):
    """Sleeps in C, holding the GIL."""
    if os.name == "nt":
        ctypes.PyDLL("kernel32").Sleep(10**6)
    ctypes.PyDLL(None).sleep(1000)


def crash(deadline):
    os.abort()


def die_replying(deadline):
    """Dies inside the write of an answer that is far larger than the pipe."""
    main = threading.get_ident()

    def die_once_sending():
        while sys._current_frames()[main].f_code.co_name != "_send":
            time.sleep(0.001)
        os._exit(1)

    threading.Thread(target=die_once_sending).start()
    return bytes(200 * 2**20)


def hoard(size, deadline):
    _kept.append(b"x" * size)
    time.sleep(0.5)
    return os.getpid()


@kernel
def _triple(value):
    return 3 * value


def compiled(deadline):
    """The kernel's answer, whether this process had to compile it, and whether time ran out."""
    return _triple(2), bool(_triple.stats.cache_misses) and not _triple.stats.cache_hits, deadline()


def compile_slowly(gate, deadline):
    """Needs compiling, and then takes until the gate opens."""
    _triple(1.5)
    hold(gate, deadline)
