"""Breadth-first growth, for when the order of visits matters."""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import F64
from segmentation.core.image import Labels, Pixels
from segmentation.core.labels import UNLABELLED
from segmentation.core.union_find import Indices
from segmentation.spec.points import Point

Rule = tuple[np.float32, int, bool]
"""T², the number of neighbours, and whether to compare with the running mean."""

RegionSums = F64
"""For each growing region, the sums of its three channels and the number of pixels in them."""

_DOWN = np.array([-1, 0, 0, 1, -1, -1, 1, 1])
_ACROSS = np.array([0, -1, 1, 0, -1, 1, -1, 1])


def grow_breadth_first(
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
        reached = _grow_together(colours, width, rule, count, labels, queue, steps)
    else:
        count, reached = _grow_in_turn(colours, width, rule, min_size, labels, queue, steps), None
    if not trace:
        return labels.reshape(height, width), count, None
    order = np.full(height * width, -1, np.int32)
    order[queue[:reached]] = np.arange(len(queue[:reached]))
    record = {"order": order.reshape(height, width), "steps": steps.reshape(height, width)}
    return labels.reshape(height, width), count, record


@kernel
def _grow_together(
    colours: Pixels,
    width: int,
    rule: Rule,
    seeds: int,
    labels: Labels,
    queue: Indices,
    steps: Labels,
) -> int:
    return _grow(colours, width, rule, np.empty((seeds, 4)), 0, labels, queue, steps)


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
    sums, new_label = np.empty((1, 4)), np.empty(len(labels), np.int32)
    grown = kept = reached = 0
    for pixel in range(len(labels)):
        if labels[pixel] == UNLABELLED:
            queue[reached] = pixel
            area = _grow(colours, width, rule, sums, grown, labels, queue[reached:], steps)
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
    sums: RegionSums,
    first_label: int,
    labels: Labels,
    queue: Indices,
    steps: Labels,
) -> int:
    """Grow a region for each row of `sums` from the head of `queue`; return the pixels reached."""
    limit, neighbours, running_mean = rule
    head, tail = 0, len(sums)
    for region in range(tail):
        seed = queue[region]
        labels[seed] = first_label + region
        sums[region, 0], sums[region, 1], sums[region, 2] = _colour(colours, seed)
        sums[region, 3] = 1
        if len(steps):
            steps[seed] = 0
    while head < tail:
        pixel = queue[head]
        head += 1
        label = labels[pixel]
        region_sums = sums[label - first_label]
        free = _free_neighbours(labels, width, pixel) & ((1 << neighbours) - 1)
        while free:
            k = np.uint64(trailing_zeros(free))
            free &= free - 1
            other = np.uint64(pixel + _DOWN[k] * width + _ACROSS[k])
            if _try_to_add(region_sums, colours, other, limit, running_mean):
                labels[other], queue[tail] = label, other
                tail += 1
                if len(steps):
                    steps[other] = steps[pixel] + 1
    return tail


@inline
def _free_neighbours(labels: Labels, width: int, pixel: int) -> int:
    """A bit for each unlabelled neighbour: eight tests, and no branch to mispredict."""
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
def _try_to_add(
    region_sums: RegionSums, colours: Pixels, pixel: int, limit: np.float32, running_mean: bool
) -> bool:
    """The predicate Q, in the same float32 steps as for one seed. A running mean is updated."""
    red, green, blue = _colour(colours, pixel)
    share = 1 / region_sums[3] if running_mean else 1.0
    r = np.float32(red - region_sums[0] * share)
    g = np.float32(green - region_sums[1] * share)
    b = np.float32(blue - region_sums[2] * share)
    if r * r + g * g + b * b > limit:
        return False
    if running_mean:
        region_sums[0] += red
        region_sums[1] += green
        region_sums[2] += blue
        region_sums[3] += 1
    return True
