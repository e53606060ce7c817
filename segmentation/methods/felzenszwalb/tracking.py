"""Following regions from one frame to the next."""

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import kernel
from segmentation.core.image import Labels
from segmentation.core.overlap import Ranks, overlaps


class RegionTracker:
    """A region inherits the identity of the last frame's region that it overlaps most.

    Larger overlaps choose first, no identity goes to two regions, and none is ever given anew.
    """

    def __init__(self) -> None:
        self._ids = np.empty(0, np.int64)
        self._unused = 0

    def track(self, before: Labels, now: Labels, count: int) -> list[int]:
        ids = np.full(count, -1, np.int64)
        if before.shape == now.shape:
            old, new, areas = overlaps(before, now)
            order = np.argsort(-areas, kind="stable")
            _inherit(old[order], new[order], self._ids.copy(), ids)
        new_regions = np.flatnonzero(ids < 0)
        ids[new_regions] = self._unused + np.arange(len(new_regions))
        self._ids, self._unused = ids, self._unused + len(new_regions)
        return ids.tolist()


@kernel
def _inherit(old: Ranks, new: Ranks, offered: NDArray[np.int64], ids: NDArray[np.int64]) -> None:
    for pair in range(len(old)):
        if ids[new[pair]] < 0:
            ids[new[pair]], offered[old[pair]] = offered[old[pair]], -1
