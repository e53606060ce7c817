"""A segmentation as the reader sees it, and its picture in each view.

The views match static/js/views/painter.js, and a browser test holds them to it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import Mask
from segmentation.core.image import Labels
from segmentation.core.matte import cut_out
from segmentation.core.overlay import draw_boundaries, draw_edges
from segmentation.core.paint import Picture, distinct_picture, mean_picture

from ..images.decoded import DecodedImage
from ..run_method import Call
from .numbers import draw_numbers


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
    edges: Mask | None = None
    """An edge detector's pixels, which the boundaries view then shows."""
    line_width: int = 1
    block: float = 1
    """The side of one of the labels' own pixels, if they have been enlarged."""


def mean_view(source: ExportInput) -> Picture:
    means = mean_picture(source.image.as_pixels(), source.labels, source.count)
    return means if means.shape[2] == 3 else means.repeat(3, axis=2)


def distinct_view(source: ExportInput) -> Picture:
    return distinct_picture(
        source.labels, np.arange(source.count) if source.ids is None else source.ids
    )


def boundaries_view(source: ExportInput) -> Picture:
    rgb = source.image.rgb().copy()
    if source.edges is not None:
        return draw_edges(rgb, source.edges)
    return draw_boundaries(rgb, source.labels, source.line_width)


def numbered_view(source: ExportInput) -> Picture:
    names = [str(name) for name in (range(source.count) if source.ids is None else source.ids)]
    if source.call and source.call.method.has_background and not source.call.connected:
        names[0] = ""
    return draw_numbers(boundaries_view(source), source.labels, names)


def wipe_view(source: ExportInput) -> Picture:
    view, edge = mean_view(source), int(source.wipe * source.image.width + 0.5)
    view[:, :edge] = source.image.rgb()[:, :edge]
    return view


def cutout_view(source: ExportInput) -> Picture:
    """RGBA: the highlighted label, or else all but label 0."""
    labels, chosen = source.labels, source.highlight
    return cut_out(
        source.image.rgb(), labels != 0 if chosen is None else labels == chosen, source.block
    )


VIEWS = {
    "mean": mean_view,
    "distinct": distinct_view,
    "boundaries": boundaries_view,
    "wipe": wipe_view,
    "numbered": numbered_view,
}
