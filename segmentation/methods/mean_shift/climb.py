"""The iteration x ← x + m(x), for any kind of window."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import kernel
from segmentation.compiler.threads import parallel_map, spans
from segmentation.core.union_find import Indices, find
from segmentation.methods.mean_shift.profiles import Floats
from segmentation.spec.clock import Stopwatch

# Points weighed in one piece of a thread's work, and pieces between two looks at the clock.
_PIECE_WORK = 2**21
_PIECES_A_BATCH = 32
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio


class Window(Protocol):
    radii: Floats
    """The radius along each coordinate."""
    size: int
    """Roughly how many points one window weighs."""

    def means(self, places: Floats, chosen: Indices) -> Floats:
        """Σ gᵢxᵢ / Σ gᵢ around each chosen row of `places`; an empty window stays where it is."""


class Climb:
    """Climbers, one to a row of `places`, which is moved in place.

    Where a climber goes next depends only on where it is. So one that steps exactly onto a trail
    will end where the trail's owner ends, and with `share_trails` follows it at no further cost:
    under the flat kernel, that halves the work. A joint window can also go round a loop for ever,
    so a climber that steps onto its own trail stops.
    """

    def __init__(
        self, window: Window, places: Floats, tolerance: float, share_trails: bool = True
    ) -> None:
        self.places = places
        self.moving = np.arange(len(places), dtype=np.uint32)
        self.windows = 0
        """How many means have been taken."""
        self._window, self._share_trails = window, share_trails
        self._scales = 1 / (tolerance * window.radii)
        self._leader = self.moving.copy()
        self._trails = np.zeros((2 ** max(len(places).bit_length(), 10), 2), np.uint64)

    def rounds(self, most: int, watch: Stopwatch) -> Iterator[int]:
        """Yield after each round of steps. A deadline thus leaves the picture evenly done."""
        batch = _PIECES_A_BATCH * self._piece()
        for number in range(1, most + 1):
            if len(self.moving) == 0 or watch.expired():
                return
            batches = [self.moving[start:stop] for start, stop in spans(len(self.moving), batch)]
            going_on = [rows if watch.expired() else self._step(rows) for rows in batches]
            self.moving = np.concatenate(going_on)
            yield number

    def leaders(self) -> Indices:
        """For each climber, the row of `places` that says where it has got to."""
        return _leaders(self._leader)

    def _piece(self) -> int:
        return max(_PIECE_WORK // self._window.size, 1)

    def _step(self, rows: Indices) -> Indices:
        pieces = [rows[start:stop] for start, stop in spans(len(rows), self._piece())]
        self.windows += len(rows)
        moved = parallel_map(self._shift, pieces)
        rows, footprints = (np.concatenate(parts) for parts in zip(*moved, strict=True))
        return rows[: _meet(rows, footprints, self._trails, self._leader, self._share_trails)]

    def _shift(self, rows: Indices) -> tuple[Indices, NDArray[np.uint64]]:
        means = self._window.means(self.places, rows)
        return _move(self.places, rows, means, means.view(np.uint64), self._scales)


def paths_from(
    starts: Floats, window: Window, tolerance: float, max_iterations: int, watch: Stopwatch
) -> list[Floats]:
    """Every place on the way from each start."""
    climb = Climb(window, starts.copy(), tolerance, share_trails=False)
    rows, places = [climb.moving], [starts]
    for _ in climb.rounds(max_iterations, watch):
        places.append(climb.places[rows[-1]])
        rows.append(climb.moving)
    owners = np.concatenate([rows[0], *rows[:-1]])
    in_order = np.concatenate(places)[np.argsort(owners, kind="stable")]
    return np.split(in_order, np.cumsum(np.bincount(owners))[:-1])


@kernel
def _move(
    places: Floats, rows: Indices, means: Floats, bits: NDArray[np.uint64], scales: Floats
) -> tuple[Indices, NDArray[np.uint64]]:
    """Take the step. Returns the rows that moved far enough to go on, and their places' hashes."""
    going_on, footprints = np.empty(len(rows), np.uint32), np.empty(len(rows), np.uint64)
    count = 0
    for i in range(len(rows)):
        shift, footprint = 0.0, _MIXER
        for axis in range(len(scales)):
            shift += ((means[i, axis] - places[rows[i], axis]) * scales[axis]) ** 2
            places[rows[i], axis] = means[i, axis]
            footprint ^= bits[i, axis]
            footprint = (footprint ^ footprint >> np.uint64(32)) * _MIXER
        going_on[count], footprints[count] = rows[i], footprint
        count += shift >= 1
    return going_on[:count], footprints[:count]


@kernel
def _meet(
    rows: Indices,
    footprints: NDArray[np.uint64],
    trails: NDArray[np.uint64],
    leader: Indices,
    share_trails: bool,
) -> int:
    """Move the rows that are on new ground to the front, and count them.

    `trails` is a hash table of (footprint, owner). It forgets on a collision, costing only time.
    """
    count = 0
    for i in range(len(rows)):
        footprint = footprints[i] if share_trails else footprints[i] ^ rows[i] * _MIXER
        slot = footprint >> np.uint64(32) & np.uint64(len(trails) - 1)
        if trails[slot, 0] == footprint:
            leader[rows[i]] = find(leader, np.uint32(trails[slot, 1]))
        else:
            trails[slot, 0], trails[slot, 1] = footprint, rows[i]
            rows[count] = rows[i]
            count += 1
    return count


@kernel
def _leaders(leader: Indices) -> Indices:
    for row in range(len(leader)):
        find(leader, row)
    return leader
