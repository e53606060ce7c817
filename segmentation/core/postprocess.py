"""Tidying a rough result into regions: fusing alike neighbours, and merging small regions."""

from collections.abc import Callable

import numpy as np

from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import F32, F64, Mask
from segmentation.core.image import Labels, Pixels
from segmentation.core.labels import look_up, renumber
from segmentation.core.regions import areas_and_means
from segmentation.core.union_find import Indices, find, roots, singletons, union


def fuse_alike(colours: F32, within: float) -> tuple[Labels, int]:
    """Join 8-neighbours whose (H, W, C) colours are at most `within` apart: labels and count."""
    height, width, channels = colours.shape
    labels = _fuse(colours.reshape(-1, channels), width, float(within) ** 2)
    return labels.reshape(height, width), len(renumber(labels, len(labels)))


def merge_small_regions(
    colours: Pixels,
    labels: Labels,
    count: int,
    is_small: Callable[[F64], Mask],
) -> tuple[Labels, int]:
    """Join every small region to the neighbour nearest in mean colour, until none is left.

    It goes in rounds, and `is_small` takes the areas of all regions. Of equally near neighbours,
    the first is taken.
    """
    pixel_counts, means = areas_and_means(colours, labels, count)
    areas = pixel_counts.astype(np.float64)
    pairs = _adjacent_pairs(labels)
    owner = np.arange(count, dtype=np.int32)
    while count > 1 and (small := is_small(areas)).any():
        joined = _join_nearest(pairs, means, small)
        count = len(renumber(joined, count))
        sums = np.stack([np.bincount(joined, channel * areas) for channel in means.T], axis=1)
        areas = np.bincount(joined, areas).astype(np.float64)
        means = sums / areas[:, None]
        pairs = pairs[: _drop_merged_pairs(pairs, joined)]
        owner = joined.take(owner)
    merged = np.empty(labels.shape, np.int32)
    look_up(labels.reshape(-1), owner, merged.reshape(-1))
    return merged, count


def keep_largest(colours: Pixels, labels: Labels, count: int, most: int) -> tuple[Labels, int]:
    """Merge all but the `most` largest regions into their neighbours. Of equals, the first stay."""

    def is_small(areas: F64) -> Mask:
        rank = np.arange(len(areas)) - areas * len(areas)  # No two are equal.
        last = min(most, len(areas)) - 1
        return rank > np.partition(rank, last)[last]

    return merge_small_regions(colours, labels, count, is_small)


@inline
def _squared_distance(colours: F32, a: int, b: int) -> float:
    """The squared distance between two rows of one or three channels."""
    squares = (colours[a, 0] - colours[b, 0]) ** 2
    if colours.shape[1] == 3:
        squares += (colours[a, 1] - colours[b, 1]) ** 2 + (colours[a, 2] - colours[b, 2]) ** 2
    return squares


@inline
def _join(parent: Indices, size: Indices, a: int, b: int) -> None:
    root_a, root_b = find(parent, a), find(parent, b)
    if root_a != root_b:
        union(parent, size, root_a, root_b)


@kernel
def _fuse(colours: F32, width: int, limit: float) -> Labels:
    parent, size = singletons(len(colours))
    for y in range(len(colours) // width):
        for x in range(width):
            p = y * width + x
            if x > 0 and _squared_distance(colours, p, p - 1) <= limit:
                _join(parent, size, p, p - 1)
            if y > 0:
                for q in range(p - width - (x > 0), p - width + 1 + (x + 1 < width)):
                    # Most neighbours already share a parent, and need no distance.
                    if parent[p] != parent[q] and _squared_distance(colours, p, q) <= limit:
                        _join(parent, size, p, q)
    return roots(parent, parent)


@kernel
def _adjacent_pairs(labels: Labels) -> Labels:
    """The two labels at each side that two regions' pixels share."""
    height, width = labels.shape
    pairs = np.empty((2 * labels.size, 2), np.int32)
    count = 0
    for y in range(height):
        for x in range(width):
            for other in (labels[y, max(x - 1, 0)], labels[max(y - 1, 0), x]):
                pairs[count, 0], pairs[count, 1] = labels[y, x], other
                count += other != labels[y, x]
    return pairs[:count]


@kernel
def _join_nearest(pairs: Labels, means: F64, small: Mask) -> Labels:
    """A distance's bits above a neighbour's number make one key, whose minimum needs no branch."""
    least = np.full(len(means), 2**63 - 1, np.int64)
    for pair in range(len(pairs)):
        a, b = np.uint32(pairs[pair, 0]), np.uint32(pairs[pair, 1])
        key = np.int64(np.float32(_squared_distance(means, a, b)).view(np.int32)) << 32
        least[a], least[b] = min(least[a], key | b), min(least[b], key | a)
    parent, size = singletons(len(means))
    for region in range(len(means)):
        if small[region]:
            _join(parent, size, region, least[region] & 0xFFFFFFFF)
    return roots(parent, parent)


@kernel
def _drop_merged_pairs(pairs: Labels, joined: Labels) -> int:
    """Rename the pairs, move those still apart to the front, and count them."""
    count = 0
    for pair in range(len(pairs)):
        a, b = joined[pairs[pair, 0]], joined[pairs[pair, 1]]
        pairs[count, 0], pairs[count, 1] = a, b
        count += a != b
    return count
