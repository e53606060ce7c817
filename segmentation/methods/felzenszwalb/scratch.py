"""Large buffers that a thread keeps from one frame to the next."""

import math
import threading
from collections.abc import Callable

import numpy as np

from segmentation.core.arrays import F32

Allocate = Callable[[str, tuple[int, ...]], F32]

_buffers = threading.local()


def fresh(purpose: str, shape: tuple[int, ...]) -> F32:
    return np.empty(shape, np.float32)


def reused(purpose: str, shape: tuple[int, ...]) -> F32:
    """Good until this thread next asks for the same purpose. Many streams share few threads."""
    kept, size = vars(_buffers), math.prod(shape)
    if purpose not in kept or len(kept[purpose]) < size:
        kept[purpose] = np.empty(size, np.float32)
    return kept[purpose][:size].reshape(shape)
