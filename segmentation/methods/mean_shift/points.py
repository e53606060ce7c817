"""Mean shift among loose points: an image's colours alone, or a figure's dots."""

import itertools

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segmentation.clustering.cloud import ITERATIONS
from segmentation.clustering.distinct import distinct_colours
from segmentation.compiler.jit import kernel
from segmentation.compiler.simd import WIDTH, broadcast_f32, horizontal_sum, load_f32, select
from segmentation.core.arrays import F32, F64
from segmentation.core.image import Pixels
from segmentation.core.union_find import Indices
from segmentation.methods.mean_shift.mode_seeking import paths_from
from segmentation.methods.mean_shift.profiles import (
    KERNEL,
    POSITIVE,
    REACH,
    checked_places,
    gaussian_weight,
)
from segmentation.methods.mean_shift.spaces import coordinates
from segmentation.spec.clock import Stopwatch
from segmentation.spec.errors import InputError

MOST_COLOURS = 2**14


class BallWindow:
    """A ball among (N, 3) points, each of which stands for `counts` equal ones."""

    def __init__(self, points: F64, counts: ArrayLike, radius: float, kernel: str) -> None:
        # Sorted along the first axis, a ball's points lie in one run. Padding has a count of zero.
        order = np.argsort(points[:, 0], kind="stable")
        self._columns = np.zeros((4, len(points) + WIDTH), np.float32)
        self._columns[:, : len(points)] = np.column_stack([points, counts])[order].T
        self._settings = float(radius), REACH[kernel], kernel == "gaussian"
        self._firsts = points[order, 0]
        self.radii = np.full(3, float(radius))
        self.size = max(len(points) // 4, 1)

    def means(self, places: F64, chosen: Indices) -> F64:
        radius, reach, _ = self._settings
        means = places[chosen]
        runs = np.searchsorted(self._firsts, means[:, :1] + [-reach * radius, reach * radius])
        _replace_by_means(self._columns, means, runs, *self._settings)
        return means


def pooled_colours(pixels: Pixels, space: str) -> tuple[F64, F64, Indices, int]:
    """The distinct colours as (N, 3), their counts, each pixel's index among them, and 0.

    If they are too many: the means of the finest cubic cells that leave few enough, and the side.
    """
    distinct, counts, index = distinct_colours(pixels)
    to_three = (0, 0), (0, 3 - pixels.shape[2])
    colours = np.pad(coordinates(distinct, space)[0].astype(np.float64), to_three)
    if len(colours) <= MOST_COLOURS:
        return colours, counts, index, 0
    levels = (colours - colours.min(axis=0)).T.astype(np.int32)
    for side in itertools.count(2):
        cells = np.ravel_multi_index(tuple(levels // side), levels.max(axis=1) // side + 1)
        used = np.zeros(cells.max() + 1, np.bool_)
        used[cells] = True
        if np.count_nonzero(used) <= MOST_COLOURS:
            break
    cell_of = (np.cumsum(used, dtype=np.uint32) - 1)[cells]
    sums = np.stack([np.bincount(cell_of, channel * counts) for channel in colours.T], axis=1)
    pooled = np.bincount(cell_of, counts).astype(np.float64)
    return sums / pooled[:, None], pooled, cell_of[index], side


def climb_points(
    points: ArrayLike,
    starts: ArrayLike,
    radius: float,
    kernel: str = "flat",
    tolerance: float = 1e-3,
    max_iterations: int = 1000,
) -> list[F64]:
    """The path from each of (M, n) starts to its mode among (N, n) points, for n up to 3."""
    cloud, origins = checked_places(points, "starts", starts)
    if cloud.shape[1] > 3:
        raise InputError(f"points must have 1 to 3 coordinates; got {cloud.shape[1]}")
    radius, tolerance = POSITIVE.check("radius", radius), POSITIVE.check("tolerance", tolerance)
    kernel = KERNEL.check("kernel", kernel)
    max_iterations = ITERATIONS.check("max_iterations", max_iterations)

    # The window sums in float32, so it works about the points' own centre.
    n, centre = cloud.shape[1], cloud.mean(axis=0)
    cloud, places = (np.pad(array - centre, ((0, 0), (0, 3 - n))) for array in (cloud, origins))
    window = BallWindow(cloud, np.ones(len(cloud)), radius, kernel)
    paths = paths_from(places, window, tolerance, max_iterations, Stopwatch())
    return [path[:, :n] + centre for path in paths]


@kernel
def _replace_by_means(
    columns: F32,
    places: F64,
    runs: NDArray[np.int64],
    radius: float,
    reach: float,
    gaussian: bool,
) -> None:
    """Sums offsets from the window's centre, which stay small where the colours' sum would not."""
    stride = columns.shape[1]
    zero = broadcast_f32(0)
    for i in range(len(places)):
        x, y, z = places[i, 0], places[i, 1], places[i, 2]
        sum_g = sum_x = sum_y = sum_z = zero
        for at in range(runs[i, 0], runs[i, 1], WIDTH):
            dx, dy = load_f32(columns, at) - x, load_f32(columns, at + stride) - y
            dz, g = load_f32(columns, at + 2 * stride) - z, load_f32(columns, at + 3 * stride)
            squares = dx * dx + dy * dy + dz * dz
            if gaussian:
                g = g * gaussian_weight(squares * radius**-2)
            g = select(squares < (reach * radius) ** 2, g, 0)
            sum_g += g
            sum_x += g * dx
            sum_y += g * dy
            sum_z += g * dz
        weight = np.float64(horizontal_sum(sum_g))
        if weight > 0:
            places[i, 0] += horizontal_sum(sum_x) / weight
            places[i, 1] += horizontal_sum(sum_y) / weight
            places[i, 2] += horizontal_sum(sum_z) / weight
