"""The passes over pixels: to grey levels, to their histogram, and to labels."""

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import kernel
from segmentation.core.colour import luma
from segmentation.core.image import Labels, Pixels
from segmentation.methods.otsu.thresholds import Counts, L

Levels = NDArray[np.uint8]

MOST_CLASSES = 6


def grey_levels(pixels: Pixels) -> Levels:
    if pixels.dtype == np.uint8 and pixels.shape[2] == 1:
        return pixels.reshape(pixels.shape[:2]).view(np.uint8)
    levels = np.empty(pixels.shape[:2], np.uint8)
    _round_luma(pixels.reshape(-1), levels.reshape(-1))
    levels.flags.writeable = False  # Like the caller's own grey, so that kernels compile once.
    return levels


@kernel
def _round_luma(interleaved: Pixels, levels: Levels) -> None:
    if len(interleaved) == len(levels):
        for i in range(len(levels)):
            levels[i] = np.int32(interleaved[i] + np.float32(0.5))
    else:
        for i in range(len(levels)):
            grey = luma(interleaved[3 * i], interleaved[3 * i + 1], interleaved[3 * i + 2])
            levels[i] = np.int32(grey + np.float32(0.5))


@kernel
def histogram(levels: Levels) -> Counts:
    """Neighbours are often equal, and would queue for one counter; eight histograms take turns."""
    partial = np.zeros(8 * L, np.uint32)
    for block in range(len(levels) // 8):
        for lane in range(8):
            partial[lane * L + levels[8 * block + lane]] += 1
    counts = np.zeros(L, np.int64)
    for level in levels[len(levels) // 8 * 8 :]:
        counts[level] += 1
    for i in range(8 * L):
        counts[i % L] += partial[i]
    return counts


@kernel
def classify(levels: Levels, thresholds: NDArray[np.int64], labels: Labels) -> None:
    """A label is the number of thresholds under the level: comparisons, which vectorise."""
    cuts, numbers = np.full(MOST_CLASSES - 1, L - 1, np.uint8), np.zeros(MOST_CLASSES - 1, np.uint8)
    for k in range(len(thresholds)):
        cuts[k], numbers[k] = thresholds[k], k + 1
    t = (cuts[0], cuts[1], cuts[2], cuts[3], cuts[4])
    if len(thresholds) == 1:
        for i in range(len(levels)):
            labels[i] = levels[i] > t[0]
        return
    # Read from an array, these stay single bytes. As constants they would be widened.
    above = (numbers[0], numbers[1], numbers[2], numbers[3], numbers[4])
    for i in range(len(levels)):
        label = np.uint8(0)
        for k in range(MOST_CLASSES - 1):
            label = above[k] if levels[i] > t[k] else label
        labels[i] = label
