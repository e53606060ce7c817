"""Joint bilateral upsampling of a label map, one pixel at a time."""

from bisect import bisect_right

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import F64


def label_scores(labels: NDArray[np.int32], image: F64, noise: float) -> list[dict[int, float]]:
    """For each pixel of an (H, W, C) image in raster order, how well each nearby label suits it."""
    (height, width, _), (rows, columns) = image.shape, labels.shape
    colours = np.array(
        [
            [block.mean(axis=(0, 1)) for block in _blocks(band, columns, 1)]
            for band in _blocks(image, rows, 0)
        ]
    )
    scores = []
    for y, x in np.ndindex(height, width):
        (i, row_weights), (j, column_weights) = (
            _between(y, rows, height),
            _between(x, columns, width),
        )
        window = np.s_[max(i - 2, 0) : i + 2, max(j - 2, 0) : j + 2]
        score: dict[int, float] = {}
        for row, down in row_weights:
            for column, across in column_weights:
                label = int(labels[row, column])
                colour = colours[window][labels[window] == label].mean(axis=0)
                distance = ((image[y, x] - colour) ** 2).sum() + noise
                score[label] = score.get(label, 0) + down * across / distance**2
        scores.append(score)
    return scores


def _blocks(image: F64, count: int, axis: int) -> list[F64]:
    return np.split(image, [i * image.shape[axis] // count for i in range(1, count)], axis)


def _between(place: int, blocks: int, length: int) -> tuple[int, list[tuple[int, float]]]:
    """How many centres lie at or before a place, and the nearest two with their weights."""
    centres = [(2 * i + 1) * length // (2 * blocks) for i in range(blocks)]
    after = bisect_right(centres, place)
    if after in (0, blocks):
        return after, [(max(after - 1, 0), 1)]
    share = (place - centres[after - 1]) / (centres[after] - centres[after - 1])
    return after, [(after - 1, 1 - share), (after, share)]
