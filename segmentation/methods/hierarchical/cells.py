"""Pooling many points into a bounded number of cells, which become the tree's leaves."""

import numpy as np

from segmentation.clustering.cloud import Features
from segmentation.compiler.jit import kernel
from segmentation.core.arrays import F32, F64
from segmentation.core.image import Labels

_MOST_HALVINGS = 20
_HALVINGS_PER_COORDINATE = 14


def pool(points: Features, most: int) -> tuple[Labels, int]:
    """Each point's cell, and the number of cells. Few enough points get a cell each.

    The cells start as the points' bounding box, and all are halved across their longest side for as
    long as at most `most` of them hold a point.
    """
    dimensions, count = points.shape
    if count <= most:
        return np.arange(count, dtype=np.int32), count
    low = points.min(axis=1).astype(np.float64)
    extent = points.max(axis=1) - low

    # A cell's address has a bit for each halving, so dropping its last bit undoes the last halving.
    halvings = min(_MOST_HALVINGS, _HALVINGS_PER_COORDINATE * dimensions)
    sides, bits_of = extent.copy(), [np.zeros(1, np.int32)] * dimensions
    for bit in reversed(range(halvings)):
        d = sides.argmax()
        sides[d] /= 2
        bits_of[d] = (bits_of[d][:, None] | np.array([0, 1 << bit], np.int32)).reshape(-1)
    addresses = np.zeros(count, np.int32)
    for d in np.flatnonzero(extent):
        _add_bits(points[d], low[d], 1 / sides[d], bits_of[d], addresses)

    is_occupied = np.zeros(1 << halvings, np.bool_)
    is_occupied[addresses] = True
    occupied, undone = np.flatnonzero(is_occupied), 0
    while len(occupied) > most:
        occupied, undone = occupied >> 1, undone + 1
        occupied = occupied[np.append(True, occupied[1:] != occupied[:-1])]
    cell_at = np.empty(1 << (halvings - undone), np.int32)
    cell_at[occupied] = np.arange(len(occupied))
    return cell_at.take(addresses >> undone), len(occupied)


@kernel
def _add_bits(values: F32, low: float, scale: float, bits: Labels, addresses: Labels) -> None:
    for i in range(len(values)):
        addresses[i] |= bits[np.uint32(min((values[i] - low) * scale, len(bits) - 1))]


def cell_means(
    points: Features | F64, weights: F64, cell_of: Labels, count: int
) -> tuple[F64, F64]:
    """Each cell's mean as (count, D), and its weight."""
    sizes = np.bincount(cell_of, weights, count).astype(np.float64)
    sums = [np.bincount(cell_of, weights * row, count) for row in points]
    return np.column_stack(sums) / sizes[:, None], sizes
