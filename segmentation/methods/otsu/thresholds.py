"""Everything that needs only the histogram."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import F64, as_array
from segmentation.spec.errors import InputError
from segmentation.spec.parameters import Integer

Counts = NDArray[np.int64]

L = 256
_CLASSES = Integer(label="Classes", help="Of any histogram.", minimum=1, maximum=2**31 - 1)
_TIE = 1 + 2e-15  # Sums that are equal as fractions can differ in their last bits as floats.


def variance_curves(counts: Counts) -> dict[str, Any]:
    """Both classes' statistics at every threshold t. An empty class is given the global mean."""
    counts = _checked_counts(counts)
    i, total = np.arange(len(counts)), counts.sum()
    below, moment = np.cumsum(counts), np.cumsum(i * counts)
    p_1, m_g = below / total, moment[-1] / total
    m_1 = np.divide(moment, below, out=np.full(len(i), m_g), where=below > 0)
    m_2 = np.divide(
        moment[-1] - moment, total - below, out=np.full(len(i), m_g), where=below < total
    )
    variance = float(((i - m_g) ** 2 * counts).sum() / total)
    between = p_1 * (1 - p_1) * (m_1 - m_2) ** 2
    return {
        "histogram": counts,
        "lower_share": p_1,
        "lower_mean": m_1,
        "upper_mean": m_2,
        "between": between,
        "within": np.maximum(variance - between, 0),
        "mean": float(m_g),
        "variance": variance,
    }


def best_thresholds(counts: Counts, classes: int) -> NDArray[np.int64]:
    """The thresholds that maximise σ_B², for as many of the classes as there are levels in use."""
    return search_thresholds(_checked_counts(counts), _CLASSES.check("classes", classes))


def _checked_counts(given: Counts) -> Counts:
    counts = as_array("counts", given)
    is_numbers = counts.ndim == 1 and counts.dtype.kind in "iuf" and np.isfinite(counts).all()
    if not (is_numbers and counts.any() and counts.min() >= 0):
        wanted = "a histogram: a row of numbers, none negative and not all 0"
        raise InputError(f"counts must be {wanted}; got {given!r:.60}")
    return counts


@kernel
def search_thresholds(counts: Counts, classes: int) -> NDArray[np.int64]:
    """`best_thresholds` of checked arguments, by dynamic programming.

    σ_B² = Σ P_k m_k² − m_G², and each class adds a term of its own. So the best way to cut the
    levels from `first` upwards into k classes is one class, then the best k − 1 from its end.
    """
    used, pixels, moment = _running_sums(counts)
    size, classes = len(used), min(classes, len(used))
    score = np.empty(size)
    for first in range(size):
        score[first] = _class_term(pixels, moment, first, size)
    next_class = np.zeros((classes + 1, size), np.int64)
    for k in range(2, classes + 1):
        for first in range(1 if k == classes else size - k + 1):
            best = -1.0
            for stop in range(first + 1, size - k + 2):
                candidate = _class_term(pixels, moment, first, stop) + score[np.uint64(stop)]
                if candidate > best * _TIE:
                    best, next_class[k, first] = candidate, stop
            score[first] = best
    thresholds = np.empty(classes - 1, np.int64)
    first = 0
    for k in range(classes, 1, -1):
        first = next_class[k, first]
        thresholds[classes - k] = used[first - 1]
    return thresholds


@kernel
def _running_sums(counts: Counts) -> tuple[Counts, F64, F64]:
    """The levels in use, with the number of pixels and the sum of grey before each."""
    used = np.empty(len(counts), np.int64)
    pixels, moment = np.zeros(len(counts) + 1), np.zeros(len(counts) + 1)
    size = 0
    for level, count in enumerate(counts):
        if count:
            used[size] = level
            pixels[size + 1], moment[size + 1] = pixels[size] + count, moment[size] + level * count
            size += 1
    return used[:size], pixels, moment


@inline
def _class_term(pixels: F64, moment: F64, first: int, stop: int) -> float:
    low, high = np.uint64(first), np.uint64(stop)
    return (moment[high] - moment[low]) ** 2 / (pixels[high] - pixels[low])


@kernel
def describe_classes(counts: Counts, thresholds: NDArray[np.int64]) -> tuple[F64, F64, float]:
    """Each class's share P_k and mean m_k, darkest first, and η = σ_B² / σ_G²."""
    shares, means = np.zeros(len(thresholds) + 1), np.zeros(len(thresholds) + 1)
    total = moment = 0
    for i in range(L):
        rank = _rank_of(thresholds, i)
        shares[rank] += counts[i]
        means[rank] += i * counts[i]
        total, moment = total + counts[i], moment + i * counts[i]
    between = overall = 0.0
    for i in range(L):
        overall += counts[i] / total * (i - moment / total) ** 2
    for rank in range(len(shares)):
        means[rank] /= max(shares[rank], 1)
        shares[rank] /= total
        between += shares[rank] * (means[rank] - moment / total) ** 2
    return shares, means, min(between / overall, 1.0) if overall else 0.0


@inline
def _rank_of(thresholds: NDArray[np.int64], level: int) -> int:
    rank = 0
    for threshold in thresholds:
        rank += level > threshold
    return rank
