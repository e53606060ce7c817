"""Comaniciu and Meer's joint window: a disc in the image times a ball of colours."""

import math
from typing import Any

import numpy as np

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.simd import WIDTH, broadcast_f32, horizontal_sum, load_f32, select
from segmentation.core.arrays import F32, F64
from segmentation.core.image import Pixels
from segmentation.core.union_find import Indices
from segmentation.methods.mean_shift.profiles import REACH, gaussian_weight

_LANE_NUMBERS = np.arange(WIDTH, dtype=np.float32)
_NO_COLOUR = 1e4  # Beyond the reach of any range radius.


class JointWindow:
    """Places are (row, column, red, green, blue)."""

    def __init__(
        self, pixels: Pixels, spatial_radius: float, range_radius: float, kernel: str
    ) -> None:
        # A row's three channels lie side by side, each padded so that eight lanes can overhang.
        height, width, channels = pixels.shape
        self._rows = np.zeros((height, 3, width + WIDTH), np.float32)
        self._rows[:, :channels, :width] = pixels.transpose(0, 2, 1)
        self._rows[..., width:] = _NO_COLOUR
        self._settings = (
            float(spatial_radius),
            float(range_radius),
            REACH[kernel],
            kernel == "gaussian",
        )
        self.radii = np.array([spatial_radius] * 2 + [range_radius] * 3, np.float64)
        self.size = math.ceil(2 * REACH[kernel] * max(spatial_radius, WIDTH)) ** 2

    def starts(self) -> F64:
        """Every pixel's own place, in raster order."""
        return _own_places(self._rows)

    def means(self, places: F64, chosen: Indices) -> F64:
        return _means(self._rows, places, chosen, *self._settings)


@kernel
def _own_places(rows: F32) -> F64:
    height, width = len(rows), rows.shape[2] - WIDTH
    places = np.empty((height * width, 5))
    for y in range(height):
        for x in range(width):
            places[y * width + x, 0], places[y * width + x, 1] = y, x
            for channel in range(3):
                places[y * width + x, 2 + channel] = rows[y, channel, x]
    return places


@kernel
def _means(
    rows: F32,
    places: F64,
    chosen: Indices,
    r_s: float,
    r_r: float,
    reach: float,
    gaussian: bool,
) -> F64:
    means = np.empty((len(chosen), 5))
    for i in range(len(chosen)):
        p = chosen[i]
        place = places[p, 0], places[p, 1], places[p, 2], places[p, 3], places[p, 4]
        if gaussian:  # A constant argument gives each kernel an inner loop of its own.
            mean = _mean(rows, place, r_s, r_r, reach, True)
        else:
            mean = _mean(rows, place, r_s, r_r, reach, False)
        means[i, 0], means[i, 1], means[i, 2], means[i, 3], means[i, 4] = mean
    return means


@inline
def _mean(rows: F32, place: Any, r_s: float, r_r: float, reach: float, gaussian: bool) -> Any:
    """The window is read in strips eight pixels wide, top to bottom, with every sum in a register.

    Under the flat kernel, the sums over an 8-bit image are whole numbers, and so exact.
    """
    y, x, red, green, blue = place
    height, _, stride = rows.shape
    extent = reach * r_s
    top, bottom = max(math.floor(y - extent) + 1, 0), min(math.ceil(y + extent), height)
    left, right = max(math.floor(x - extent) + 1, 0), min(math.ceil(x + extent), stride - WIDTH)

    zero = broadcast_f32(0)
    sum_g = sum_up = sum_across = sum_red = sum_green = sum_blue = zero
    across = load_f32(_LANE_NUMBERS, 0)
    for column in range(left, right, WIDTH):
        dx, dy = across - (x - left), zero + (top - y)
        strip_g = zero
        at = 3 * stride * top + column
        while at < 3 * stride * bottom:  # A counted loop is unrolled, and runs out of registers.
            reds, greens = load_f32(rows, at), load_f32(rows, at + stride)
            blues = load_f32(rows, at + 2 * stride)
            d_red, d_green, d_blue = reds - red, greens - green, blues - blue
            in_colour = d_red * d_red + d_green * d_green + d_blue * d_blue
            in_space = dy * dy + dx * dx
            g = gaussian_weight(in_space * r_s**-2 + in_colour * r_r**-2) if gaussian else zero + 1
            g = select(in_space < extent**2, select(in_colour < (reach * r_r) ** 2, g, 0), 0)
            strip_g += g
            sum_up += strip_g  # Counts each weight once for every row from its own to the bottom.
            sum_red += g * reds
            sum_green += g * greens
            sum_blue += g * blues
            dy += 1
            at += 3 * stride
        sum_g += strip_g
        sum_across += strip_g * across
        across += WIDTH

    weight = np.float64(horizontal_sum(sum_g))
    if weight == 0:
        return place
    return (
        bottom - horizontal_sum(sum_up) / weight,
        left + horizontal_sum(sum_across) / weight,
        horizontal_sum(sum_red) / weight,
        horizontal_sum(sum_green) / weight,
        horizontal_sum(sum_blue) / weight,
    )
