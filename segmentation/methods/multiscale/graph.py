"""The leaves as a graph: a histogram for each region, a length and a strength for each border."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.core.image import Labels, Planes
from segmentation.methods.multiscale.cues import Cues, Floats

LIGHTNESS_BINS, CHROMA_BINS, TEXTURE_BINS = 6, 8, 8
CHROMA_SPREAD, TEXTURE_SPREAD = 10, 3
"""The values that `_squash` takes half way. Bins are narrow where most pixels lie."""


class RegionGraph(NamedTuple):
    areas: NDArray[np.float64]
    colours: Floats
    """(regions, bins): histograms, each summing to its region's area."""
    textures: Floats
    borders: Labels
    """(borders, 2): the regions on either side. No pair comes twice."""
    lengths: NDArray[np.float64]
    strengths: NDArray[np.float64]
    """The edge map, summed along each border."""


class Sides(NamedTuple):
    """Every side that two pixels of different regions share."""

    pixel: Labels
    """The flat index of the pixel above it, or to its left."""
    border: Labels


def region_graph(leaves: Labels, count: int, cues: Cues) -> tuple[RegionGraph, Sides]:
    colours = np.zeros((count, LIGHTNESS_BINS * CHROMA_BINS**2), np.float32)
    textures = np.zeros((count, TEXTURE_BINS), np.float32)
    tint = cues.lab[1:].mean(axis=(1, 2))
    _fill_histograms(leaves, cues.halvings, cues.lab, tint, cues.texture, colours, textures)
    borders, pixel, border, strength = _walk_sides(leaves, count, cues.halvings, cues.edges)
    areas = np.bincount(leaves.reshape(-1)).astype(np.float64)
    lengths = np.bincount(border).astype(np.float64)
    strengths = np.bincount(border, strength).astype(np.float64)
    return RegionGraph(areas, colours, textures, borders, lengths, strengths), Sides(pixel, border)


@inline
def _squash(value: np.float32, spread: int) -> np.float32:
    """Any number, brought into −1..1."""
    return value / (abs(value) + np.float32(spread))


@inline
def _chroma_share(from_tint: np.float32) -> np.float32:
    return np.float32(0.5) + np.float32(0.5) * _squash(from_tint, CHROMA_SPREAD)


@inline
def _between(share: np.float32, bins: int) -> tuple[np.int32, np.float32]:
    """The bin below a value in 0..1, and how much of the pixel goes to the bin above."""
    place = share * np.float32(bins - 1)
    below = min(np.int32(place), np.int32(bins - 2))
    return below, min(max(place - np.float32(below), np.float32(0)), np.float32(1))


@kernel
def _fill_histograms(
    leaves: Labels,
    halvings: int,
    lab: Planes,
    tint: Floats,
    texture: Floats,
    colours: Floats,
    textures: Floats,
) -> None:
    """A pixel is shared among the nearest bins, so that like colours overlap.

    A row's bins and shares are found first, in a loop that vectorises, and then scattered.
    """
    cells, shares = np.empty(lab.shape[2], np.uint32), np.empty((3, lab.shape[2]), np.float32)
    one = np.float32(1)
    for y in range(len(leaves)):
        if y % (1 << halvings) == 0:
            light, a, b = lab[0, y >> halvings], lab[1, y >> halvings], lab[2, y >> halvings]
            tint_a, tint_b = tint[0], tint[1]
            to_light, to_a, to_b = shares[0], shares[1], shares[2]
            for x in range(len(cells)):
                i, to_light[x] = _between(light[x] * np.float32(0.01), LIGHTNESS_BINS)
                j, to_a[x] = _between(_chroma_share(a[x] - tint_a), CHROMA_BINS)
                k, to_b[x] = _between(_chroma_share(b[x] - tint_b), CHROMA_BINS)
                cells[x] = (i * CHROMA_BINS + j) * CHROMA_BINS + k
        row, busy = leaves[y], texture[y >> (halvings + 1)]
        for x in range(len(row)):
            region, at = np.uint32(row[x]), np.uint32(x >> halvings)
            u, v, w = shares[0, at], shares[1, at], shares[2, at]
            for i in range(2):
                for j in range(2):
                    part = (u if i else one - u) * (v if j else one - v)
                    cell = cells[at] + (i * CHROMA_BINS + j) * CHROMA_BINS
                    colours[region, np.uint32(cell)] += part * (one - w)
                    colours[region, np.uint32(cell + 1)] += part * w
            below, above = _between(_squash(busy[at >> 1], TEXTURE_SPREAD), TEXTURE_BINS)
            textures[region, np.uint32(below)] += one - above
            textures[region, np.uint32(below + 1)] += above


@kernel
def _walk_sides(
    leaves: Labels, count: int, halvings: int, edges: Floats
) -> tuple[Labels, Labels, Labels, Floats]:
    """The borders, and each side's pixel, border and strength.

    Leaves are few at any size of picture, so a full table of pairs serves to look borders up.
    """
    height, width = leaves.shape
    number_of = np.zeros(count * (count - 1) // 2, np.int32)
    borders = np.empty((min(len(number_of), 2 * leaves.size), 2), np.int32)
    pixel, border = np.empty(2 * leaves.size, np.int32), np.empty(2 * leaves.size, np.int32)
    strength, columns = np.empty(2 * leaves.size, np.float32), np.empty(width, np.uint32)
    found = sides = 0
    for y in range(height):
        for down in range(min(2, height - y)):
            here, there = leaves[y], leaves[y + down, 1 - down :]
            differing = 0
            for x in range(len(there)):  # No branch: which pixels differ is hard to predict.
                columns[np.uint32(differing)] = x
                differing += here[x] != there[x]
            near, far = edges[y >> halvings], edges[(y + down) >> halvings]
            for x in columns[:differing]:
                low, high = min(here[x], there[x]), max(here[x], there[x])
                pair = high * (high - 1) // 2 + low
                if number_of[pair] == 0:
                    borders[found, 0], borders[found, 1] = low, high
                    found += 1
                    number_of[pair] = found
                pixel[sides], border[sides] = y * width + x, number_of[pair] - 1
                strength[sides] = (near[x >> halvings] + far[(x + 1 - down) >> halvings]) / 2
                sides += 1
    return borders[:found].copy(), pixel[:sides], border[:sides], strength[:sides]
