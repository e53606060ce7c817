"""Carrying a label map over to a larger copy of its image.

Each label stands for a block of the large image, and keeps the pixel at that block's centre. Four
neighbouring centres make a cell, whose pixels choose among the labels at its corners by distance
and colour: joint bilateral upsampling. The slow, obvious version is `reference/enlarge.py`.
"""

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.threads import parallel_map, spans
from segmentation.core.arrays import F32
from segmentation.core.colour import to_grey
from segmentation.core.fill_unlabelled import fill_unlabelled
from segmentation.core.image import Labels, Pixels
from segmentation.core.labels import UNLABELLED, connected_regions, look_up
from segmentation.spec.errors import InputError

Places = NDArray[np.int64]

NOISE = 300.0
"""Squared colour distances below about this say little, and position decides."""


def check_same_shape(small: tuple[int, ...], large: tuple[int, ...]) -> None:
    """Shrinking rounds each side, so the proportions agree only to a pixel."""
    (height, width), (rows, columns) = small[:2], large[:2]
    if height > rows or width > columns or abs(width * rows - height * columns) > rows + columns:
        raise InputError(
            f"Labels of {width:,} × {height:,} do not fit an image of {columns:,} × {rows:,}. "
            "Give the image that was segmented, or a larger copy of it."
        )


def block_centres(blocks: int, length: int) -> Places:
    return (2 * np.arange(blocks) + 1) * length // (2 * blocks)


def enlarge(labels: Labels, pixels: Pixels) -> Labels:
    """Every label keeps its number, and every connected region stays one."""
    check_same_shape(labels.shape, pixels.shape)
    labels, (height, width, _) = np.array(labels, np.int32, order="C"), pixels.shape
    rows, columns = block_centres(labels.shape[0], height), block_centres(labels.shape[1], width)
    bands = spans(len(rows), max(2**18 * len(rows) // (height * width), 1))

    colours = np.zeros((*labels.shape, 3), np.float32)
    parallel_map(lambda band: _block_means(pixels, *band, colours), bands)
    large = np.empty((height, width), np.int32)
    parallel_map(
        lambda band: _fit_cells(pixels, labels, colours, rows, columns, *band, large), bands
    )
    _link_diagonals(labels, rows, columns, large)

    # Texture leaves specks that no path joins to a centre. Their neighbours take them.
    pieces, sources = connected_regions(large)
    is_speck = np.ones(len(sources), np.bool_)
    is_speck[pieces[np.ix_(rows, columns)]] = False
    if is_speck.any():
        look_up(pieces.reshape(-1), np.where(is_speck, UNLABELLED, sources), large.reshape(-1))
        del pieces
        original = np.empty(
            fill_unlabelled(large, int(labels.max()) + 1, to_grey(pixels)), np.int32
        )
        original[large[np.ix_(rows, columns)]] = labels  # Filling has renumbered them.
        look_up(large.reshape(-1), original, large.reshape(-1))
    return large


@kernel
def _block_means(pixels: Pixels, top: int, bottom: int, colours: F32) -> None:
    height, width, channels = pixels.shape
    rows, columns, _ = colours.shape
    sums = np.empty(width * channels, np.float32)
    for i in range(top, bottom):
        first, last = i * height // rows, (i + 1) * height // rows
        sums[:] = 0
        for y in range(first, last):
            row = pixels[y].reshape(-1)
            for x in range(len(sums)):
                sums[x] += row[x]
        for j in range(columns):
            left, right = j * width // columns, (j + 1) * width // columns
            for channel in range(channels):
                total = np.float32(0)
                for x in range(left, right):
                    total += sums[np.uint64(x * channels + channel)]
                colours[i, j, channel] = total / np.float32((last - first) * (right - left))


@inline
def _cell(centres: Places, index: int, length: int) -> tuple[int, int, int, int]:
    """Cell `index` ends at that centre: the blocks at its two ends, and its span of pixels."""
    start = centres[index - 1] if index else 0
    stop = centres[index] if index < len(centres) else length
    return max(index - 1, 0), min(index, len(centres) - 1), start, stop


@inline
def _local_colour(
    labels: Labels, colours: F32, i: int, j: int, label: int
) -> tuple[np.float32, np.float32, np.float32]:
    """The label's mean over the 4×4 blocks round cell (i, j), most of which are unmixed."""
    red = green = blue = count = np.float32(0)
    for y in range(max(i - 2, 0), min(i + 2, labels.shape[0])):
        for x in range(max(j - 2, 0), min(j + 2, labels.shape[1])):
            at = np.uint64(y), np.uint64(x)
            weight, colour = np.float32(labels[at] == label), colours[at]
            red, green, blue = (
                red + weight * colour[0],
                green + weight * colour[1],
                blue + weight * colour[2],
            )
            count += weight
    return red / count, green / count, blue / count


@kernel
def _fit_cells(
    pixels: Pixels,
    labels: Labels,
    colours: F32,
    rows: Places,
    columns: Places,
    top: int,
    bottom: int,
    large: Labels,
) -> None:
    """A pixel takes the label with the most bilinear weight over (colour distance² + NOISE)²."""
    height, width, channels = pixels.shape
    noise, one = np.float32(NOISE * channels / 3), np.float32(1)
    for i in range(top, bottom + (bottom == len(rows))):
        up, down, y0, y1 = _cell(rows, i, height)
        for j in range(len(columns) + 1):
            left, right, x0, x1 = _cell(columns, j, width)
            corners = labels[up, left], labels[up, right], labels[down, left], labels[down, right]
            a, b, c, d = corners
            if (a == b) & (a == c) & (a == d):
                for y in range(y0, y1):
                    for x in range(x0, x1):
                        large[np.uint64(y), np.uint64(x)] = a
                continue
            near_a = _local_colour(labels, colours, i, j, a)
            near_b = near_a if b == a else _local_colour(labels, colours, i, j, b)
            near_c = (
                near_a if c == a else _local_colour(labels, colours, i, j, c) if c != b else near_b
            )
            near_d = near_a if d == a else near_b if d == b else near_c
            if (d != a) & (d != b) & (d != c):
                near_d = _local_colour(labels, colours, i, j, d)
            for y in range(y0, y1):
                v = np.float32(y - y0) / np.float32(y1 - y0)
                for x in range(x0, x1):
                    u = np.float32(x - x0) / np.float32(x1 - x0)
                    weights = (one - v) * (one - u), (one - v) * u, v * (one - u), v * u
                    pixel = pixels[np.uint64(y), np.uint64(x)]
                    best = a, _score(corners, weights, a, pixel, near_a, noise)
                    best = _better(best, b, _score(corners, weights, b, pixel, near_b, noise))
                    best = _better(best, c, _score(corners, weights, c, pixel, near_c, noise))
                    best = _better(best, d, _score(corners, weights, d, pixel, near_d, noise))
                    large[np.uint64(y), np.uint64(x)] = best[0]


@inline
def _score(
    corners: tuple[int, ...],
    weights: tuple[np.float32, ...],
    label: int,
    pixel: Pixels,
    colour: tuple[np.float32, ...],
    noise: np.float32,
) -> np.float32:
    weight = weights[0] * np.float32(corners[0] == label)
    weight += weights[1] * np.float32(corners[1] == label)
    weight += weights[2] * np.float32(corners[2] == label)
    weight += weights[3] * np.float32(corners[3] == label)
    distance = noise + (np.float32(pixel[0]) - colour[0]) ** 2
    if len(pixel) == 3:
        distance += (np.float32(pixel[1]) - colour[1]) ** 2 + (
            np.float32(pixel[2]) - colour[2]
        ) ** 2
    return weight / (distance * distance)


@inline
def _better(best: tuple[int, np.float32], label: int, score: np.float32) -> tuple[int, np.float32]:
    return (label if score > best[1] else best[0]), max(score, best[1])


@kernel
def _link_diagonals(labels: Labels, rows: Places, columns: Places, large: Labels) -> None:
    """Where a region hangs together by a corner, draw each block's line to that corner."""
    for i in range(len(rows) - 1):
        middle_row = (rows[i] + rows[i + 1] - 1) // 2
        for j in range(len(columns) - 1):
            for side in range(2):
                label = labels[i, j + side]
                if label != labels[i + 1, j + 1 - side]:
                    continue
                if label != labels[i, j + 1 - side] and label != labels[i + 1, j + side]:
                    middle = (columns[j] + columns[j + 1] - 1) // 2
                    _line(large, rows[i], columns[j + side], middle_row, middle + side, label)
                    other = columns[j + 1 - side]
                    _line(large, rows[i + 1], other, middle_row + 1, middle + 1 - side, label)


@inline
def _line(large: Labels, y0: int, x0: int, y1: int, x1: int, label: int) -> None:
    steps = max(abs(y1 - y0), abs(x1 - x0), 1)
    for step in range(steps + 1):
        large[y0 + (y1 - y0) * step // steps, x0 + (x1 - x0) * step // steps] = label
