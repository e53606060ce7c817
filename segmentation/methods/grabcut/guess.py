"""The first guess at the object, from which the colour models start."""

import math

import numpy as np

from segmentation.compiler.jit import kernel
from segmentation.core.arrays import F32, F64, Mask
from segmentation.core.image import Pixels
from segmentation.core.labels import connected_regions
from segmentation.methods.grabcut.constraints import BACKGROUND, OBJECT, UNKNOWN, Trimap

_SHARE_OF_BOX = 0.65  # With less, an object that fills its box loses its rim to the background.
_SHARE_OF_IMAGE = 0.3
_STEP_COST = 5.0  # What a step costs besides its change of colour.
_NOISE = 15.0  # Ignoring changes this small lets one background dot claim a whole, grainy thing.
_STROKE_REACH = 0.75  # A stroke claims a pixel at up to this times the other side's distance.


def first_guess(pixels: Pixels, trimap: Trimap, outside: Mask, has_box: bool) -> Mask:
    """What is far from the outside, except that each stroke claims what is near it.

    With no box, strokes on the object say which one is meant, so distance alone claims nothing.
    """
    unknown, marked = trimap == UNKNOWN, trimap == OBJECT
    to_outside, to_object = geodesic_distance(pixels, outside), geodesic_distance(pixels, marked)
    to_background = geodesic_distance(pixels, (trimap == BACKGROUND) & ~outside, _NOISE)
    guess = to_object < _STROKE_REACH * np.minimum(to_outside, to_background)
    if unknown.any() and (has_box or not marked.any()):
        share = _SHARE_OF_BOX if has_box else _SHARE_OF_IMAGE
        is_far = to_outside > np.quantile(to_outside[unknown], 1 - share)
        guess |= is_far & (to_background >= _STROKE_REACH * np.minimum(to_outside, to_object))
    return guess & unknown | marked


def geodesic_distance(pixels: Pixels, sources: Mask, ignored: float = 0.0) -> F64:
    """The least sum of colour changes along a path from any source, among paths with few turns."""
    distance = np.where(sources, 0, np.inf)
    colours = pixels.astype(np.float32)
    for way in (1, -1, 1, -1) if sources.any() else ():
        _sweep(colours, distance, way, ignored)
    return distance


def joined_to(labels: Mask, marked: Mask) -> Mask:
    """The connected regions of `labels` that hold a marked pixel."""
    regions, sources = connected_regions(labels.astype(np.int32))
    kept = np.zeros(len(sources), np.bool_)
    kept[regions[marked]] = True
    return kept[regions]


@kernel
def _sweep(colours: F32, distance: F64, way: int, ignored: float) -> None:
    """Follow the paths that run in raster order, or against it if `way` is −1."""
    height, width, channels = colours.shape
    for row in range(height):
        y = row if way > 0 else height - 1 - row
        for column in range(width):
            x = column if way > 0 else width - 1 - column
            least = distance[y, x]
            for v, u in ((y - way, x - 1), (y - way, x), (y - way, x + 1), (y, x - way)):
                if 0 <= v < height and 0 <= u < width and distance[v, u] + _STEP_COST < least:
                    squares = np.float32(0)
                    for channel in range(channels):
                        squares += (colours[y, x, channel] - colours[v, u, channel]) ** 2
                    change = max(math.sqrt(squares) - ignored, 0)
                    least = min(least, distance[v, u] + _STEP_COST + change)
            distance[y, x] = least
