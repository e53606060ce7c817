"""How the labels of two maps of one image overlap."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ranks = NDArray[np.intp]


def overlaps(first: NDArray[Any], second: NDArray[Any]) -> tuple[Ranks, Ranks, Ranks]:
    """Each pair of labels that share pixels, and how many they share.

    A label is given as its rank among its map's labels: itself, if those run from 0 with no gap.
    """
    first, second = first.reshape(-1), second.reshape(-1)
    # Runs over which neither label changes are some fifty times fewer than pixels.
    changes = (first[1:] != first[:-1]) | (second[1:] != second[:-1])
    starts = np.append(0, np.flatnonzero(changes) + 1)
    rows, columns = (_ranks(labels[starts]) for labels in (first, second))
    cells, cell_of_run = np.unique(rows * len(starts) + columns, return_inverse=True)
    areas = np.bincount(cell_of_run, np.diff(starts, append=len(first))).astype(np.intp)
    return cells // len(starts), cells % len(starts), areas


def _ranks(labels: NDArray[Any]) -> Ranks:
    if labels.min() >= 0 and labels.max() < len(labels):  # Then counting is quicker than sorting.
        labels = labels.astype(np.intp)
        return (np.cumsum(np.bincount(labels) > 0) - 1)[labels]
    return np.searchsorted(np.unique(labels), labels)
