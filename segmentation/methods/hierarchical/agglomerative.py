"""Building the tree upward, by merging the two nearest clusters until one is left."""

import numpy as np

from segmentation.clustering.assignment import cost
from segmentation.clustering.tree import as_tree, check_leaves
from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.simd import WIDTH, broadcast, extract, load, select
from segmentation.compiler.threads import parallel_map, spans
from segmentation.core.arrays import F64

_ROWS_PER_PIECE = 128


def agglomerate(points: F64, sizes: F64, linkage: str = "ward", r: float = 2) -> F64:
    """The tree over (N, D) points, each of which counts `sizes` times.

    Under "average" linkage, two clusters are as far apart as their members are on average, by the
    Minkowski distance of order r. Under "ward" it is √(2 × the squared error that merging adds).
    """
    check_leaves(points, sizes)
    ward = linkage == "ward"
    columns, sizes = np.array(points.T, np.float64, order="C"), sizes.astype(np.float64)
    # An odd number of cache lines a row, or a column would crowd into a few of the cache's sets.
    distances = np.empty((len(sizes), (-(-len(sizes) // WIDTH) | 1) * WIDTH))
    order = 2.0 if ward else float(r)
    parallel_map(
        lambda rows: _fill_distances(columns, sizes, ward, order, distances, *rows),
        spans(len(sizes), _ROWS_PER_PIECE),
    )
    return as_tree(_nearest_neighbour_chain(distances, sizes, ward))


@kernel
def _fill_distances(
    columns: F64, sizes: F64, ward: bool, r: float, distances: F64, start: int, stop: int
) -> None:
    """Rows of (Σ_d |x_d − y_d|^r)^(1/r), with ∞ on the diagonal and past the last point."""
    count = len(sizes)
    for a in range(start, stop):
        row = distances[a]
        if r == 1 or r == 2:
            _fill_without_powers(columns, a, r == 1, row)
        else:  # Powers are slow, so each pair is done once and written twice.
            for b in range(a):
                total = 0.0
                for d in range(len(columns)):
                    total += abs(columns[d, a] - columns[d, b]) ** r
                row[b] = distances[b, a] = total ** (1 / r)
        if ward:
            size = sizes[a]
            for b in range(count):
                row[b] *= np.sqrt(2 * size * sizes[b] / (size + sizes[b]))
        row[a] = np.inf
        for b in range(count, len(row)):
            row[b] = np.inf


@inline
def _fill_without_powers(columns: F64, a: int, manhattan: bool, row: F64) -> None:
    count = columns.shape[1]
    for b in range(count):
        row[b] = 0
    for d in range(len(columns)):
        x = columns[d, a]
        for b in range(count):
            row[b] += cost(columns[d, b] - x, manhattan)
    if not manhattan:
        for b in range(count):
            row[b] = np.sqrt(row[b])


@kernel
def _nearest_neighbour_chain(distances: F64, sizes: F64, ward: bool) -> F64:
    """Walk from a cluster to its nearest, and on, until two are each other's nearest; merge those.

    Under both linkages a merge brings nothing nearer, so such a pair would merge sooner or later
    anyway, and the rest of the chain stays good: O(N²) in all, where searching afresh takes O(N³).
    """
    count = len(sizes)
    merges, chain = np.empty((count - 1, 3)), np.empty(count, np.int64)
    retired = np.zeros(distances.shape[1])  # ∞ once merged away: cheaper than blanking a column.
    length = first_left = 0
    for step in range(count - 1):
        if length == 0:
            while retired[first_left]:
                first_left += 1
            chain[0], length = first_left, 1
        while True:
            a = chain[length - 1]
            b = _nearest(distances, a, retired)
            if length > 1 and distances[a, chain[length - 2]] <= distances[a, b]:
                break
            chain[length] = b
            length += 1
        length -= 2
        a, b = min(chain[length], a), max(chain[length], a)
        merges[step, 0], merges[step, 1], merges[step, 2] = a, b, distances[a, b]
        _merge_rows(distances[a], distances[b], sizes, a, b, ward)
        sizes[b] += sizes[a]
        retired[a] = np.inf
        for other in range(count):
            if not retired[other]:
                distances[other, b] = distances[b, other]
    return merges


@inline
def _nearest(distances: F64, a: int, retired: F64) -> int:
    """The nearest cluster to `a`, the first of equals."""
    least, found_at = broadcast(np.inf), broadcast(0)
    for first in range(0, len(retired), WIDTH):
        distance = load(distances, (a, first)) + load(retired, (first,))
        nearer = distance < least
        least, found_at = select(nearer, distance, least), select(nearer, first, found_at)
    best = (np.inf, 0.0)
    for i in range(WIDTH):
        if (extract(least, i), extract(found_at, i) + i) < best:
            best = (extract(least, i), extract(found_at, i) + i)
    return int(best[1])


@inline
def _merge_rows(from_a: F64, from_b: F64, sizes: F64, a: int, b: int, ward: bool) -> None:
    """Lance and Williams: distances from a merged cluster follow from those from its two parts."""
    n_a, n_b, between = sizes[a], sizes[b], from_a[b]
    if ward:
        for i in range(len(sizes)):
            n, share = sizes[i], 1 / (n_a + n_b + sizes[i])
            square = (n + n_a) * share * from_a[i] * from_a[i]
            square += (n + n_b) * share * from_b[i] * from_b[i]
            from_b[i] = np.sqrt(abs(square - n * share * between * between))
    else:
        for i in range(len(sizes)):
            from_b[i] = (n_a * from_a[i] + n_b * from_b[i]) / (n_a + n_b)
