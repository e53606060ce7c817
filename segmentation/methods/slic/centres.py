"""The grid that the centres start on, and the two steps of k-means within their windows."""

import math
from typing import NamedTuple

import numpy as np

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.simd import (
    WIDTH,
    broadcast_f32,
    horizontal_sum,
    load_f32,
    select,
    store,
)
from segmentation.compiler.threads import parallel_map, row_bands
from segmentation.core.arrays import F32
from segmentation.core.colour import to_lab
from segmentation.core.image import Labels, Pixels
from segmentation.core.subsample import subsample

Centres = F32
"""(K, 5): L, a, b, row and column."""

UNREACHED = -1

_LANES = np.arange(WIDTH, dtype=np.float32)


class Search(NamedTuple):
    down: int
    """How many rows a centre's window reaches each way."""
    across: int
    weight: np.float32
    """(m / S)²."""


class Rows(NamedTuple):
    """Every `stride`-th row of the image from `first`, in Lab."""

    lab: F32
    """(rows, 3, W + 8), so that a vector may start at any pixel. Grey has a = b = 0."""
    first: int
    stride: int


def lab_rows(pixels: Pixels, first: int, stop: int, stride: int = 1) -> Rows:
    planes = to_lab(subsample(pixels, np.s_[first:stop:stride]))
    channels, height, width = planes.shape
    lab = np.empty((height, 3, width + WIDTH), np.float32)
    lab[:, :channels, :width] = planes.swapaxes(0, 1)
    lab[:, channels:] = lab[:, :, width:] = 0
    return Rows(lab, first, stride)


def grid(pixels: Pixels, count: int, compactness: float) -> tuple[Centres, Search]:
    """Exactly `count` centres about S apart, in rows whose lengths differ by at most one."""
    height, width, channels = pixels.shape
    step = math.sqrt(height * width / count)
    rows = min(max(round(height / step), math.ceil(count / width)), count)
    firsts = np.arange(rows + 1) * count // rows
    lengths = np.diff(firsts)
    row = np.arange(rows).repeat(lengths)
    y = (row + 0.5) * height / rows
    x = (np.arange(count) - firsts[row] + 0.5) * width / lengths[row]
    centres = np.zeros((count, 5), np.float32)
    colours = subsample(pixels, (None, y.astype(np.intp), x.astype(np.intp)))
    centres[:, :channels], centres[:, 3], centres[:, 4] = to_lab(colours)[:, 0].T, y - 0.5, x - 0.5
    weight = np.float32((compactness / step) ** 2)
    return centres, Search(math.ceil(height / rows), math.ceil(width / lengths.min()), weight)


def iterate(rows: Rows, centres: Centres, search: Search) -> Centres:
    """One step of k-means. A centre that wins no pixel stays where it is."""
    return _means(rows, centres, search, _nearest(rows, centres, search))


def assign(pixels: Pixels, centres: Centres, search: Search) -> Labels:
    """Each pixel's nearest centre, of those whose window holds it, or else `UNREACHED`."""
    height, width, _ = pixels.shape
    labels = np.empty((height, width), np.int32)

    def assign_band(band: tuple[int, int]) -> None:
        labels[slice(*band)] = _nearest(lab_rows(pixels, *band), centres, search)[:, :width]

    # Narrow bands, each converted to Lab in its turn, stay in the cache.
    parallel_map(assign_band, row_bands((height, 3 * width)))
    return labels


@inline
def _window(centre: F32, search: Search, rows: Rows) -> tuple[int, int, int, int]:
    """Its start and stop among the rows, and among the columns."""
    y, x = int(centre[3] + 0.5) - rows.first, int(centre[4] + 0.5)
    above, below = -((search.down - y) // rows.stride), -((-search.down - y) // rows.stride)
    right = min(x + search.across, rows.lab.shape[2] - WIDTH)
    return max(above, 0), min(below, len(rows.lab)), max(x - search.across, 0), right


@kernel
def _nearest(rows: Rows, centres: Centres, search: Search) -> F32:
    """The rows' labels, as floats so that they share the distances' vectors.

    It goes down eight columns at a time, so that their part of the distance is found once.
    """
    lab, first, stride = rows
    shape = (len(lab), lab.shape[2])
    least, nearest = np.full(shape, np.inf, np.float32), np.full(shape, UNREACHED, np.float32)
    for k, centre in enumerate(centres):
        above, below, left, right = _window(centre, search, rows)
        lightness, a, b, row, column = centre[0], centre[1], centre[2], centre[3], centre[4]
        for x in range(left, right if above < below else left, WIDTH):
            columns = load_f32(_LANES, 0) + x
            across = (columns - column) * (columns - column) * search.weight
            across = select(columns < right, across, np.inf)
            for i in range(above, below):
                y = first + i * stride
                d_y = np.float32(y) - row
                d_l = load_f32(lab, (i, 0, x)) - lightness
                d_a = load_f32(lab, (i, 1, x)) - a
                d_b = load_f32(lab, (i, 2, x)) - b
                distance = across + d_y * d_y * search.weight + d_l * d_l + d_a * d_a + d_b * d_b
                # Adding 0 keeps LLVM from making masked stores, which are slow on AMD processors.
                before, label = load_f32(least, (i, x)), load_f32(nearest, (i, x))
                nearer = distance < before
                store(least, (i, x), select(nearer, distance, before) + 0)
                store(nearest, (i, x), select(nearer, k, label) + 0)
    return nearest


@kernel
def _means(rows: Rows, centres: Centres, search: Search, nearest: F32) -> Centres:
    """Masked sums over each window vectorise, where adding each pixel to its centre does not."""
    lab, first, stride = rows
    moved = centres.copy()
    for k, centre in enumerate(centres):
        above, below, left, right = _window(centre, search, rows)
        count = lightness = a = b = row = column = broadcast_f32(0)
        for x in range(left, right, WIDTH):
            columns = load_f32(_LANES, 0) + x
            for i in range(above, below):
                y = first + i * stride
                member = select(load_f32(nearest, (i, x)) != k, 0, broadcast_f32(1))
                lightness += member * load_f32(lab, (i, 0, x))
                a += member * load_f32(lab, (i, 1, x))
                b += member * load_f32(lab, (i, 2, x))
                count, row, column = count + member, row + member * y, column + member * columns
        members = horizontal_sum(count)
        if members:
            for d, total in enumerate((lightness, a, b, row, column)):
                moved[k, d] = horizontal_sum(total) / members
    return moved
