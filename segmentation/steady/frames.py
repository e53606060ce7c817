"""Frames as a stream remembers them, and colour distances within and between them."""

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import F32, Mask
from segmentation.core.image import Pixels

Rgb = NDArray[np.uint8]
"""(H, W, 3) and C-contiguous. Bytes keep a stream small, and vectorise four times as wide."""


def as_rgb(pixels: Pixels) -> Rgb:
    whole = pixels.view() if pixels.dtype == np.uint8 else np.rint(pixels)
    rgb = (whole if whole.shape[2] == 3 else whole.repeat(3, axis=2)).astype(np.uint8, copy=False)
    rgb.flags.writeable = False
    return rgb


@kernel
def denoise(frame: Rgb) -> Rgb:
    """The 3×3 binomial filter, with the border pixel repeated."""
    height, width, _ = frame.shape
    rows, smooth = frame.reshape(height, -1), np.empty((height, 3 * width), np.uint8)
    left = np.empty(3 * width + 6, np.uint16)
    middle, right = left[3:], left[6:]
    for y in range(height):
        above, here, below = rows[max(y - 1, 0)], rows[y], rows[min(y + 1, height - 1)]
        for i in range(3 * width):
            middle[i] = above[i] + 2 * here[i] + below[i]
        for channel in range(3):
            left[channel] = middle[channel]
            right[3 * width - 3 + channel] = middle[3 * width - 3 + channel]
        row = smooth[y]
        for i in range(3 * width):
            row[i] = np.uint16(left[i] + 2 * middle[i] + right[i] + 8) >> 4
    return smooth.reshape(height, width, 3)


@kernel
def differing(before: Rgb, now: Rgb, distance: int) -> Mask:
    """The pixels whose two colours are more than `distance` apart."""
    first, second = before.reshape(-1), now.reshape(-1)
    found, limit = np.empty(len(first) // 3, np.bool_), np.int32(distance * distance)
    for i in range(len(found)):
        red = np.int32(first[3 * i]) - np.int32(second[3 * i])
        green = np.int32(first[3 * i + 1]) - np.int32(second[3 * i + 1])
        blue = np.int32(first[3 * i + 2]) - np.int32(second[3 * i + 2])
        found[i] = np.int32(red * red + green * green + blue * blue) > limit
    return found.reshape(now.shape[:2])


@kernel
def copy_where(mask: Mask, source: Rgb, target: Rgb) -> None:
    """`target[mask] = source[mask]`, with no branch."""
    flags, new, old = mask.reshape(-1).view(np.uint8), source.reshape(-1), target.reshape(-1)
    for i in range(len(flags)):
        bits = np.uint8(0 - flags[i])
        for channel in range(3):
            old[3 * i + channel] ^= (old[3 * i + channel] ^ new[3 * i + channel]) & bits


@inline
def squared_error(frame: Rgb, y: int, x: int, means: F32, label: int) -> np.float32:
    """The squared distance from a pixel's colour to a region's mean."""
    row, column, region = np.uint64(y), np.uint64(x), np.uint32(label)
    red = np.float32(frame[row, column, 0]) - means[region, 0]
    green = np.float32(frame[row, column, 1]) - means[region, 1]
    blue = np.float32(frame[row, column, 2]) - means[region, 2]
    return red * red + green * green + blue * blue
