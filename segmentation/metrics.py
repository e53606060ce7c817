"""How well a segmentation agrees with people's, by the Berkeley benchmark's three measures.

Arbeláez, Maire, Fowlkes and Malik, "Contour detection and hierarchical image segmentation", 2011.
Labels are arrays of any integers. Equal labels count as one region even where they do not touch:
to score connected regions, pass `result.connected().labels`. `iou` and `dice` compare two masks,
and `boundary_f` the lines between labels.

`flicker` needs no people: it measures how much a video's regions change from frame to frame.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segmentation.core.arrays import F64, as_array
from segmentation.core.blur import gaussian_blur
from segmentation.core.image import Image, Planes, as_pixels, as_planes
from segmentation.core.overlap import overlaps
from segmentation.core.paint import boundaries
from segmentation.spec.errors import InputError
from segmentation.spec.parameters import Number

__all__ = [
    "Flicker",
    "Scores",
    "best_matches",
    "boundary_f",
    "covering",
    "dice",
    "flicker",
    "iou",
    "pooled",
    "probabilistic_rand_index",
    "score",
    "variation_of_information",
]

Truths = ArrayLike | Iterable[ArrayLike]
"""One label map, or several of the same image."""

# A pixel is still if its colour, blurred at STILL_BLUR, has moved less than STILL_DISTANCE.
STILL_BLUR, STILL_DISTANCE = 1.5, 6
REPAINT_DISTANCE = 12
_TOLERANCE = Number(label="Tolerance", help="In pixels.", minimum=0, maximum=2**29)


class Scores(NamedTuple):
    covering: float
    rand_index: float
    variation_of_information: float
    covered_pixels: int
    """Pixels in all the human segmentations together: the weight of `covering` in a data set."""


def covering(labels: ArrayLike, truths: Truths) -> float:
    """Each human region's best intersection-over-union with one of ours, weighted by area.

    From 0 to 1, and higher is better.
    """
    return score(labels, truths).covering


def probabilistic_rand_index(labels: ArrayLike, truths: Truths) -> float:
    """The share of pixel pairs that we and a person both join or both part, averaged over people.

    From 0 to 1, and higher is better.
    """
    return score(labels, truths).rand_index


def variation_of_information(labels: ArrayLike, truths: Truths) -> float:
    """H(ours | theirs) + H(theirs | ours) in bits, averaged over people. Lower is better."""
    return score(labels, truths).variation_of_information


def score(labels: ArrayLike, truths: Truths) -> Scores:
    """All three measures of one image, for the price of one."""
    ours = _as_labels("labels", labels)
    each = [_agreement(_table(ours, truth)) for truth in _one_or_many(truths, ours.ndim)]
    cover, rand, variation = np.mean(each, axis=0).tolist()
    return Scores(cover, rand, variation, ours.size * len(each))


def best_matches(labels: ArrayLike, truth: ArrayLike) -> F64:
    """What `covering` averages: each true region's best intersection-over-union, in label order."""
    return _best_matches(_table(_as_labels("labels", labels), truth))


def pooled(scores: Iterable[Scores]) -> Scores:
    """A data set's scores: covering over all human regions at once, the others over images."""
    table = as_array("scores", list(scores), np.float64)
    if len(table) == 0:
        raise InputError("there must be at least one image's scores to pool")
    if table.shape[1:] != (len(Scores._fields),):
        raise InputError(f"scores must each be what `score` returns; got shape {table.shape}")
    cover, rand, variation, pixels = table.T
    mean_cover = float(np.average(cover, weights=pixels))
    return Scores(mean_cover, float(rand.mean()), float(variation.mean()), int(pixels.sum()))


def iou(mask: ArrayLike, truth: ArrayLike) -> float:
    """Intersection over union (the Jaccard index) of two masks, in which all but 0 is foreground.

    From 0 to 1. Two empty masks agree, and score 1.
    """
    ours, theirs = _same_shape(mask, truth)
    either = np.count_nonzero(np.logical_or(ours, theirs))
    return np.count_nonzero(np.logical_and(ours, theirs)) / either if either else 1.0


def dice(mask: ArrayLike, truth: ArrayLike) -> float:
    """Twice the intersection over the sum of the two areas, for masks as `iou` takes them."""
    overlap = iou(mask, truth)
    return 2 * overlap / (1 + overlap)


def boundary_f(labels: ArrayLike, truths: Truths, tolerance: float | None = None) -> float:
    """The harmonic mean of boundary precision and recall, from 0 to 1.

    A boundary pixel counts if the other map has one within `tolerance` pixels: by default 0.75% of
    the diagonal, and at least 1. Ours may match any person's, and recall is pooled over people.
    """
    from scipy.spatial import KDTree  # Slow to import, and needed nowhere else.

    ours = _as_labels("labels", labels)
    if ours.ndim != 2:
        raise InputError(f"labels must have shape (H, W); got {ours.shape}")
    if tolerance is None:
        tolerance = max(0.0075 * float(np.hypot(*ours.shape)), 1)
    reach = _TOLERANCE.check("tolerance", tolerance) + 1e-9
    maps = [_same_shape(ours, truth)[1] for truth in _one_or_many(truths, 2)]
    found = np.argwhere(boundaries(ours))
    true = np.concatenate([np.argwhere(boundaries(truth)) for truth in maps])
    if not (len(found) and len(true)):
        return float(len(found) == len(true))
    precision, recall = (
        np.isfinite(KDTree(among).query(points, distance_upper_bound=reach)[0]).mean()
        for points, among in ((found, true), (true, found))
    )
    return float(2 * precision * recall / (precision + recall or 1))


class Flicker(NamedTuple):
    share: float
    """Of the still pixels, those repainted: the mean over frames, from 0 to 1."""
    counts: NDArray[np.int32]
    """(H, W): in how many frames each pixel was still, and yet repainted."""


def flicker(frames: Iterable[Image], paints: Iterable[Image]) -> Flicker:
    """How often a video's paint changes where the video does not.

    `paints` holds `result.mean_colours(frame)` for each frame. A frame with no still pixel is left
    out of the mean, and a video with none has no flicker.
    """
    shares, counts = [], np.zeros((), np.int32)
    planes = (
        (gaussian_blur(as_planes(as_pixels(frame)), STILL_BLUR), as_planes(as_pixels(paint)))
        for frame, paint in _in_step(frames, paints)
    )
    for before, now in pairwise(planes):
        if len(shapes := {each.shape[1:] for each in (*before, *now)}) > 1:
            raise InputError(f"frames and paints must all have one size; got {sorted(shapes)}")
        still = _squared_distance(before[0], now[0]) < STILL_DISTANCE**2
        repainted = still & (_squared_distance(before[1], now[1]) > REPAINT_DISTANCE**2)
        counts = counts + repainted
        if still.any():
            shares.append(np.count_nonzero(repainted) / np.count_nonzero(still))
    if counts.ndim == 0:
        raise InputError("flicker needs at least two frames")
    return Flicker(float(np.mean(shares or 0)), counts)


def _in_step(frames: Iterable[Image], paints: Iterable[Image]) -> Iterator[tuple[Image, Image]]:
    for frame, paint in zip_longest(frames, paints):
        if frame is None or paint is None:
            raise InputError("frames and paints must be equally many")
        yield frame, paint


def _squared_distance(before: Planes, now: Planes) -> Planes:
    return np.square(now - before).sum(axis=0)


def _one_or_many(truths: Truths, dimensions: int) -> list[ArrayLike]:
    items: list[Any] = list(truths) if isinstance(truths, Iterable) else [truths]
    if not items:
        raise InputError("truths must hold at least one segmentation")
    is_one = as_array("truths", items[0]).ndim < dimensions
    return [as_array("truths", items)] if is_one else items


def _as_labels(name: str, labels: ArrayLike) -> NDArray[np.integer]:
    array = as_array(name, labels)
    if array.ndim == 0 or array.size == 0:
        raise InputError(f"{name} must be an array with at least one pixel; got {labels!r:.60}")
    if array.dtype.kind not in "biu":
        raise InputError(f"{name} must hold integers; got dtype {array.dtype}")
    return array


def _same_shape(labels: ArrayLike, truth: ArrayLike) -> tuple[NDArray[np.integer], ...]:
    ours, theirs = _as_labels("labels", labels), _as_labels("truths", truth)
    if theirs.shape != ours.shape:
        raise InputError(f"labels have shape {ours.shape}, but a truth has {theirs.shape}")
    return ours, theirs


class _Table(NamedTuple):
    """The non-empty cells of the table of overlaps, and its margins."""

    i: NDArray[np.integer]
    j: NDArray[np.integer]
    overlap: NDArray[np.integer]
    our_area: NDArray[Any]
    their_area: NDArray[Any]


def _table(ours: NDArray[np.integer], truth: ArrayLike) -> _Table:
    _, theirs = _same_shape(ours, truth)
    i, j, overlap = overlaps(ours.reshape(-1), theirs.reshape(-1))
    return _Table(i, j, overlap, np.bincount(i, overlap), np.bincount(j, overlap))


def _best_matches(table: _Table) -> F64:
    i, j, overlap, our_area, their_area = table
    best = np.zeros(len(their_area))
    np.maximum.at(best, j, overlap / (our_area[i] + their_area[j] - overlap))
    return best


def _agreement(table: _Table) -> tuple[float, ...]:
    i, j, overlap, our_area, their_area = table
    total = int(overlap.sum())
    disputed_pairs = (overlap * (our_area[i] + their_area[j] - 2 * overlap)).sum() / 2
    return (
        (_best_matches(table) * their_area).sum() / total,
        1 - disputed_pairs / max(total * (total - 1) / 2, 1),
        (overlap * np.log2(our_area[i] * their_area[j] / overlap**2)).sum() / total,
    )
