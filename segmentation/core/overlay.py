"""Lines drawn over an image, as static/js/views/painter.js draws them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import Mask
from segmentation.core.paint import Picture, boundaries

_LINE, _LINE_SHADOW = (255, 236, 110), 200
_OUTLINE, _OUTLINE_SHADOW = (255, 255, 255), 200
_DIMMED, _BEHIND_EDGES = 90, 150


def draw_boundaries(rgb: Picture, labels: NDArray[Any], width: int = 1) -> Picture:
    """In place. A light line with a dark side shows on any colour."""
    _darken(rgb, _widened(_far_side(labels), width, 1), _LINE_SHADOW)
    rgb[_widened(boundaries(labels), width, -1)] = _LINE
    return rgb


def draw_edges(rgb: Picture, edges: Mask) -> Picture:
    """Light up an edge detector's pixels and dim the rest, in place."""
    _darken(rgb, ~edges, _BEHIND_EDGES)
    rgb[edges] = _LINE
    return rgb


def draw_highlight(rgb: Picture, inside: Mask, width: int = 1) -> Picture:
    """Outline a mask and dim the rest, in place."""
    rim = _widened(boundaries(inside), width, -1) | _widened(_far_side(inside), width, 1)
    _darken(rgb, ~inside & ~rim, _DIMMED)
    _darken(rgb, ~inside & rim, _OUTLINE_SHADOW)
    rgb[inside & rim] = _OUTLINE
    return rgb


def _widened(line: Mask, width: int, direction: int) -> Mask:
    """In place: down and to the right if `direction` is 1, up and to the left if it is -1."""
    facing = line[::direction, ::direction]
    for _ in range(width - 1):
        facing[1:] |= facing[:-1]
        facing[:, 1:] |= facing[:, :-1]
    return line


def _far_side(labels: NDArray[Any]) -> Mask:
    """Where the pixel to the left or the one above has another label."""
    return boundaries(labels[::-1, ::-1])[::-1, ::-1]


def _darken(rgb: Picture, where: Mask, opacity: int) -> None:
    under_black = np.rint(np.arange(256) * (1 - opacity / 255)).astype(np.uint8)
    rgb[where] = under_black[rgb[where]]
