"""Carrying a cut to a grid twice as fine, where only a band around the boundary is cut again."""

import numpy as np

from segmentation.core.arrays import Mask
from segmentation.core.image import Pixels
from segmentation.methods.grabcut.colour_models import ColourModels
from segmentation.methods.grabcut.constraints import OBJECT, UNKNOWN, Trimap
from segmentation.methods.grabcut.graph import GraphCut

_BAND = 2
_ROUNDS = 3


def doubled(labels: Mask, trimap: Trimap) -> Mask:
    """The labels on the next finer grid, which is the trimap's, and true to it."""
    height, width = trimap.shape
    wide = (labels.view(np.uint8) * np.uint16(0x0101)).view(np.bool_)  # Each byte twice.
    return wide.repeat(2, axis=0)[:height, :width] & (trimap == UNKNOWN) | (trimap == OBJECT)


def refine(
    pixels: Pixels, labels: Mask, trimap: Trimap, models: ColourModels, gamma: float, beta: float
) -> Mask:
    """Cut near the boundary. Where that moves it to the band's edge, cut again around there."""
    unknown = trimap == UNKNOWN
    band = _dilated(labels, _BAND) & _dilated(~labels, _BAND)
    for _ in range(_ROUNDS):
        free = band & unknown
        if not free.any():
            break
        cut = GraphCut(pixels, labels, free, gamma, beta)
        before, labels = labels, cut.solve(models.log_odds(cut.colours))
        band = _dilated((labels != before) & _dilated(~band, 1), 2 * _BAND)
    return labels


def _dilated(mask: Mask, radius: int) -> Mask:
    """True within `radius` rows and columns of the mask."""
    for axis in (0, 1):
        source, mask = mask.swapaxes(0, axis), mask.copy()
        grown = mask.swapaxes(0, axis)
        for shift in range(1, radius + 1):
            grown[shift:] |= source[:-shift]
            grown[:-shift] |= source[shift:]
    return mask
