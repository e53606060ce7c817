"""Expectation–maximisation, on any points: pixels' colours, or a figure's toy data."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from segmentation.clustering.cloud import Features, Floats, padded
from segmentation.compiler.threads import parallel_map, spans
from segmentation.core.image import Labels
from segmentation.methods.gaussian_mixture.expectation import BLOCK, fill_responsibilities, moments
from segmentation.result import Stopped
from segmentation.spec.clock import Stopwatch
from segmentation.spec.errors import InputError

MOST_COMPONENTS = 40
LOWEST_FLOOR = 1e-6
_POINTS_A_PIECE = 256 * BLOCK


class Mixture(NamedTuple):
    weights: Floats
    """π, (K,)."""
    means: Floats
    """μ, (K, D)."""
    covariances: Floats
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
    weights: Floats | None = None,
    watch: Stopwatch | None = None,
) -> Fit:
    """Fit a mixture to (D, N) float32 points, each of which counts `weights` times."""
    weights = np.ones(points.shape[1]) if weights is None else weights
    if start.means.shape[1:] != (len(points),) or weights.shape != points.shape[1:]:
        shapes = f"means {start.means.shape} or weights {weights.shape}"
        raise InputError(f"{shapes} do not fit points {points.shape}")
    count = float(weights.sum())
    origin = np.einsum("dn,n", points, weights) / count  # Sums of squares lose least about it.
    points, weights = padded(points, BLOCK, points[:, -1:]), padded(weights, BLOCK, 0)
    pieces = spans(len(weights), _POINTS_A_PIECE)

    def e_step(mixture: Mixture) -> tuple[float, Floats]:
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


def responsibilities(points: Features, mixture: Mixture) -> tuple[NDArray[np.float32], Labels]:
    """γ_ij as (N, K), and each point's likeliest component."""
    count = points.shape[1]
    origin = points[:, 0].astype(np.float64)
    points = padded(points, BLOCK, points[:, -1:])
    gamma = np.empty((points.shape[1], len(mixture.weights)), np.float32)
    likeliest = np.empty(len(gamma), np.int32)
    fill_responsibilities(points, origin, _coefficients(mixture, origin), gamma, likeliest)
    return gamma[:count], likeliest[:count]


def _m_step(sums: Floats, origin: Floats, floor: float) -> Mixture:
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


def floored(covariances: Floats, floor: float) -> Floats:
    """Raise each eigenvalue to `floor`. No matrix that keeps the floor has a higher likelihood."""
    variances, axes = np.linalg.eigh(covariances)
    return (axes * np.maximum(variances, floor)[:, None, :]) @ axes.mT


def _coefficients(mixture: Mixture, origin: Floats) -> Floats:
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
