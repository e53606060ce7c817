"""Mean shift, one pixel at a time, weighing every other pixel at every step."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import F64
from segmentation.reference.postprocess import Labels, fuse_alike, merge_small_regions

Profile = Callable[[F64], F64]


def flat(u: F64) -> F64:
    """g = −k′ for the Epanechnikov profile k(u) = 1 − u."""
    return np.where(u < 1, 1.0, 0.0)


def gaussian(u: F64) -> F64:
    """g, up to a factor, for a Gaussian with σ = r/2, cut at 3σ."""
    return np.where(u < 9 / 4, np.exp(-2 * u), 0.0)


def seek_mode(x: F64, points: F64, r_s: float, r_r: float, g: Profile, tolerance: float) -> F64:
    """The mode that x reaches among points (row, column, colour…). r_s = ∞ is colour alone."""
    radii = np.array([r_s, r_s] + [r_r] * (len(x) - 2))
    visited = set()
    while tuple(x) not in visited:  # A joint window can go round in a loop.
        visited.add(tuple(x))
        squares = (points - x) ** 2
        weights = g(squares[:, :2].sum(axis=1) / r_s**2) * g(squares[:, 2:].sum(axis=1) / r_r**2)
        mean = weights @ points / weights.sum() if weights.any() else x
        m, x = mean - x, mean
        if np.linalg.norm(m / radii) < tolerance:
            break
    return x


def pixel_points(image: NDArray[np.uint8]) -> F64:
    places = np.indices(image.shape[:2]).reshape(2, -1).T
    return np.column_stack([places, image.reshape(len(places), -1)]).astype(float)


def mean_shift(
    image: NDArray[np.uint8],
    r_s: float = 8,
    r_r: float = 16,
    g: Profile = flat,
    fusion: float = 0.5,
    min_size: int = 100,
    tolerance: float = 0.001,
) -> Labels:
    points = pixel_points(image)
    modes = np.array([seek_mode(x, points, r_s, r_r, g, tolerance) for x in points])
    colours = modes[:, 2:].reshape(*image.shape[:2], -1)
    return merge_small_regions(
        colours, fuse_alike(colours, fusion * r_r), lambda area: area < min_size
    )
