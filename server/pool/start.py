"""A worker's first moments, before the slow imports."""

import ctypes
import os
import signal
import sys
from typing import Any

_PR_SET_PDEATHSIG = 1


def start(niceness: int, *arguments: Any) -> None:
    # Ctrl-C reaches the whole process group. The server hears it, and ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux":  # Die with the server even in native code that holds the GIL.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)

    from .child import Child

    Child(*arguments).serve()
