"""The E step's kernels.

A Gaussian's logarithm is a quadratic in x, so it is a dot product θ_j · φ(x), with φ(x) the
monomials 1, x_a and x_a x_b. The M step needs only the γ-weighted sums of the same monomials. So a
block of points is expanded once, used for both, and its γ never leaves the cache.
"""

import math

import numpy as np

from segmentation.clustering.cloud import Features
from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.simd import (
    WIDTH,
    Vector,
    broadcast,
    extract,
    load,
    low_bits_as_exponent,
    multiply_add,
    select,
    store,
)
from segmentation.core.arrays import F32, F64
from segmentation.core.image import Labels

BLOCK = 8 * WIDTH

_LN2 = math.log(2)
_NEGLIGIBLE = -100.0  # Below e to this, a share is 0: far smaller numbers are subnormal, and slow.
_ROUNDER = 1.5 * 2**52 + 1023  # Adding it rounds to a whole n, and leaves n + 1023 in the low bits.
_EXP_SERIES = tuple(1 / math.factorial(n) for n in reversed(range(12)))
_ATANH_SERIES = tuple(1 / n for n in reversed(range(1, 18, 2)))
_LOG_STEPS = tuple((2**power, power * _LN2) for power in (4.0, 2.0, 1.0, 0.5))


@inline
def _exp(x: Vector) -> Vector:
    """e^x for x ≤ 0, to 14 digits, as 2^n e^r with r small. The C library's takes one at a time."""
    rounded = multiply_add(x, 1 / _LN2, _ROUNDER)
    r = multiply_add(rounded - _ROUNDER, -_LN2, x)
    series = broadcast(0)
    for coefficient in _EXP_SERIES:
        series = multiply_add(series, r, coefficient)
    return select(x < _NEGLIGIBLE, 0, series * low_bits_as_exponent(rounded))


@inline
def _log(x: Vector) -> Vector:
    """ln x for 1 ≤ x ≤ 256: divide down to under √2, then 2 atanh((x − 1)/(x + 1))."""
    removed = broadcast(0)
    for factor, logarithm in _LOG_STEPS:
        large = factor <= x
        x, removed = (
            select(large, x * (1 / factor), x),
            removed + select(large, broadcast(logarithm), 0),
        )
    z = (x - 1) / (x + 1)
    series = broadcast(0)
    for coefficient in _ATANH_SERIES:
        series = multiply_add(series, z * z, coefficient)
    return multiply_add(series, z + z, removed)


@inline
def _expand(points: Features, first: int, origin: F64, phi: F64) -> None:
    """Fill `phi` with a block's monomials, about `origin`: 1, each x_a, each x_a x_b for b ≤ a."""
    for i in range(0, BLOCK, WIDTH):
        store(phi, (0, i), broadcast(1))
        row = 1 + len(points)
        for a in range(len(points)):
            x = load(points, (a, first + i)) - origin[a]
            store(phi, (1 + a, i), x)
            for b in range(a + 1):
                store(phi, (row + b, i), x * load(phi, (1 + b, i)))
            row += a + 1


@inline
def _log_densities(phi: F64, theta: F64, scores: F64) -> None:
    """ln π_j N(x | μ_j, Σ_j) for a block. Four sums at once, so that none waits for the last."""
    for j in range(len(theta)):
        for i in range(0, BLOCK, 4 * WIDTH):
            a = b = c = d = broadcast(theta[j, 0])
            for p in range(1, len(phi)):
                a = multiply_add(load(phi, (p, i)), theta[j, p], a)
                b = multiply_add(load(phi, (p, i + WIDTH)), theta[j, p], b)
                c = multiply_add(load(phi, (p, i + 2 * WIDTH)), theta[j, p], c)
                d = multiply_add(load(phi, (p, i + 3 * WIDTH)), theta[j, p], d)
            store(scores, (j, i), a)
            store(scores, (j, i + WIDTH), b)
            store(scores, (j, i + 2 * WIDTH), c)
            store(scores, (j, i + 3 * WIDTH), d)


@inline
def _exponentiate(scores: F64, i: int) -> tuple[Vector, Vector]:
    """Turn scores into densities over the largest one. Returns the top score, and their sum."""
    top = load(scores, (0, i))
    for j in range(1, len(scores)):
        score = load(scores, (j, i))
        top = select(top < score, score, top)
    total = broadcast(0)
    for j in range(len(scores)):
        density = _exp(load(scores, (j, i)) - top)
        store(scores, (j, i), density)
        total += density
    return top, total


@kernel
def moments(
    points: Features, weights: F64, origin: F64, theta: F64, start: int, stop: int
) -> tuple[float, F64]:
    """Over whole blocks of points: Σ_i ln p(x_i), and Σ_i γ_ij φ(x_i) as (K, P)."""
    components, terms = theta.shape
    phi, gamma = np.empty((terms, BLOCK)), np.empty((components, BLOCK))
    sums = np.zeros((components, terms, WIDTH))
    likelihood = broadcast(0)
    for first in range(start, stop, BLOCK):
        _expand(points, first, origin, phi)
        _log_densities(phi, theta, gamma)
        for i in range(0, BLOCK, WIDTH):
            top, total = _exponentiate(gamma, i)
            weight = load(weights, (first + i,))
            likelihood = multiply_add(weight, top + _log(total), likelihood)
            share = weight / total
            for j in range(components):
                store(gamma, (j, i), load(gamma, (j, i)) * share)
        for j in range(components):
            for p in range(terms):
                running = load(sums, (j, p, 0))
                for i in range(0, BLOCK, WIDTH):
                    running = multiply_add(load(gamma, (j, i)), load(phi, (p, i)), running)
                store(sums, (j, p, 0), running)
    total_likelihood, total_sums = 0.0, np.zeros((components, terms))
    for i in range(WIDTH):
        total_likelihood += extract(likelihood, i)
        for j in range(components):
            for p in range(terms):
                total_sums[j, p] += sums[j, p, i]
    return total_likelihood, total_sums


@kernel
def fill_log_densities(points: Features, origin: F64, theta: F64, out: F64) -> None:
    components, terms = theta.shape
    phi, scores = np.empty((terms, BLOCK)), np.empty((components, BLOCK))
    for first in range(0, points.shape[1], BLOCK):
        _expand(points, first, origin, phi)
        _log_densities(phi, theta, scores)
        for i in range(0, BLOCK, WIDTH):
            top, total = _exponentiate(scores, i)
            store(out, (first + i,), top + _log(total))


@kernel
def fill_responsibilities(
    points: Features, origin: F64, theta: F64, out: F32, likeliest: Labels
) -> None:
    """γ as (N, K), and each point's likeliest component, the first of equals."""
    components, terms = theta.shape
    phi, gamma = np.empty((terms, BLOCK)), np.empty((components, BLOCK))
    for first in range(0, points.shape[1], BLOCK):
        _expand(points, first, origin, phi)
        _log_densities(phi, theta, gamma)
        for i in range(0, BLOCK, WIDTH):
            share = 1 / _exponentiate(gamma, i)[1]
            most, argmax = broadcast(0), broadcast(0)
            for j in range(components):
                value = load(gamma, (j, i)) * share
                larger = most < value
                most, argmax = select(larger, value, most), select(larger, j, argmax)
                for k in range(WIDTH):
                    out[np.uint64(first + i + k), j] = extract(value, k)
            for k in range(WIDTH):
                likeliest[np.uint64(first + i + k)] = extract(argmax, k)
