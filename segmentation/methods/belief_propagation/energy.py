"""The field's energy: features, prototypes, data costs and their sum over a labelling."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from segmentation.clustering.lloyd import lloyd
from segmentation.clustering.seeding import choose_start
from segmentation.compiler.jit import kernel
from segmentation.core.arrays import F32, F64, as_array
from segmentation.core.blur import gaussian_blur
from segmentation.core.image import Labels, Planes
from segmentation.methods.belief_propagation.messages import Smoothness
from segmentation.spec.errors import InputError

_CLUSTERED_PIXELS = 5000
_LARGEST_COST = 1e20  # Sums of these stay far inside float32.


class Energy(NamedTuple):
    data: float
    smoothness: float


def features(intensity: F32, window: float) -> Planes:
    """[I, μ, σ]: intensity, and its mean and deviation under a Gaussian window."""
    centre = np.float32(128)  # Centring keeps float32's digits for the variance.
    centred = intensity - centre
    mean, mean_square = gaussian_blur(np.stack([centred, centred**2]), window)
    return np.stack([intensity, mean + centre, np.sqrt(np.maximum(mean_square - mean**2, 0))])


def clustered_prototypes(feature: Planes, classes: int, seed: int) -> F32:
    """k-means centres of a sample of the features: no more of them than there are intensities."""
    points = feature.reshape(len(feature), -1)
    classes = _count_levels(points[0], classes)
    if points.shape[1] > _CLUSTERED_PIXELS:
        drawn = np.random.default_rng(seed).integers(points.shape[1], size=_CLUSTERED_PIXELS)
        # The extremes always go in, so that a spot on a flat background can have a class.
        points = points.take(np.append(drawn, [points[0].argmin(), points[0].argmax()]), axis=1)
    return lloyd(points, choose_start(points, classes, seed=seed), 30).centres.astype(np.float32)


@kernel
def _count_levels(values: F32, most: int) -> int:
    seen = {values[0]}
    for i in range(1, len(values)):
        if len(seen) == most:
            break
        if values[i] != values[i - 1]:
            seen.add(values[i])
    return len(seen)


def squared_distances(feature: Planes, prototypes: F32) -> Planes:
    """E_data as (K, H, W)."""
    costs = np.empty((len(prototypes), *feature.shape[1:]), np.float32)
    for cost, prototype in zip(costs, prototypes, strict=True):
        _fill_distances(feature.reshape(3, -1), prototype, cost.reshape(-1))
    return costs


@kernel
def _fill_distances(points: F32, prototype: F32, cost: F32) -> None:
    intensity, mean, deviation = prototype[0], prototype[1], prototype[2]
    for p in range(len(cost)):
        a, b, c = points[0, p] - intensity, points[1, p] - mean, points[2, p] - deviation
        cost[p] = a * a + b * b + c * c


def given_costs(data_costs: ArrayLike, shape: tuple[int, ...]) -> tuple[Planes, float]:
    """A caller's (H, W, K) costs as planes, less each pixel's minimum, and the sum taken off.

    Taking it off changes no label, and keeps float32's digits for the differences that do.
    """
    costs = as_array("data_costs", data_costs)
    if costs.dtype.kind not in "biuf" or costs.shape[:-1] != shape or costs.size == 0:
        raise InputError(
            f"data_costs must be numbers of shape ({shape[0]}, {shape[1]}, K); "
            f"got {costs.dtype} of shape {costs.shape}"
        )
    planes = np.moveaxis(costs, -1, 0).astype(np.float64, order="C")
    least = planes.min(axis=0)
    if not -_LARGEST_COST <= least.min() <= planes.max() <= _LARGEST_COST:
        raise InputError(f"data_costs must be finite, and within ±{_LARGEST_COST:g}")
    planes -= least
    return planes.astype(np.float32), float(least.sum())


def energy(costs: Planes, labels: Labels, smoothness: Smoothness) -> Energy:
    """Both sums of E, for (H, W) classes that index (K, H, W) costs."""
    if labels.shape != costs.shape[1:] or not 0 <= labels.min() <= labels.max() < len(costs):
        raise ValueError(f"labels must have shape {costs.shape[1:]} and lie in 0..{len(costs) - 1}")
    return Energy(*_sum_energy(costs, labels, smoothness.table(len(costs))))


@kernel
def _sum_energy(costs: Planes, labels: Labels, table: F64) -> tuple[float, float]:
    """The first row and column are paired with themselves, which costs nothing."""
    data = across = down = 0.0
    for y in range(len(labels)):
        row, above = labels[y], labels[max(y - 1, 0)]
        left = row[0]
        for x in range(len(row)):
            data += costs[np.uint32(row[x]), y, x]
            across += table[np.uint32(abs(row[x] - left))]
            down += table[np.uint32(abs(row[x] - above[x]))]
            left = row[x]
    return data, across + down
