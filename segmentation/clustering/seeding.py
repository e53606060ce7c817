"""Where k-means starts. Each start has up to K centres, as (K, D): fewer if points run out."""

import numpy as np

from segmentation.clustering.assignment import cost
from segmentation.clustering.cloud import Features, Floats
from segmentation.compiler.jit import kernel, summing_kernel

SEEDINGS = ("k-means++", "forgy", "random partition")
_RUN = 512
_ANY_DISTANCE = 1e-100  # Less than between any two float32 points: capped at this, all are equal.


def choose_start(
    points: Features,
    clusters: int,
    seeding: str = "k-means++",
    seed: int = 0,
    *,
    weights: Floats | None = None,
    manhattan: bool = False,
) -> Floats:
    """Centres for (D, N) float32 points, each of which counts `weights` times."""
    random = np.random.default_rng(seed)
    weights = np.ones(points.shape[1]) if weights is None else weights
    if seeding == "random partition":
        return _random_partition(points, weights, clusters, random)

    # Forgy draws any point that is no centre yet. k-means++ favours those far from every centre.
    ceiling = _ANY_DISTANCE if seeding == "forgy" else np.inf
    nearest = np.ones(len(weights))
    centres: list[Floats] = []
    while len(centres) < clusters and (drawn := _draw(weights, nearest, random.random())) >= 0:
        if not centres:
            nearest.fill(ceiling)
        centres.append(points[:, drawn].astype(np.float64))
        lower_distances(points, centres[-1], manhattan, nearest)
    return np.array(centres)


def _random_partition(
    points: Features, weights: Floats, clusters: int, random: np.random.Generator
) -> Floats:
    """Deal the pixels evenly into groups, and take each group's mean."""
    dealt = random.permutation(np.repeat(np.arange(len(weights)), weights.astype(np.intp)))
    groups = np.array_split(dealt, min(clusters, len(dealt)))
    return np.array([points[:, group].mean(axis=1, dtype=np.float64) for group in groups])


@kernel
def lower_distances(points: Features, centre: Floats, manhattan: bool, nearest: Floats) -> None:
    """Bring each point's distance from its nearest centre up to date with one more centre."""
    distance = np.empty(_RUN)
    for first in range(0, len(nearest), _RUN):
        least = nearest[first : first + _RUN]
        for i in range(len(least)):
            distance[i] = 0
        for d in range(len(points)):
            values, x = points[d, first : first + _RUN], centre[d]
            for i in range(len(least)):
                distance[i] += cost(values[i] - x, manhattan)
        for i in range(len(least)):
            least[i] = min(least[i], distance[i])


@summing_kernel
def _draw(weights: Floats, odds: Floats, uniform: float) -> int:
    """A point, with chance in proportion to weight × odds; -1 if every chance is 0.

    Runs are summed first, since a plain sum vectorises and a running one does not.
    """
    running = np.zeros(len(odds) // _RUN + 2)
    for run in range(len(running) - 1):
        total = 0.0
        for i in range(run * _RUN, min((run + 1) * _RUN, len(odds))):
            total += weights[np.uint64(i)] * odds[np.uint64(i)]
        running[run + 1] = running[run] + total
    target = uniform * running[-1]
    run = 0
    while run + 2 < len(running) and running[run + 1] <= target:
        run += 1
    drawn, total = -1, running[run]
    for i in range(run * _RUN, min((run + 1) * _RUN, len(odds))):
        if odds[i] > 0 and total <= target:
            drawn = i
        total += weights[i] * odds[i]
    return drawn
