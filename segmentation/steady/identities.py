"""Identities that follow regions from one frame to the next."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import kernel
from segmentation.core.image import Labels
from segmentation.core.overlap import Ranks, overlaps

Ids = NDArray[np.int64]


class Identities:
    """A region inherits the identity of the last frame's region that it shares most pixels with.

    Larger shares choose first, no identity goes to two regions, and a lost one is never reused.
    """

    def __init__(self) -> None:
        self.ids: Ids = np.empty(0, np.int64)
        self._unused = 0

    def follow(self, before: Labels | None, now: Labels, count: int) -> None:
        """By overlap. With no `before` of the same size, every region is new."""
        if before is None or before.shape != now.shape:
            self.hand_on(*np.empty((3, 0), np.intp), count=count)
        else:
            self.hand_on(*overlaps(before, now), count=count)

    def hand_on(self, old: NDArray[Any], new: NDArray[Any], shared: Ranks, *, count: int) -> None:
        """Region `new[i]` has `shared[i]` pixels of the last frame's region `old[i]`."""
        order = np.argsort(-shared, kind="stable")
        ids = inherit(old[order].astype(np.intp), new[order].astype(np.intp), self.ids, count)
        born = np.flatnonzero(ids < 0)
        ids[born] = self._unused + np.arange(len(born))
        self.ids, self._unused = ids, self._unused + len(born)


@kernel
def inherit(old: Ranks, new: Ranks, old_ids: Ids, count: int) -> Ids:
    """Match greedily, in the order given. A region left over gets -1."""
    offered, ids = old_ids.copy(), np.full(count, -1, np.int64)
    for pair in range(len(old)):
        if ids[new[pair]] < 0:
            ids[new[pair]], offered[old[pair]] = offered[old[pair]], -1
    return ids
