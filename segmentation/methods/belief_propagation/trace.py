"""The steps that the chapter's figures play."""

import math
from typing import Any

import numpy as np

from segmentation.clustering.preview import shown_steps
from segmentation.core.arrays import F32
from segmentation.core.image import Labels, Planes
from segmentation.methods.belief_propagation.energy import energy
from segmentation.methods.belief_propagation.messages import Smoothness, chain_messages

_MAP_SIDE = 256
_TOY_COSTS = 4096
_TOY_ITERATIONS = 10


class Recorder:
    """Keeps nothing unless `wanted`. Classes keep their own order, not the result's numbering."""

    def __init__(self, wanted: bool, costs: Planes, smoothness: Smoothness) -> None:
        self._wanted, self._costs, self._smoothness = wanted, costs, smoothness
        self._stride = math.ceil(max(costs.shape[1:]) / _MAP_SIDE)
        self._steps: list[tuple[Any, ...]] = []
        self._messages: list[F32] = []
        if wanted:
            self.labels(costs.argmin(axis=0).astype(np.int32), level=0)

    def labels(self, labels: Labels, level: int) -> None:
        """A step's classes, one for each block of 2^level pixels a side."""
        if self._wanted:
            rows, columns = (np.arange(side) >> level for side in self._costs.shape[1:])
            labels = labels.take(rows, axis=0).take(columns, axis=1)
            thinned = labels[:: self._stride, :: self._stride]
            small = thinned.astype(np.min_scalar_type(len(self._costs)))
            self._steps.append((small, level, *energy(self._costs, labels, self._smoothness)))

    def messages(self, vertical: Planes) -> None:
        """On a toy field, the four messages that the coming iteration brings to each pixel."""
        toy = self._costs.size <= _TOY_COSTS and len(self._messages) < _TOY_ITERATIONS
        if self._wanted and toy:
            along_rows = (self._costs + vertical).transpose(2, 0, 1)
            left, right = np.transpose(chain_messages(along_rows, self._smoothness), (0, 3, 1, 2))
            along_columns = (self._costs.transpose(1, 2, 0) + (left + right)).transpose(0, 2, 1)
            above, below = np.swapaxes(chain_messages(along_columns, self._smoothness), 2, 3)
            self._messages.append(np.stack([left, right, above, below]))

    def trace(self) -> dict[str, Any]:
        steps = shown_steps(len(self._steps) - 1)
        columns = zip(*(self._steps[step] for step in steps), strict=True)
        names = ("classes", "level", "data_energy", "smoothness_energy")
        entries: dict[str, Any] = dict(zip(names, map(np.array, columns), strict=True))
        entries["level"] = entries["level"].astype(np.int32)
        entries |= {"steps": steps, "stride": self._stride}
        entries["smoothness"] = self._smoothness.table(len(self._costs))
        if self._messages:
            costs, messages = self._costs.transpose(1, 2, 0).copy(), np.array(self._messages)
            entries |= {"data_costs": costs, "messages": messages}
            entries["beliefs"] = costs + messages.sum(axis=1)
        return entries
