"""Lloyd's algorithm, on any points: pixels' colours, texture features, or a figure's toy data."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from segmentation.clustering.assignment import Assignment
from segmentation.clustering.cloud import ITERATIONS, Features, checked_points
from segmentation.clustering.seeding import lower_distances
from segmentation.compiler.jit import kernel
from segmentation.core.arrays import F64, Mask, as_array
from segmentation.core.image import Labels
from segmentation.result import Stopped
from segmentation.spec.clock import Stopwatch
from segmentation.spec.errors import InputError


@dataclass(frozen=True)
class Clustering:
    path: list[F64]
    """The (K, D) centres at the start, and after each iteration."""
    labels: Labels
    """Each point's nearest centre."""
    sizes: F64
    """Each cluster's weight. It can be 0, as when there are fewer distinct points than centres."""
    stopped: Stopped

    @property
    def centres(self) -> F64:
        return self.path[-1]


def lloyd(
    points: Features,
    start: F64,
    max_iterations: int = 100,
    *,
    weights: F64 | None = None,
    manhattan: bool = False,
    watch: Stopwatch | None = None,
) -> Clustering:
    """Move each centre to the middle of its points and assign them again, until none moves.

    `points` is (D, N) float32, such as `planes.reshape(D, -1)`, and `start` is (K, D). A point
    counts `weights` times, a whole number. The middle is the mean, or each coordinate's median if
    `manhattan`.
    """
    points, weights = checked_points(points, weights)
    max_iterations = ITERATIONS.check("max_iterations", max_iterations)
    centres = as_array("start", start, np.float64).copy()
    if centres.shape[1:] != (len(points),) or not (centres.size and np.isfinite(centres).all()):
        raise InputError(f"start must be finite, of shape (K, {len(points)}); got {centres.shape}")
    ascending = np.argsort(points, axis=1).astype(np.uint32) if manhattan else None

    assignment = Assignment(points, weights, len(centres), manhattan)
    assignment.update(centres)
    sums, sizes = assignment.totals[:, :-1], assignment.totals[:, -1]
    path = [centres]
    stopped: Stopped = "iteration limit"
    for _ in range(max_iterations):
        if watch and watch.expired():
            stopped = "deadline"
            break
        if manhattan:
            centres = _medians(points, weights, ascending, assignment.labels, sizes.copy())
        else:
            centres = sums / np.where(sizes > 0, sizes, 1)[:, None]
        if not sizes.all():
            _restart_empty(points, centres, sizes == 0, manhattan)
        path.append(centres)
        if not assignment.update(centres):
            stopped = "converged"
            break
    return Clustering(path, assignment.labels, sizes, stopped)


def _restart_empty(points: Features, centres: F64, empty: Mask, manhattan: bool) -> None:
    """Put each centre that has no points on the point farthest from all the others."""
    nearest = np.full(points.shape[1], np.inf)
    for centre in centres[~empty]:
        lower_distances(points, centre, manhattan, nearest)
    for j in np.flatnonzero(empty):
        centres[j] = points[:, nearest.argmax()]
        lower_distances(points, centres[j], manhattan, nearest)


@kernel
def _medians(
    points: Features, weights: F64, ascending: NDArray[np.uint32], labels: Labels, sizes: F64
) -> F64:
    """One sweep up each coordinate finds where every cluster passes half of its weight."""
    medians = np.zeros((len(sizes), len(points)))
    remaining = np.empty(len(sizes))
    for d in range(len(points)):
        for cluster in range(len(sizes)):
            remaining[cluster] = sizes[cluster] / 2
        for i in ascending[d]:
            j = np.uint32(labels[i])
            before = remaining[j]
            remaining[j] = after = before - weights[i]
            if before * after <= 0:  # If half falls between two values, each gives half.
                medians[j, d] += points[d, i] * (1.0 if before * after < 0 else 0.5)
    return medians
