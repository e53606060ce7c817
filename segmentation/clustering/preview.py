"""What the clustering methods' traces share: a few of the pixels, at a few of the steps."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentation.clustering.cloud import Cloud
from segmentation.core.image import Pixels, as_pixels
from segmentation.core.regions import areas_and_means

_MOST_PIXELS = 12_000
_MOST_STEPS = 40


class Preview:
    """A grid of pixels. A figure draws it as a small image and as a cloud, and links the two."""

    def __init__(self, pixels: Pixels, cloud: Cloud) -> None:
        self.stride = stride_for(pixels, _MOST_PIXELS)
        self.point_of = cloud.point_of[:: self.stride, :: self.stride]
        self.points = cloud.points.take(self.point_of.reshape(-1), axis=1)
        colours = np.rint(pixels[:: self.stride, :: self.stride]).astype(np.uint8)
        self.colours = np.broadcast_to(colours, (*self.point_of.shape, 3)).copy()

    def entries(self) -> dict[str, Any]:
        points = self.points.T.reshape(*self.point_of.shape, -1).copy()
        return {"stride": self.stride, "colours": self.colours, "points": points}

    def label_entries(self, steps: Sequence[NDArray[np.integer]], count: int) -> dict[str, Any]:
        """The grid's labels at each step, and a colour to paint each label with."""
        maps = np.array(steps, np.int32).reshape(-1, *self.point_of.shape)
        means = [areas_and_means(as_pixels(self.colours), labels, count)[1] for labels in maps]
        return {"labels": maps.astype(np.uint8), "mean_colours": np.rint(means).astype(np.uint8)}


def stride_for(pixels: Pixels, most: int) -> int:
    """The least step along rows and columns that leaves about `most` pixels."""
    height, width, _ = pixels.shape
    return math.ceil(max(math.sqrt(height * width / most), max(height, width) / most))


def shown_steps(last: int) -> list[int]:
    """Which of steps 0..last a trace shows: every early one, when most happens, then fewer."""
    if last < _MOST_STEPS:
        return list(range(last + 1))
    skipped = np.rint(np.linspace(0, 1, _MOST_STEPS) ** 4 * (last + 1 - _MOST_STEPS))
    return (np.arange(_MOST_STEPS) + skipped).astype(int).tolist()
