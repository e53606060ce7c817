"""A segmentation as the reader sees it, and its picture in each view.

The views match static/js/views/painter.js, and a browser test holds them to it.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentation.core.image import Labels, as_pixels
from segmentation.core.paint import boundaries, distinct_picture, mean_picture

from ..images.decoded import DecodedImage
from ..run_method import Call

Rgb = NDArray[np.uint8]

_LINE, _LINE_SHADOW = (255, 236, 110), 130
_OUTLINE, _OUTLINE_SHADOW = (255, 255, 255), 200
_DIMMED = 90


@dataclass(frozen=True, eq=False)
class ExportInput:
    image: DecodedImage
    labels: Labels
    count: int
    call: Call | None = None
    """None unless the call is known to give these labels."""
    ids: NDArray[np.int64] | None = None
    """Each label's identity in a steady stream, which picks its distinct colour."""
    wipe: float = 0.5
    """The share of the width, from the left, in which the wipe shows the picture."""
    highlight: int | None = None


def mean_view(source: ExportInput) -> Rgb:
    means = mean_picture(as_pixels(source.image.pixels), source.labels, source.count)
    return means if means.shape[2] == 3 else means.repeat(3, axis=2)


def distinct_view(source: ExportInput) -> Rgb:
    return distinct_picture(
        source.labels, np.arange(source.count) if source.ids is None else source.ids
    )


def boundaries_view(source: ExportInput) -> Rgb:
    view = source.image.rgb().copy()
    _darken(view, _far_side(source.labels), _LINE_SHADOW)
    view[boundaries(source.labels)] = _LINE
    return view


def wipe_view(source: ExportInput) -> Rgb:
    view, edge = mean_view(source), int(source.wipe * source.image.width + 0.5)
    view[:, :edge] = source.image.rgb()[:, :edge]
    return view


def highlighted(view: Rgb, source: ExportInput) -> Rgb:
    """Outline the highlighted label and dim the rest, in place."""
    if source.highlight is not None:
        inside = source.labels == source.highlight
        rim = boundaries(inside) | _far_side(inside)
        _darken(view, ~inside & ~rim, _DIMMED)
        _darken(view, ~inside & rim, _OUTLINE_SHADOW)
        view[inside & rim] = _OUTLINE
    return view


def _far_side(labels: NDArray[Any]) -> NDArray[np.bool_]:
    """Where the pixel to the left or the one above has another label."""
    return boundaries(labels[::-1, ::-1])[::-1, ::-1]


def _darken(view: Rgb, where: NDArray[np.bool_], opacity: int) -> None:
    under_black = np.rint(np.arange(256) * (1 - opacity / 255)).astype(np.uint8)
    view[where] = under_black[view[where]]
