"""What a steady stream remembers, so that regions hold still where the image does.

Noise reorders edges of nearly equal weight, and one different merge repaints a whole region. So an
edge holds its old weight until the measured one is clearly different: hysteresis. Edges across the
last frame's boundaries are then made a little heavier and the others a little lighter, so that the
same regions form again. Both biases shrink with the weight, so a boundary goes with its contrast.
"""

from dataclasses import replace

import numpy as np

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.threads import parallel_map, row_bands
from segmentation.core.image import Labels, Planes
from segmentation.methods.felzenszwalb.edges import EdgeWeights, row_of_edges
from segmentation.methods.felzenszwalb.tracking import RegionTracker
from segmentation.result import Result

# A weight is renewed when the larger of held and measured exceeds RATIO × the smaller + SLACK.
RATIO, SLACK = np.float32(2), np.float32(3)
# It is also renewed when it exceeds FADED × the heaviest edge that its pixel now has: else the
# slack would leave faint old boundaries in flat areas.
FADED = np.float32(4)
# Across a boundary a weight gains BOUNDARY_SHARE of itself, up to BOUNDARY_BONUS.
BOUNDARY_SHARE, BOUNDARY_BONUS = np.float32(3), np.float32(2.5)
INSIDE_DISCOUNT = np.float32(0.07)
# The scene has been cut when more than CUT_SHARE of the pixels move by more than CUT_DISTANCE.
CUT_SHARE, CUT_DISTANCE = 0.25, 12


class FrameHistory:
    def __init__(self) -> None:
        self._setup: object = None
        self._thumbnail: Planes = np.empty((0, 0, 0), np.float32)
        self._held: EdgeWeights = np.empty((0, 0, 0), np.float32)
        self._labels: Labels = np.empty((0, 0), np.int32)
        self._tracker = RegionTracker()

    @property
    def nbytes(self) -> int:
        return self._thumbnail.nbytes + self._held.nbytes + self._labels.nbytes

    def steady_weights(self, planes: Planes, weights: EdgeWeights, settings: object) -> None:
        """Steady a frame's `weights` in place; after a cut or a change of settings, leave them."""
        stride = max(round(planes[0].size ** 0.5 / 60), 1)
        thumbnail, labels = planes[:, ::stride, ::stride].copy(), self._labels
        setup = settings, planes.shape
        if (
            setup == self._setup
            and labels.shape == planes.shape[1:]
            and not _is_scene_cut(self._thumbnail, thumbnail)
        ):
            bands = row_bands(labels.shape)
            parallel_map(lambda rows: _steady_rows(weights, self._held, labels, *rows), bands)
        else:
            self._setup, self._held = setup, weights.copy()
        self._thumbnail = thumbnail

    def identify(self, result: Result) -> Result:
        ids = self._tracker.track(self._labels, result.labels, result.count)
        self._labels = result.labels.copy()
        return replace(result, details={"ids": ids}, per_label=("ids",))


def _is_scene_cut(before: Planes, now: Planes) -> bool:
    moved = ((now - before) ** 2).sum(axis=0) > CUT_DISTANCE**2
    return moved.mean() > CUT_SHARE


@inline
def hysteresis(held: np.float32, measured: np.float32, heaviest: np.float32) -> np.float32:
    differs = max(held, measured) > RATIO * min(held, measured) + SLACK
    return measured if differs | (held > FADED * heaviest) else held


@inline
def bias(weight: np.float32, on_boundary: bool) -> np.float32:
    if on_boundary:
        return weight + min(BOUNDARY_SHARE * weight, BOUNDARY_BONUS)
    return weight - INSIDE_DISCOUNT * weight


@kernel
def _steady_rows(
    weights: EdgeWeights, held: EdgeWeights, labels: Labels, top: int, bottom: int
) -> None:
    height, width = labels.shape
    heaviest = np.empty(width, np.float32)
    for y in range(top, bottom):
        row = weights[y + 1]
        for x in range(width):
            heaviest[x] = max(row[0, x + 1], row[1, x + 1], row[2, x + 1], row[3, x + 1])
        for direction in range(4 if y + 1 < height else 1):
            first, other_y, other_first, count = row_of_edges(y, direction, width)
            now, kept = weights[y + 1, direction, 1 + first :], held[y + 1, direction, 1 + first :]
            label, other_label = labels[y, first:], labels[other_y, other_first:]
            local = heaviest[first:]
            for x in range(count):
                weight = kept[x] = hysteresis(kept[x], now[x], local[x])
                now[x] = bias(weight, label[x] != other_label[x])
