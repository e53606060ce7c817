"""The region adjacency graph of a label map."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from segmentation.core.image import Labels


class Adjacency(NamedTuple):
    edges: NDArray[np.int64]
    """(E, 2): each pair of labels that share a side of a pixel, the smaller first, in order."""
    lengths: NDArray[np.int64]
    """(E,): how many sides they share."""


def adjacency(labels: Labels, count: int) -> Adjacency:
    keys = []
    for before, after in ((labels[:, :-1], labels[:, 1:]), (labels[:-1], labels[1:])):
        differ = before != after
        first, second = before[differ].astype(np.int64), after[differ]
        keys.append(np.minimum(first, second) * count + np.maximum(first, second))
    pairs, lengths = np.unique(np.concatenate(keys), return_counts=True)
    return Adjacency(np.column_stack(np.divmod(pairs, count)), lengths)
