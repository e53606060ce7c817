"""What the merge cost sees of an image: its colours, and its gradient at three scales."""

import math
from typing import NamedTuple

import numpy as np

from segmentation.compiler.jit import kernel
from segmentation.core.arrays import F32
from segmentation.core.blur import gaussian_blur
from segmentation.core.colour import to_lab
from segmentation.core.gradient import gradient_magnitude
from segmentation.core.image import Pixels, Planes

REFERENCE_SIDE = math.sqrt(481 * 321)
"""Lengths are given for an image of this size, and grow with the square root of its area."""

TEXTURE_SIGMA, SURROUNDINGS_SIGMA = 3, 8
CHROMA_GAIN = 2  # A change of hue marks an object's edge more surely than one of light.
NOISE = 0.5  # A gradient too faint to make its surroundings count as textured.
EDGE_CEILING = 5  # With no ceiling, the thin fringes of a hard edge would outlast whole objects.


class Cues(NamedTuple):
    """Maps on three successive levels of a pyramid, each half as wide as the one before."""

    halvings: int
    """How often the image was halved to reach the first of them."""
    lab: Planes
    gradient: F32
    texture: F32
    """The gradient averaged nearby, on the second level."""
    surroundings: F32
    """The gradient averaged widely, on the third level."""
    edges: F32
    """The gradient over the root of its surroundings: in grass, an edge must be stronger."""


def read_cues(pixels: Pixels) -> Cues:
    """The cues of an RGB image, from its pyramid's level that is nearest the reference size."""
    scale = math.sqrt(pixels.shape[0] * pixels.shape[1]) / REFERENCE_SIDE
    halvings = max(round(math.log2(scale)), 0)
    scale /= 2**halvings
    lab = to_lab(pixels)
    for _ in range(halvings):
        lab = halve(lab)
    gains = math.sqrt(3) * np.array([1, CHROMA_GAIN, CHROMA_GAIN])  # √3 undoes the channels' mean.
    gradient = gradient_magnitude(lab * gains.astype(np.float32)[:, None, None])
    half = halve(gradient[None])
    texture = gaussian_blur(half, TEXTURE_SIGMA * scale / 2)[0]
    surroundings = gaussian_blur(halve(half), SURROUNDINGS_SIGMA * scale / 4)[0]
    damping = np.sqrt(surroundings + np.float32(NOISE)).repeat(4, axis=1).repeat(4, axis=0)
    edges = np.minimum(gradient / damping[: gradient.shape[0], : gradient.shape[1]], EDGE_CEILING)
    return Cues(halvings, lab, gradient, texture, surroundings, edges)


@kernel
def halve(planes: Planes) -> Planes:
    """The next level of the pyramid: the mean of each 2×2 block, with an odd border repeated."""
    channels, height, width = planes.shape
    half = np.empty((channels, (height + 1) // 2, (width + 1) // 2), np.float32)
    for channel in range(channels):
        for y in range(half.shape[1]):
            upper, lower = planes[channel, 2 * y], planes[channel, min(2 * y + 1, height - 1)]
            row = half[channel, y]
            row[-1] = np.float32(0.5) * (upper[-1] + lower[-1])
            for x in range(width // 2):
                left, right = upper[2 * x] + lower[2 * x], upper[2 * x + 1] + lower[2 * x + 1]
                row[x] = np.float32(0.25) * (left + right)
    return half
