"""What the caller's box and strokes settle."""

import math

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import Mask
from segmentation.spec.box import Bounds, check_box_inside
from segmentation.spec.errors import InputError
from segmentation.spec.strokes import Marks, paint

UNKNOWN, OBJECT, BACKGROUND = 0, 1, 2

Trimap = NDArray[np.uint8]
"""(H, W): `UNKNOWN`, `OBJECT` or `BACKGROUND`."""

_MARGIN = 0.15  # Of the box's side. Distant background says little about what is in the box.


class Constraints:
    """Outside the box is background, and strokes overrule that."""

    def __init__(self, shape: tuple[int, ...], box: Bounds | None, strokes: Marks | None) -> None:
        top, left, bottom, right = box = box or (0, 0, shape[0], shape[1])
        check_box_inside("box", box, shape)
        margin = math.ceil(_MARGIN * math.sqrt((bottom - top) * (right - left)))
        self.window = np.s_[
            max(top - margin, 0) : bottom + margin, max(left - margin, 0) : right + margin
        ]
        """The box and its surroundings. Nothing else is looked at."""
        self.trimap = np.full(shape, BACKGROUND, np.uint8)
        self.trimap[top:bottom, left:right] = UNKNOWN
        self._outside = self.trimap[self.window] == BACKGROUND
        self._stroked = np.empty(0, np.intp)
        if strokes is not None and len(strokes):
            painted = paint("strokes", strokes, shape)
            if (highest := painted.max()) > BACKGROUND:
                wanted = "label 1 (object) or 2 (background)"
                raise InputError(f"strokes must have {wanted}; got {highest}")
            stroked = painted != 0
            self.trimap[stroked] = painted[stroked]
            self._stroked = np.flatnonzero(stroked[self.window])

    def at(self, step: int) -> Trimap:
        """The window's trimap at every `step`-th row and column. No stroke falls between them."""
        fine = self.trimap[self.window]
        trimap = fine[::step, ::step].copy()
        rows, columns = np.divmod(self._stroked, fine.shape[1])
        trimap[rows // step, columns // step] = fine[rows, columns]
        return trimap

    def outside(self, step: int) -> Mask:
        """On the same grid, what the box leaves out or, if that is nothing, the border."""
        outside = self._outside[::step, ::step].copy()
        if not outside.any():
            outside[[0, -1]] = outside[:, [0, -1]] = True
        return outside
