"""The leaves as a graph: a histogram for each region, a length and a strength for each border."""

from typing import NamedTuple

import numpy as np

from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import F32, F64
from segmentation.core.image import Labels, Planes
from segmentation.methods.multiscale.cues import Cues

LIGHTNESS_BINS, CHROMA_BINS, TEXTURE_BINS = 6, 8, 8
CHROMA_SCALE, TEXTURE_SCALE = 10, 3
"""The values that `_squash` takes half way. Bins are narrow where most pixels lie."""


class RegionGraph(NamedTuple):
    areas: F64
    colours: F32
    """(regions, bins): histograms, each summing to its region's area."""
    textures: F32
    borders: Labels
    """(borders, 2): the regions on either side. No pair comes twice."""
    lengths: F64
    strengths: F64
    """The edge map, summed along each border."""


class Sides(NamedTuple):
    """Every side that two pixels of different regions share."""

    pixel: Labels
    """The flat index of the pixel above it, or to its left."""
    border: Labels


def region_graph(leaves: Labels, count: int, cues: Cues) -> tuple[RegionGraph, Sides]:
    colours = np.zeros((count, LIGHTNESS_BINS * CHROMA_BINS**2), np.float32)
    textures = np.zeros((count, TEXTURE_BINS), np.float32)
    mean_chroma = cues.lab[1:].mean(axis=(1, 2))
    _fill_histograms(leaves, cues.halvings, cues.lab, mean_chroma, cues.texture, colours, textures)
    borders, pixel, border, strength = _find_borders(leaves, count, cues.halvings, cues.edges)
    areas = np.bincount(leaves.reshape(-1)).astype(np.float64)
    lengths = np.bincount(border).astype(np.float64)
    strengths = np.bincount(border, strength).astype(np.float64)
    return RegionGraph(areas, colours, textures, borders, lengths, strengths), Sides(pixel, border)


@inline
def _squash(value: np.float32, scale: int) -> np.float32:
    """Any number, brought into −1..1."""
    return value / (abs(value) + np.float32(scale))


@inline
def _chroma_share(from_mean: np.float32) -> np.float32:
    return np.float32(0.5) + np.float32(0.5) * _squash(from_mean, CHROMA_SCALE)


@inline
def _soft_bin(share: np.float32, bins: int) -> tuple[np.int32, np.float32]:
    """The bin below a value in 0..1, and how much of the pixel goes to the bin above."""
    place = share * np.float32(bins - 1)
    below = min(np.int32(place), np.int32(bins - 2))
    return below, min(max(place - np.float32(below), np.float32(0)), np.float32(1))


@kernel
def _fill_histograms(
    leaves: Labels,
    halvings: int,
    lab: Planes,
    mean_chroma: F32,
    texture: F32,
    colours: F32,
    textures: F32,
) -> None:
    """A pixel is shared among the nearest bins, so that like colours overlap.

    A row's bins and shares are found first, in a loop that vectorises, and then scattered.
    """
    cells, shares = np.empty(lab.shape[2], np.uint32), np.empty((3, lab.shape[2]), np.float32)
    one = np.float32(1)
    for y in range(len(leaves)):
        if y % (1 << halvings) == 0:
            light, a, b = lab[0, y >> halvings], lab[1, y >> halvings], lab[2, y >> halvings]
            mean_a, mean_b = mean_chroma[0], mean_chroma[1]
            to_light, to_a, to_b = shares[0], shares[1], shares[2]
            for x in range(len(cells)):
                i, to_light[x] = _soft_bin(light[x] * np.float32(0.01), LIGHTNESS_BINS)
                j, to_a[x] = _soft_bin(_chroma_share(a[x] - mean_a), CHROMA_BINS)
                k, to_b[x] = _soft_bin(_chroma_share(b[x] - mean_b), CHROMA_BINS)
                cells[x] = (i * CHROMA_BINS + j) * CHROMA_BINS + k
        row, texture_row = leaves[y], texture[y >> (halvings + 1)]
        for x in range(len(row)):
            region, at = np.uint32(row[x]), np.uint32(x >> halvings)
            u, v, w = shares[0, at], shares[1, at], shares[2, at]
            for i in range(2):
                for j in range(2):
                    part = (u if i else one - u) * (v if j else one - v)
                    cell = cells[at] + (i * CHROMA_BINS + j) * CHROMA_BINS
                    colours[region, np.uint32(cell)] += part * (one - w)
                    colours[region, np.uint32(cell + 1)] += part * w
            below, above = _soft_bin(_squash(texture_row[at >> 1], TEXTURE_SCALE), TEXTURE_BINS)
            textures[region, np.uint32(below)] += one - above
            textures[region, np.uint32(below + 1)] += above


@kernel
def _find_borders(
    leaves: Labels, count: int, halvings: int, edges: F32
) -> tuple[Labels, Labels, Labels, F32]:
    """The borders, and each side's pixel, border and strength.

    Leaves are few at any size of image, so a full table of pairs serves to look borders up.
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
