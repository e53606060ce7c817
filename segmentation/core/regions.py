"""The area and mean colour of each label."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import summing_kernel
from segmentation.core.arrays import F64
from segmentation.core.image import Labels, Pixels
from segmentation.core.labels import run_lengths
from segmentation.spec.errors import InputError


def areas_and_means(pixels: Pixels, labels: Labels, count: int) -> tuple[NDArray[np.int64], F64]:
    """Each label's number of pixels, and its mean colour as (count, C) on 0..255."""
    check_shape(labels, pixels)
    return areas_and_means_of_runs(pixels, *run_lengths(labels), count)


def areas_and_means_of_runs(
    pixels: Pixels, values: Labels, lengths: Labels, count: int
) -> tuple[NDArray[np.int64], F64]:
    """The same, from the `run_lengths` of a label map of the image's own shape."""
    areas = areas_of_runs(values, lengths, count)
    sums = np.zeros((count, pixels.shape[2]))
    _sum_runs(pixels.reshape(-1), values, lengths, sums)
    return areas, sums / np.maximum(areas, 1)[:, None]


def check_shape(labels: Labels, image: NDArray[Any]) -> None:
    if labels.shape != image.shape[:2]:
        raise InputError(f"labels have shape {labels.shape}, but the image {image.shape[:2]}")


def areas_of_runs(values: Labels, lengths: Labels, count: int) -> NDArray[np.int64]:
    if values.min() < 0 or values.max() >= count:
        raise InputError(f"labels must lie in 0..{count - 1}; got {values.min()}..{values.max()}")
    return np.bincount(values, lengths, count).astype(np.int64)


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
