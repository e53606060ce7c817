"""Telling objects from a background that may be unevenly lit."""

import math

import numpy as np

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.simd import WIDTH, Vector, broadcast_f32, load_f32, select, store
from segmentation.core.arrays import F32, F64, Mask
from segmentation.core.image import Labels
from segmentation.core.labels import regions_between
from segmentation.methods.otsu.levels import histogram
from segmentation.methods.otsu.thresholds import L, describe_classes, search_thresholds

HALO_RADIUS = 5

_SAMPLES_A_SIDE = 40
_FITS = 3
_POWERS = np.array([(0, 0), (0, 1), (1, 0), (0, 2), (1, 1), (2, 0)])  # Of row and column.


def subtract_background(grey: F32, objects: str) -> tuple[F32, str]:
    """Each pixel's contrast, positive on objects, and whether those are "bright" or "dark".

    The background is a quadratic surface. It is fitted to one of Otsu's classes of a sample, and
    those are found again from what it leaves. With "auto", the larger class is the background.
    """
    down, across = (np.linspace(-1, 1, side)[:, None] ** np.arange(3) for side in grey.shape)
    rows, columns = (slice(None, None, math.ceil(side / _SAMPLES_A_SIDE)) for side in grey.shape)
    terms = down[rows, None, _POWERS[:, 0]] * across[None, columns, _POWERS[:, 1]]
    terms, sample = terms.reshape(-1, len(_POWERS)), grey[rows, columns].ravel()
    weights = np.append(_least_squares(terms[:, :3], sample), np.zeros(3))
    for _ in range(_FITS):
        residual = sample - terms @ weights
        is_upper = residual > _otsu(residual)
        are_dark = is_upper.mean() > 0.5 if objects == "auto" else objects == "dark"
        if (background := is_upper == are_dark).any():
            weights = _least_squares(terms[background], sample[background])
    coefficients = np.zeros((3, 3))
    coefficients[*_POWERS.T] = weights
    by_row, x = (down @ coefficients).astype(np.float32), across[:, 1].astype(np.float32)
    return _contrast(grey, by_row, x, -1 if are_dark else 1), "dark" if are_dark else "bright"


def _least_squares(terms: F64, values: F32) -> F64:
    """Through the normal equations: they are 6 × 6, whatever the sample's size."""
    return np.linalg.lstsq(terms.T @ terms, terms.T @ values)[0].astype(np.float64)


@kernel
def _contrast(grey: F32, by_row: F32, columns: F32, sign: int) -> F32:
    contrast = np.empty_like(grey)
    for y in range(len(grey)):
        row, found, (a, b, c) = grey[y], contrast[y], by_row[y]
        for x in range(len(row)):
            found[x] = np.float32(sign) * (row[x] - (a + columns[x] * (b + columns[x] * c)))
    return contrast


def _otsu(values: F32 | F64) -> float:
    """Midway between Otsu's two classes' means, so that it lies in the middle of any gap."""
    low = float(values.min())
    unit = max(float(values.max()) - low, 1) / (L - 1)
    levels = ((values - low) / unit).astype(np.uint8).ravel()
    levels.flags.writeable = False  # As `otsu` has them, so that the kernel compiles once.
    counts = histogram(levels)
    _, means, _ = describe_classes(counts, search_thresholds(counts, 2))
    return low + unit * (float(means.sum()) / len(means) + 0.5)


def least_contrast(contrast: F32) -> float:
    """Otsu's threshold of the square roots, in which a few very bright objects weigh less."""
    return max(float(_otsu(np.sqrt(np.maximum(contrast[::2, ::2], 0)))) ** 2, 1.0)


@kernel
def above_half_maximum(contrast: F32, threshold: float) -> Mask:
    """Above the threshold, and above half of the highest contrast within `HALO_RADIUS`.

    A blurred edge lies at half its height, so this drops the glow around bright objects.
    """
    height, width = contrast.shape
    side, blocks = 2 * HALO_RADIUS + 1, range(0, width, WIDTH)
    mask = np.empty((height, width), np.bool_)
    ring = np.zeros((side, width + WIDTH), np.float32)  # The rows within reach.
    down, peaks = np.zeros(width + side + WIDTH, np.float32), np.empty(width + WIDTH, np.float32)
    for y in range(-HALO_RADIUS, height):
        newest = ring[(y + HALO_RADIUS) % side]
        if y + HALO_RADIUS < height:
            for x, value in enumerate(contrast[y + HALO_RADIUS]):
                newest[x] = value
        else:
            newest.fill(0)
        if y < 0:
            continue
        for x in blocks:
            store(down, HALO_RADIUS + x, _highest(ring, x, ring.shape[1], 2 * threshold))
        for x in blocks:
            store(peaks, x, _highest(down, x, 1, 0))
        row, found = contrast[y], mask[y]
        for x in range(width):
            found[x] = row[x] + row[x] > peaks[x]
    return mask


@inline
def _highest(values: F32, first: int, stride: int, least: float) -> Vector:
    highest = broadcast_f32(least)
    for i in range(2 * HALO_RADIUS + 1):
        value = load_f32(values, first + i * stride)
        highest = select(highest < value, value, highest)
    return highest


def fill_holes(mask: Mask, contrast: F32, least: float) -> None:
    """Fill, in place, those of the mask's holes whose mean contrast is at least `least`.

    The others are background, as between three objects that touch.
    """
    gaps, count = regions_between(mask)
    is_hole = np.ones(count + 1, np.bool_)  # The last entry is for the mask itself, labelled −1.
    is_hole[gaps[[0, -1]]] = is_hole[gaps[:, [0, -1]]] = is_hole[-1] = False
    _fill(mask.reshape(-1), gaps.reshape(-1), is_hole, contrast.reshape(-1), least)


@kernel
def _fill(mask: Mask, gaps: Labels, is_hole: Mask, contrast: F32, least: float) -> None:
    excess = np.zeros(len(is_hole))
    in_holes = [pixel for pixel, gap in enumerate(gaps) if is_hole[gap]]
    for pixel in in_holes:
        excess[gaps[pixel]] += contrast[pixel] - least
    for pixel in in_holes:
        mask[pixel] = excess[gaps[pixel]] >= 0
