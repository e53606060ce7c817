"""Local thresholds, one window at a time."""

import numpy as np

from segmentation.core.arrays import F64


def sauvola(grey: F64, window: int, k: float) -> F64:
    """Each pixel's threshold T = μ (1 + k (σ / R − 1))."""
    mirrored = np.pad(grey, window // 2, "reflect")
    threshold = np.empty(grey.shape)
    for y, x in np.ndindex(grey.shape):
        around = mirrored[y : y + window, x : x + window]
        threshold[y, x] = around.mean() * (1 + k * (around.std() / 127.5 - 1))
    return threshold
