"""Breadth-first growth, for when the order of visits matters."""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.core.image import Labels, Pixels
from segmentation.core.labels import UNLABELLED
from segmentation.core.union_find import Indices
from segmentation.spec.points import Point

Rule = tuple[np.float32, int, bool]
"""T², the number of neighbours, and whether to compare with the running mean."""

Tallies = NDArray[np.float64]
"""For each growing region, the sums of its three channels and the number of pixels in them."""

_DOWN = np.array([-1, 0, 0, 1, -1, -1, 1, 1])
_ACROSS = np.array([0, -1, 1, 0, -1, 1, -1, 1])


def grow_fronts(
    pixels: Pixels, seeds: list[Point], rule: Rule, min_size: int, trace: bool
) -> tuple[Labels, int, dict[str, Any] | None]:
    """Each pixel's region or `UNLABELLED`, the number of regions, and the trace if asked for."""
    height, width, channels = pixels.shape
    colours = pixels.reshape(-1, channels)
    labels = np.full(height * width, UNLABELLED, np.int32)
    queue = np.empty(height * width, np.uint32)
    steps = np.full(height * width if trace else 0, -1, np.int32)
    if seeds:
        starts = list(dict.fromkeys(row * width + column for row, column in seeds))
        count = len(starts)
        queue[:count] = starts
        reached = _grow(colours, width, rule, np.empty((count, 4)), 0, labels, queue, steps)
    else:
        count, reached = _grow_in_turn(colours, width, rule, min_size, labels, queue, steps), None
    if not trace:
        return labels.reshape(height, width), count, None
    order = np.full(height * width, -1, np.int32)
    order[queue[:reached]] = np.arange(len(queue[:reached]))
    record = {"order": order.reshape(height, width), "steps": steps.reshape(height, width)}
    return labels.reshape(height, width), count, record


@kernel
def _grow_in_turn(
    colours: Pixels,
    width: int,
    rule: Rule,
    min_size: int,
    labels: Labels,
    queue: Indices,
    steps: Labels,
) -> int:
    """Seed each free pixel in raster order. Regions under `min_size` are freed at the end."""
    tallies, new_label = np.empty((1, 4)), np.empty(len(labels), np.int32)
    grown = kept = reached = 0
    for pixel in range(len(labels)):
        if labels[pixel] == UNLABELLED:
            queue[reached] = pixel
            area = _grow(colours, width, rule, tallies, grown, labels, queue[reached:], steps)
            new_label[grown] = kept if area >= min_size else UNLABELLED
            grown, kept, reached = grown + 1, kept + (area >= min_size), reached + area
    for pixel in range(len(labels)):
        labels[pixel] = new_label[np.uint32(labels[pixel])]
    return kept


@inline
def _grow(
    colours: Pixels,
    width: int,
    rule: Rule,
    tallies: Tallies,
    first_label: int,
    labels: Labels,
    queue: Indices,
    steps: Labels,
) -> int:
    """Grow one region a tally from the seeds at the head of `queue`; return the pixels reached."""
    limit, neighbours, running_mean = rule
    head, tail = 0, len(tallies)
    for region in range(tail):
        seed = queue[region]
        labels[seed] = first_label + region
        tallies[region, 0], tallies[region, 1], tallies[region, 2] = _colour(colours, seed)
        tallies[region, 3] = 1
        if len(steps):
            steps[seed] = 0
    while head < tail:
        pixel = queue[head]
        head += 1
        label = labels[pixel]
        tally = tallies[label - first_label]
        free = _free_neighbours(labels, width, pixel) & ((1 << neighbours) - 1)
        while free:
            k = np.uint64(trailing_zeros(free))
            free &= free - 1
            other = np.uint64(pixel + _DOWN[k] * width + _ACROSS[k])
            if _admit(tally, colours, other, limit, running_mean):
                labels[other], queue[tail] = label, other
                tail += 1
                if len(steps):
                    steps[other] = steps[pixel] + 1
    return tail


@inline
def _free_neighbours(labels: Labels, width: int, pixel: int) -> int:
    """A bit for each unlabelled neighbour: eight tests, and no branch to guess wrong."""
    x = np.uint32(pixel) % np.uint32(width)
    free = 0
    for k in range(8):
        other = pixel + _DOWN[k] * width + _ACROSS[k]
        inside = (np.uint64(other) < np.uint64(len(labels))) & (
            np.uint64(x + _ACROSS[k]) < np.uint64(width)
        )
        free |= (labels[np.uint64(other if inside else pixel)] == UNLABELLED) << k
    return free


@inline
def _colour(colours: Pixels, pixel: int) -> tuple[float, float, float]:
    if colours.shape[1] == 1:
        return np.float64(colours[pixel, 0]), 0.0, 0.0
    return (
        np.float64(colours[pixel, 0]),
        np.float64(colours[pixel, 1]),
        np.float64(colours[pixel, 2]),
    )


@inline
def _admit(
    tally: Tallies, colours: Pixels, pixel: int, limit: np.float32, running_mean: bool
) -> bool:
    """The predicate Q, in the same float32 steps as for one seed. A running mean is updated."""
    red, green, blue = _colour(colours, pixel)
    share = 1 / tally[3] if running_mean else 1.0
    r = np.float32(red - tally[0] * share)
    g = np.float32(green - tally[1] * share)
    b = np.float32(blue - tally[2] * share)
    if r * r + g * g + b * b > limit:
        return False
    if running_mean:
        tally[0] += red
        tally[1] += green
        tally[2] += blue
        tally[3] += 1
    return True
