"""Fusing alike neighbours and merging small regions, one pixel and one region at a time."""

from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import F64, Mask

Labels = NDArray[np.int64]


def in_order_of_appearance(labels: Labels) -> Labels:
    new: dict[int, int] = {}
    return np.reshape(
        [new.setdefault(old, len(new)) for old in map(int, labels.flat)], labels.shape
    )


def fuse_alike(colours: F64, within: float) -> Labels:
    """8-neighbours share a region if their colours are at most `within` apart."""
    height, width, _ = colours.shape
    labels = np.arange(height * width).reshape(height, width)
    for (y, x), (dy, dx) in product(np.ndindex(height, width), [(0, 1), (1, -1), (1, 0), (1, 1)]):
        p, q = (y, x), (y + dy, x + dx)
        if q[0] < height and 0 <= q[1] < width and sum((colours[p] - colours[q]) ** 2) <= within**2:
            labels[labels == labels[q]] = labels[p]
    return in_order_of_appearance(labels)


def merge_small_regions(colours: F64, labels: Labels, is_small: Callable[[Labels], Mask]) -> Labels:
    """In each round, every small region joins the neighbour that is nearest in mean colour."""
    from scipy.ndimage import binary_dilation

    while labels.max() > 0 and (small := is_small(np.bincount(labels.flat))).any():
        means = np.array([colours[labels == region].mean(axis=0) for region in range(len(small))])
        owner = np.arange(len(small))
        for region in np.flatnonzero(small):
            beside = np.setdiff1d(labels[binary_dilation(labels == region)], region)
            nearest = beside[((means[beside] - means[region]) ** 2).sum(axis=1).argmin()]
            owner[owner == owner[region]] = owner[nearest]
        labels = in_order_of_appearance(owner[labels])
    return labels
