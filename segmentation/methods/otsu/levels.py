"""The passes over pixels: to grey levels, to their histogram, and to labels."""

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import F64
from segmentation.core.colour import luma
from segmentation.core.image import Labels, Pixels
from segmentation.methods.otsu.thresholds import Counts, L, rank_of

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
def classify(
    levels: Levels, thresholds: NDArray[np.int64], shares: F64, labels: Labels
) -> NDArray[np.int64]:
    """Fill in the labels, and return each label's rank.

    The order in which classes appear is found first, so that labels are written only once. They
    are then made by comparisons, which vectorise where looking up a table does not.
    """
    firsts = np.empty(len(shares), np.int64)
    for rank in range(len(shares)):
        low = thresholds[rank - 1] + 1 if rank else 0
        high = thresholds[rank] if rank < len(thresholds) else L - 1
        firsts[rank] = _first_within(levels, low, high) if shares[rank] else len(levels)
    label_of, ranks = np.zeros(MOST_CLASSES, np.uint8), np.empty(len(shares), np.int64)
    cuts = np.full(MOST_CLASSES - 1, L - 1, np.uint8)
    count = 0
    for rank in range(len(shares)):
        if shares[rank]:
            label_of[rank] = rank_of(firsts, firsts[rank])
            ranks[label_of[rank]] = rank
            count += 1
        if rank:
            cuts[rank - 1] = thresholds[rank - 1]
    _compare(levels, cuts, label_of, labels)
    return ranks[:count]


@inline
def _first_within(levels: Levels, low: int, high: int) -> int:
    """Where a level in low..high first occurs. Blocks without one are skipped in vector steps."""
    start = 0
    while True:
        block, nearest = levels[start : start + 512], np.uint8(L - 1)
        for i in range(len(block)):
            nearest = min(nearest, np.uint8(block[i] - np.uint8(low)))  # Wraps round under low.
        if nearest <= high - low:
            break
        start += 512
    while not low <= levels[start] <= high:
        start += 1
    return start


@inline
def _compare(levels: Levels, cuts: Levels, label_of: Levels, labels: Labels) -> None:
    t = (cuts[0], cuts[1], cuts[2], cuts[3], cuts[4])
    darkest, above = label_of[0], (label_of[1], label_of[2], label_of[3], label_of[4], label_of[5])
    for i in range(len(levels)):
        label = darkest
        for k in range(MOST_CLASSES - 1):
            label = above[k] if levels[i] > t[k] else label
        labels[i] = label
