"""Lines drawn over an image, as static/js/views/painter.js draws them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import Mask
from segmentation.core.paint import Picture, boundaries

_LINE, _LINE_SHADOW = (255, 236, 110), 130
_OUTLINE, _OUTLINE_SHADOW = (255, 255, 255), 200
_DIMMED = 90


def draw_boundaries(rgb: Picture, labels: NDArray[Any]) -> Picture:
    """In place. A light line with a dark side shows on any colour."""
    _darken(rgb, _far_side(labels), _LINE_SHADOW)
    rgb[boundaries(labels)] = _LINE
    return rgb


def draw_highlight(rgb: Picture, inside: Mask) -> Picture:
    """Outline a mask and dim the rest, in place."""
    rim = boundaries(inside) | _far_side(inside)
    _darken(rgb, ~inside & ~rim, _DIMMED)
    _darken(rgb, ~inside & rim, _OUTLINE_SHADOW)
    rgb[inside & rim] = _OUTLINE
    return rgb


def _far_side(labels: NDArray[Any]) -> Mask:
    """Where the pixel to the left or the one above has another label."""
    return boundaries(labels[::-1, ::-1])[::-1, ::-1]


def _darken(rgb: Picture, where: Mask, opacity: int) -> None:
    under_black = np.rint(np.arange(256) * (1 - opacity / 255)).astype(np.uint8)
    rgb[where] = under_black[rgb[where]]
