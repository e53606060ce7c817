"""Statistics of the regions in a label map."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import kernel, summing_kernel
from segmentation.core.arrays import F64
from segmentation.core.image import Labels, Pixels, as_pixels
from segmentation.core.labels import run_lengths
from segmentation.spec.errors import InputError

_COLUMNS = [
    ("label", np.int32),
    ("area", np.int64),
    *((name, np.float64) for name in ("centroid_row", "centroid_column")),
    *((name, np.int32) for name in ("top", "left", "height", "width")),
    *((name, np.float64) for name in ("mean_red", "mean_green", "mean_blue")),
]


def areas_and_means(pixels: Pixels, labels: Labels, count: int) -> tuple[NDArray[np.int64], F64]:
    """Each label's number of pixels, and its mean colour as (count, C) on 0..255."""
    _check_shape(labels, pixels)
    return areas_and_means_of_runs(pixels, *run_lengths(labels), count)


def areas_and_means_of_runs(
    pixels: Pixels, values: Labels, lengths: Labels, count: int
) -> tuple[NDArray[np.int64], F64]:
    """The same, from the `run_lengths` of a label map of the image's own shape."""
    areas = _areas(values, lengths, count)
    sums = np.zeros((count, pixels.shape[2]))
    _sum_runs(pixels.reshape(-1), values, lengths, sums)
    return areas, sums / np.maximum(areas, 1)[:, None]


def _check_shape(labels: Labels, image: NDArray[Any]) -> None:
    if labels.shape != image.shape[:2]:
        raise InputError(f"labels have shape {labels.shape}, but the image {image.shape[:2]}")


def _areas(values: Labels, lengths: Labels, count: int) -> NDArray[np.int64]:
    if values.min() < 0 or values.max() >= count:
        raise InputError(f"labels must lie in 0..{count - 1}; got {values.min()}..{values.max()}")
    return np.bincount(values, lengths, count).astype(np.int64)


def own_means(image: NDArray[Any], labels: Labels, count: int) -> F64:
    """(count, C): each label's mean in the image's own units, over its finite values."""
    if image.dtype == np.uint8:
        return areas_and_means(as_pixels(image), labels, count)[1]
    _check_shape(labels, image)
    values, lengths = run_lengths(labels)
    starts, means = np.cumsum(lengths) - lengths, []
    for channel in image.reshape(labels.size, -1).T:
        known = np.isfinite(channel)
        sums = np.add.reduceat(np.where(known, channel, 0), starts, dtype=np.float64)
        sizes = _areas(values, np.add.reduceat(known, starts, dtype=np.int32), count)
        means.append(np.bincount(values, sums, count) / np.where(sizes, sizes, np.nan))
    return np.column_stack(means)


@summing_kernel
def _sum_runs(interleaved: Pixels, values: Labels, lengths: Labels, sums: F64) -> None:
    """A run is summed in registers, so that neighbouring pixels do not queue for one address."""
    start = 0
    for run in range(len(values)):
        first = second = third = 0.0
        if sums.shape[1] == 1:
            for i in range(start, start + lengths[run]):
                first += interleaved[np.uint64(i)]
        else:
            for i in range(start, start + lengths[run]):
                first += interleaved[np.uint64(3 * i)]
                second += interleaved[np.uint64(3 * i + 1)]
                third += interleaved[np.uint64(3 * i + 2)]
            sums[values[run], 1] += second
            sums[values[run], 2] += third
        sums[values[run], 0] += first
        start += lengths[run]


def region_table(image: NDArray[Any], labels: Labels, count: int) -> NDArray[np.void]:
    """A structured array with a row for each label that has pixels. Grey fills all channels."""
    means, runs = own_means(image, labels, count), run_lengths(labels)
    areas = _areas(*runs, count)
    used = np.flatnonzero(areas)
    sums, first, last = (found[used].T for found in _extents(*runs, labels.shape[1], count))
    colours = np.broadcast_to(means[used].T, (3, len(used)))
    columns = [used, areas[used], *(sums / areas[used]), *first, *(last - first + 1), *colours]
    table = np.empty(len(used), _COLUMNS)
    for (name, _), column in zip(_COLUMNS, columns, strict=True):
        table[name] = column
    return table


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
