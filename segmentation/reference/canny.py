"""Canny's edges, one pixel at a time."""

import numpy as np

from segmentation.core.arrays import F32
from segmentation.reference.blur import gaussian_blur
from segmentation.reference.grid import Pixel, neighbours


def gradient(image: F32) -> tuple[F32, F32]:
    """Sobel's slopes down and across, in grey levels a pixel."""
    f = np.pad(image, 1, mode="edge")
    falling, rising = f[2:, 2:] - f[:-2, :-2], f[2:, :-2] - f[:-2, 2:]
    down = 2 * (f[2:, 1:-1] - f[:-2, 1:-1]) + (falling + rising)
    across = 2 * (f[1:-1, 2:] - f[1:-1, :-2]) + (falling - rising)
    return down / 8, across / 8


def along_gradient(around: F32, down: float, across: float) -> tuple[float, float]:
    """From 3×3 magnitudes, those on either side of the centre along the gradient."""
    if abs(down) > abs(across):
        return along_gradient(around.T, across, down)
    share, tilt = abs(down / across), 1 if down * across > 0 else -1
    before = around[1, 0] + share * (around[1 - tilt, 0] - around[1, 0])
    after = around[1, 2] + share * (around[1 + tilt, 2] - around[1, 2])
    return before, after


def is_peak(around: F32, down: float, across: float) -> bool:
    before, after = along_gradient(around, down, across)
    return before < around[1, 1] >= after


def canny(grey: F32, sigma: float, low: float, high: float) -> set[Pixel]:
    down, across = gradient(gaussian_blur(grey, sigma))
    magnitude = np.sqrt(down**2 + across**2)
    padded = np.pad(magnitude, 1, mode="edge")
    ridges = {
        (y, x)
        for y, x in np.argwhere((magnitude >= low) & (magnitude > 0)).tolist()
        if is_peak(padded[y : y + 3, x : x + 3], down[y, x], across[y, x])
    }
    edges, front = set(), {p for p in ridges if magnitude[p] >= high}
    while front:  # Hysteresis: follow the ridges outwards from their strong pixels.
        edges |= front
        front = ({q for p in front for q in neighbours(p, grey.shape, 8)} & ridges) - edges
    return edges
