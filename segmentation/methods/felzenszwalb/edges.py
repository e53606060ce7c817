"""An image's edges and their weights."""

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.threads import parallel_map, row_bands
from segmentation.core.arrays import F32, F64
from segmentation.core.image import Labels, Planes
from segmentation.methods.felzenszwalb.edge_sort import NO_EDGE, Keys, keys_of, number_of, weight_of
from segmentation.methods.felzenszwalb.merging import Edges

RIGHT, DOWN, DOWN_RIGHT, DOWN_LEFT = range(4)
"""Each pixel owns four edges. Edge 4·pixel + direction wins ties against higher numbers."""

EdgeWeights = F32
"""(H + 2, 4, W + 2): pixel (y, x) is at [y + 1, :, x + 1]. Edges off the image weigh infinity,
so that no loop needs a case for the border."""


def weights_shape(height: int, width: int) -> tuple[int, int, int]:
    return height + 2, 4, width + 2


def raster_steps(width: int) -> NDArray[np.uint32]:
    """By direction, how far on in raster order an edge's other end is."""
    return np.array([1, width, width + 1, width - 1], np.uint32)


@inline
def row_of_edges(y: int, direction: int, width: int) -> tuple[int, int, int, int]:
    """The column of a row's first edge, the row and column of its other end, and the count."""
    rightward = (direction == RIGHT) | (direction == DOWN_RIGHT)
    other_y, count = y + (direction != RIGHT), width - (direction != DOWN)
    return int(direction == DOWN_LEFT), other_y, int(rightward), count


def weigh_edges(planes: Planes, weights: EdgeWeights) -> None:
    """Fill `weights` with the colour distance across each edge."""
    weights[0] = weights[-2:] = np.inf
    parallel_map(lambda rows: _weigh_rows(planes, *rows, weights), row_bands(planes.shape[1:]))


@kernel
def _weigh_rows(planes: Planes, top: int, bottom: int, weights: EdgeWeights) -> None:
    _, height, width = planes.shape
    for y in range(top, bottom):
        for direction in range(4 if y + 1 < height else 1):
            row = weights[y + 1, direction]
            row[0] = row[1] = row[width] = row[width + 1] = np.inf
            first, other_y, other_first, count = row_of_edges(y, direction, width)
            _distances(planes, y, first, other_y, other_first, row[1 + first : 1 + first + count])


@kernel
def _distances(
    planes: Planes, y: int, x: int, other_y: int, other_x: int, distance: EdgeWeights
) -> None:
    """Every operand is a slice that starts at index 0, which lets the loops vectorise."""
    red, other_red = planes[0, y, x:], planes[0, other_y, other_x:]
    if len(planes) == 1:
        for i in range(len(distance)):
            distance[i] = abs(red[i] - other_red[i])
        return
    green, other_green = planes[1, y, x:], planes[1, other_y, other_x:]
    blue, other_blue = planes[2, y, x:], planes[2, other_y, other_x:]
    for i in range(len(distance)):
        r, g, b = red[i] - other_red[i], green[i] - other_green[i], blue[i] - other_blue[i]
        distance[i] = np.sqrt(r * r + g * g + b * b)


def every_edge(weights: EdgeWeights) -> Edges:
    """All the edges between pixels, in ascending order."""
    by_number = weights[1:-1, :, 1:-1].transpose(0, 2, 1)
    keys = np.sort(keys_of(by_number.reshape(-1)))
    pixels = np.arange(len(keys) // 4, dtype=np.int32).reshape(by_number.shape[:2])
    return unpack(keys[keys < NO_EDGE], pixels)


def unpack(keys: Keys, vertex_of_pixel: Labels) -> Edges:
    """Keyed pixel edges as edges between the vertices that the pixels belong to."""
    return Edges(
        *_unpack(keys, vertex_of_pixel.reshape(-1), raster_steps(vertex_of_pixel.shape[1]))
    )


@kernel
def _unpack(
    keys: Keys, vertex_of_pixel: Labels, steps: NDArray[np.uint32]
) -> tuple[NDArray[np.uint32], F64]:
    """A loop of its own: with no branch to wait for, its cache misses overlap."""
    ends, weights = np.empty((len(keys), 2), np.uint32), np.empty(len(keys), np.float64)
    for i in range(len(keys)):
        pixel, direction = number_of(keys[i]) >> 2, number_of(keys[i]) & 3
        ends[i, 0] = vertex_of_pixel[np.uint64(pixel)]
        ends[i, 1] = vertex_of_pixel[np.uint64(pixel + steps[direction])]
        weights[i] = weight_of(keys[i])
    return ends, weights
