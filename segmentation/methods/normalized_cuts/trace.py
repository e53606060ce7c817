"""What the figures need to replay the cuts."""

from typing import Any

import numpy as np

from segmentation.core.image import Labels
from segmentation.methods.normalized_cuts.partition import Cut

_CURVE_POINTS = 128
_TRACED_VECTORS = 16


def describe_cuts(cuts: list[Cut], groups: Labels) -> dict[str, Any]:
    """Side A keeps its group's number, so each cut's `parent` lets a figure undo it."""
    group_of = np.zeros(groups.size, np.int32)
    vectors = np.zeros((min(len(cuts), _TRACED_VECTORS), groups.size), np.uint8)
    described = []
    for number, cut in enumerate(cuts, 1):
        y, (a, b) = cut.y, cut.sides()
        if number <= _TRACED_VECTORS:
            vectors[number - 1, cut.members] = np.rint(np.interp(y, (y.min(), y.max()), (1, 255)))
        shown = np.union1d(np.linspace(0, len(y) - 2, _CURVE_POINTS).astype(int), len(a) - 1)
        described.append(
            {
                "parent": int(group_of[cut.members[0]]),
                "sizes": [len(a), len(b)],
                "eigenvalue": float(cut.spectrum.values[0]),
                "ncut": cut.ncut,
                "threshold": float(y[a].max()),
                "range": [float(y.min()), float(y.max())],
                "curve_thresholds": y[cut.order[shown]].tolist(),
                "curve_ncuts": cut.ncuts[shown].tolist(),
            }
        )
        group_of[cut.members[b]] = number
    return {"cuts": described, "vectors": vectors.reshape(-1, *groups.shape), "groups": groups}
