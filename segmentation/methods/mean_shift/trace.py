"""What the figures need of a run: some pixels' paths, and the image as it flattens."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentation.clustering.preview import shown_steps
from segmentation.core.arrays import F64
from segmentation.core.union_find import Indices
from segmentation.methods.mean_shift.mode_seeking import ModeSearch
from segmentation.spec.points import Point

_GRID_PIXELS = 1200
_FRAME_PIXELS = 240 * 160
_FRAME_ROUNDS = (0, 1, 2, 3, 5, 8, 13, 21)


def _stride(shape: tuple[int, ...], most: int) -> int:
    """The least n for which every n-th row and column make at most `most` pixels."""
    stride = math.ceil(math.sqrt(math.prod(shape) / most))
    while math.prod(math.ceil(side / stride) for side in shape) > most:
        stride += 1
    return stride


class Recorder:
    """Watches a search in which the pixel (y, x) is the point `place_of[y, x]`."""

    def __init__(self, search: ModeSearch, place_of: Indices, channels: int, space: str) -> None:
        self._search, self._place_of, self._channels = search, place_of, channels
        self._frame_type = np.int16 if space == "lab" else np.uint8
        self._stride = _stride(place_of.shape, _FRAME_PIXELS)
        self._frames: dict[int, NDArray[np.integer]] = {}
        self._entries: dict[str, Any] = {"climbers": [], "frame_stride": self._stride}
        self.record(0)

    def follow(self, pixels: list[Point] | None, walk: Callable[[F64], list[F64]]) -> None:
        """Before the search: record the whole paths of these pixels, or of a grid."""
        if pixels is None:
            stride = _stride(self._place_of.shape, _GRID_PIXELS)
            grid = np.indices(self._place_of.shape)[:, ::stride, ::stride]
            chosen = grid.reshape(2, -1).T
        else:
            chosen = np.array(pixels)
        paths = walk(self._search.places[self._place_of[tuple(chosen.T)]])
        shown = [path[shown_steps(len(path) - 1)] for path in paths]
        columns = self._search.places.shape[1] - 3 + self._channels
        self._entries |= {
            "pixels": chosen.astype(np.int32),
            "paths": np.concatenate(shown)[:, :columns].astype(np.float32),
            "path_starts": np.cumsum([0, *map(len, shown)], dtype=np.int32),
            "path_steps": np.array([len(path) - 1 for path in paths], np.int32),
        }

    def record(self, number: int) -> None:
        self._entries["climbers"].append(len(self._search.moving))
        if number in _FRAME_ROUNDS:
            self._frames[number] = self._frame()

    def finish(self, rounds: int) -> dict[str, Any]:
        frames = self._frames | {rounds: self._frame()}
        return self._entries | {"frames": np.stack([*frames.values()]), "frame_rounds": [*frames]}

    def _frame(self) -> NDArray[np.integer]:
        rows = self._search.leaders()[self._place_of[:: self._stride, :: self._stride]]
        return np.rint(self._search.places[rows, -3:][..., : self._channels]).astype(
            self._frame_type
        )
