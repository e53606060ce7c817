"""Where k-means starts. Each start has up to K centres, as (K, D): fewer if points run out."""

import numpy as np

from segmentation.clustering.assignment import cost
from segmentation.clustering.cloud import CLUSTER_COUNT, Features, checked_points
from segmentation.compiler.jit import kernel, summing_kernel
from segmentation.core.arrays import F64
from segmentation.spec.parameters import Choice, Integer

SEEDINGS = ("k-means++", "forgy", "random partition")
_SEEDING = Choice(label="Start", help="How to draw the centres.", options=SEEDINGS)
_SEED = Integer(label="Seed", help="Any that numpy takes.", minimum=0, maximum=2**128)
_RUN = 512
_ANY_DISTANCE = 1e-100  # Less than between any two float32 points: capped at this, all are equal.


def choose_start(
    points: Features,
    clusters: int,
    seeding: str = "k-means++",
    seed: int = 0,
    *,
    weights: F64 | None = None,
    manhattan: bool = False,
) -> F64:
    """Centres for (D, N) float32 points, each of which counts `weights` times."""
    points, weights = checked_points(points, weights)
    clusters = CLUSTER_COUNT.check("clusters", clusters)
    seeding = _SEEDING.check("seeding", seeding)
    random = np.random.default_rng(_SEED.check("seed", seed))
    if seeding == "random partition":
        return _random_partition(points, weights, clusters, random)

    # Forgy draws any point that is no centre yet. k-means++ favours those far from every centre.
    ceiling = _ANY_DISTANCE if seeding == "forgy" else np.inf
    nearest = np.ones(len(weights))
    centres: list[F64] = []
    while len(centres) < clusters and (drawn := _draw(weights, nearest, random.random())) >= 0:
        if not centres:
            nearest.fill(ceiling)
        centres.append(points[:, drawn].astype(np.float64))
        lower_distances(points, centres[-1], manhattan, nearest)
    return np.array(centres)


def _random_partition(
    points: Features, weights: F64, clusters: int, random: np.random.Generator
) -> F64:
    """Deal the pixels evenly into groups, and take each group's mean."""
    dealt = random.permutation(np.repeat(np.arange(len(weights)), weights.astype(np.intp)))
    groups = np.array_split(dealt, min(clusters, len(dealt)))
    return np.array([points[:, group].mean(axis=1, dtype=np.float64) for group in groups])


@kernel
def lower_distances(points: Features, centre: F64, manhattan: bool, nearest: F64) -> None:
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
def _draw(weights: F64, odds: F64, uniform: float) -> int:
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
