"""Expectation–maximisation, on any points: pixels' colours, or a figure's toy data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from segmentation.clustering.assignment import total_cost
from segmentation.clustering.cloud import (
    ITERATIONS,
    Features,
    checked_points,
    given_numbers,
    padded,
)
from segmentation.clustering.lloyd import lloyd
from segmentation.clustering.seeding import choose_start
from segmentation.compiler.threads import parallel_map, spans
from segmentation.core.arrays import F32, F64
from segmentation.core.image import Labels
from segmentation.methods.gaussian_mixture.expectation import (
    BLOCK,
    fill_log_densities,
    fill_responsibilities,
    moments,
)
from segmentation.result import Stopped
from segmentation.spec.clock import Stopwatch
from segmentation.spec.errors import InputError
from segmentation.spec.parameters import Number

LOWEST_FLOOR = 1e-6
_LLOYD_ITERATIONS = 20
_MOST_COMPONENTS = 256  # The E step's logarithm takes sums up to this.
_POINTS_PER_PIECE = 256 * BLOCK
_TOLERANCE = Number(label="Tolerance", help="The least gain.", minimum=-np.inf, maximum=np.inf)
_FLOOR = Number(label="Variance floor", help="The least variance.", minimum=0, maximum=1e12)


class Mixture(NamedTuple):
    weights: F64
    """π, (K,)."""
    means: F64
    """μ, (K, D)."""
    covariances: F64
    """Σ, (K, D, D)."""

    def reordered(self, order: Labels) -> "Mixture":
        return Mixture(*(part[order] for part in self))


@dataclass(frozen=True)
class Fit:
    path: list[Mixture]
    """The mixture at the start, and after each iteration."""
    likelihoods: list[float]
    """For each of those, the mean of ln p(x)."""
    stopped: Stopped


def expectation_maximisation(
    points: Features,
    start: Mixture,
    max_iterations: int = 200,
    tolerance: float = 1e-4,
    floor: float = 0.1,
    *,
    weights: F64 | None = None,
    watch: Stopwatch | None = None,
) -> Fit:
    """Fit a mixture to (D, N) float32 points, each of which counts `weights` times."""
    points, weights = checked_points(points, weights)
    start = checked_mixture(start, len(points), _MOST_COMPONENTS)
    max_iterations = ITERATIONS.check("max_iterations", max_iterations)
    tolerance, floor = _TOLERANCE.check("tolerance", tolerance), _FLOOR.check("floor", floor)
    count = float(weights.sum())
    origin = np.einsum("dn,n", points, weights) / count  # Sums of squares lose least about it.
    points, weights = padded(points, BLOCK, points[:, -1:]), padded(weights, BLOCK, 0)
    pieces = spans(len(weights), _POINTS_PER_PIECE)

    def e_step(mixture: Mixture) -> tuple[float, F64]:
        theta = _coefficients(mixture, origin)
        parts = parallel_map(lambda piece: moments(points, weights, origin, theta, *piece), pieces)
        likelihoods, sums = zip(*parts, strict=True)
        return sum(likelihoods) / count, np.sum(sums, axis=0)

    path = [start._replace(covariances=floored(start.covariances, floor))]
    likelihood, sums = e_step(path[0])
    likelihoods = [likelihood]
    for _ in range(max_iterations):
        if watch and watch.expired():
            return Fit(path, likelihoods, "deadline")
        path.append(_m_step(sums, origin, floor))
        likelihood, sums = e_step(path[-1])
        likelihoods.append(likelihood)
        if likelihoods[-1] - likelihoods[-2] < tolerance:
            return Fit(path, likelihoods, "converged")
    return Fit(path, likelihoods, "iteration limit")


def kmeans_start(
    points: Features, weights: F64, components: int, seed: int, watch: Stopwatch
) -> Mixture:
    """The mixture that k-means assumes: round Gaussians, all of one size, on its centres."""
    centres = choose_start(points, components, seed=seed, weights=weights)
    found = lloyd(points, centres, _LLOYD_ITERATIONS, weights=weights, watch=watch)
    cost = total_cost(points, weights, False, found.centres, found.labels)
    variance = cost / weights.sum() / len(points)
    spheres = np.tile(variance * np.eye(len(points)), (len(centres), 1, 1))
    return Mixture(found.sizes / weights.sum(), found.centres, spheres)


def checked_mixture(start: Sequence[ArrayLike], dimensions: int, most: int) -> Mixture:
    if not isinstance(start, tuple | list) or len(start) != 3:
        raise InputError(f"start must be (weights, means, covariances); got {start!r:.60}")
    pi = given_numbers("start's weights", start[0], (None,), most)
    shape = (len(pi), dimensions, dimensions)
    mu = given_numbers("start's means", start[1], shape[:2], most)
    sigma = given_numbers("start's covariances", start[2], shape, most)
    if pi.min() < 0 or pi.sum() == 0:
        raise InputError(f"start's weights must be at least 0, and not all 0; got {pi!s:.60}")
    slack = 1e-6 * np.abs(sigma).max()
    if np.abs(sigma - sigma.mT).max() > slack or np.linalg.eigvalsh(sigma).min() < -slack:
        raise InputError("start's covariances must be symmetric, with no negative eigenvalue")
    return Mixture(pi, mu, sigma)


def responsibilities(points: Features, mixture: Mixture) -> tuple[F32, Labels]:
    """γ_ij as (N, K), and each point's likeliest component."""
    count = points.shape[1]
    origin = points[:, 0].astype(np.float64)
    points = padded(points, BLOCK, points[:, -1:])
    gamma = np.empty((points.shape[1], len(mixture.weights)), np.float32)
    likeliest = np.empty(len(gamma), np.int32)
    fill_responsibilities(points, origin, _coefficients(mixture, origin), gamma, likeliest)
    return gamma[:count], likeliest[:count]


def log_density(points: Features, mixture: Mixture) -> F64:
    """ln p(x) at each point."""
    count = points.shape[1]
    origin = mixture.weights @ mixture.means
    points = padded(points, BLOCK, 0)
    logarithms = np.empty(points.shape[1])
    fill_log_densities(points, origin, _coefficients(mixture, origin), logarithms)
    return logarithms[:count]


def _m_step(sums: F64, origin: F64, floor: float) -> Mixture:
    """From Σ_i γ_ij φ(x_i): N_j, then the γ-weighted means of x and of x xᵀ."""
    dimensions = len(origin)
    n = sums[:, 0]
    averages = sums / np.where(n > 0, n, 1)[:, None]
    mu = averages[:, 1 : 1 + dimensions]
    products = np.empty((len(n), dimensions, dimensions))
    a, b = np.nonzero(np.tri(dimensions))
    products[:, a, b] = products[:, b, a] = averages[:, 1 + dimensions :]
    sigma = products - mu[:, :, None] * mu[:, None, :]
    return Mixture(n / n.sum(), mu + origin, floored(sigma, floor))


def floored(covariances: F64, floor: float) -> F64:
    """Raise each eigenvalue to `floor`. No matrix that keeps the floor has a higher likelihood."""
    variances, axes = np.linalg.eigh(covariances)
    return (axes * np.maximum(variances, floor)[:, None, :]) @ axes.mT


def _coefficients(mixture: Mixture, origin: F64) -> F64:
    """θ as (K, P), such that θ_j · φ(x − origin) = ln π_j N(x | μ_j, Σ_j)."""
    pi, mu, sigma = mixture.weights, mixture.means - origin, mixture.covariances
    variances, axes = np.linalg.eigh(sigma)
    variances = np.maximum(variances, LOWEST_FLOOR)  # Rounding can lose it beside a huge variance.
    precision = (axes / variances[:, None, :]) @ axes.mT
    linear = np.einsum("jab,jb->ja", precision, mu)
    log_pi = np.log(pi, out=np.full(len(pi), -np.inf), where=pi > 0)
    constant = log_pi - (np.log(2 * np.pi * variances) + linear * mu).sum(axis=1) / 2
    a, b = np.nonzero(np.tri(len(origin)))
    quadratic = precision[:, a, b] * np.where(a == b, -0.5, -1)
    return np.ascontiguousarray(np.column_stack([constant, linear, quadratic]))
