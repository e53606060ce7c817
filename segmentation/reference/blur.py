"""Gaussian blur, one tap at a time."""

import math

import numpy as np

from segmentation.core.arrays import F32


def gaussian_blur(image: F32, sigma: float) -> F32:
    """Blur (H, W, ...) across and then down: radius ⌈4σ⌉, border pixel repeated, in float32."""
    if sigma == 0:
        return image
    radius = math.ceil(4 * sigma)
    taps = np.exp(-0.5 * (np.arange(radius + 1) / sigma) ** 2)
    taps = (taps / (2 * taps.sum() - taps[0])).astype(np.float32)
    for axis in (1, 0):
        index = np.arange(image.shape[axis])
        blurred = taps[0] * image
        for step in range(1, radius + 1):
            before = image.take(index - step, axis, mode="clip")
            after = image.take(index + step, axis, mode="clip")
            blurred += taps[step] * (before + after)
        image = blurred
    return image
