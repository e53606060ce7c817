"""A table that describes each label: its size, place, colour and shape."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import kernel
from segmentation.core.arrays import F64
from segmentation.core.image import Labels, as_pixels
from segmentation.core.labels import run_lengths
from segmentation.core.regions import areas_and_means, areas_of_runs, check_shape
from segmentation.core.shape import shape_columns

_RGB = ("red", "green", "blue")


def region_table(image: NDArray[Any], labels: Labels, count: int) -> NDArray[np.void]:
    """A structured array with a row for each label that has pixels. Grey fills each colour."""
    means, runs = own_means(image, labels, count), run_lengths(labels)
    areas = areas_of_runs(*runs, count)
    sums, first, last = _extents(*runs, labels.shape[1], count)
    centroids = sums / np.maximum(areas, 1)[:, None]
    channels = _RGB if means.shape[1] in (1, 3) else range(means.shape[1])
    columns = {
        "label": np.arange(count, dtype=np.int32),
        "area": areas,
        **dict(zip(("centroid_row", "centroid_column"), centroids.T, strict=True)),
        **dict(
            zip(("top", "left", "height", "width"), (*first.T, *(last - first + 1).T), strict=True)
        ),
        **{f"mean_{name}": means[:, i % means.shape[1]] for i, name in enumerate(channels)},
        **shape_columns(labels, areas.astype(np.float64), centroids),
    }
    table = np.empty(
        np.count_nonzero(areas), [(name, each.dtype) for name, each in columns.items()]
    )
    for name, column in columns.items():
        table[name] = column[areas > 0]
    return table


def own_means(image: NDArray[Any], labels: Labels, count: int) -> F64:
    """(count, C): each label's mean in the image's own units, over its finite values."""
    if image.dtype == np.uint8 and image.shape[2:] in ((), (3,)):
        return areas_and_means(as_pixels(image), labels, count)[1]
    check_shape(labels, image)
    values, lengths = run_lengths(labels)
    starts, means = np.cumsum(lengths) - lengths, []
    for channel in image.reshape(labels.size, -1).T:
        known = np.isfinite(channel)
        sums = np.add.reduceat(np.where(known, channel, 0), starts, dtype=np.float64)
        sizes = areas_of_runs(values, np.add.reduceat(known, starts, dtype=np.int32), count)
        means.append(np.bincount(values, sums, count) / np.where(sizes, sizes, np.nan))
    return np.column_stack(means)


@kernel
def _extents(
    values: Labels, lengths: Labels, width: int, count: int
) -> tuple[NDArray[np.int64], Labels, Labels]:
    """The sum, least and greatest of each label's (row, column), a row's part of a run at once."""
    sums = np.zeros((count, 2), np.int64)
    first = np.full((count, 2), 2**31 - 1, np.int32)
    last = np.zeros((count, 2), np.int32)
    row = column = 0
    for run in range(len(values)):
        label, remaining = values[run], lengths[run]
        first[label, 0] = min(first[label, 0], row)
        while remaining > 0:
            taken = min(remaining, width - column)
            sums[label, 0] += taken * row
            sums[label, 1] += taken * column + taken * (taken - 1) // 2
            first[label, 1] = min(first[label, 1], column)
            last[label, 0] = row
            last[label, 1] = max(last[label, 1], column + taken - 1)
            remaining -= taken
            column += taken
            if column == width:
                row, column = row + 1, 0
    return sums, first, last
