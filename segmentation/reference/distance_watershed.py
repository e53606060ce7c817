"""Splitting the objects in a mask, one pixel at a time."""

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import F64, Mask
from segmentation.reference.watershed import depth, flood


def above_half_maximum(contrast: F64, threshold: float, radius: int) -> Mask:
    mask = np.empty(contrast.shape, np.bool_)
    for y, x in np.ndindex(contrast.shape):
        around = contrast[max(y - radius, 0) : y + radius + 1, max(x - radius, 0) : x + radius + 1]
        mask[y, x] = contrast[y, x] > max(threshold, around.max() / 2)
    return mask


def distance_transform(mask: Mask) -> F64:
    """How far each pixel is from the nearest false one."""
    background, distance = np.argwhere(~mask), np.zeros(mask.shape)
    for pixel in np.argwhere(mask):
        distance[*pixel] = np.linalg.norm(background - pixel, axis=1).min()
    return distance


def split(mask: Mask, least_depth: float) -> NDArray[np.int32]:
    """Flood the upside-down distance from its deep minima. The background is 0."""
    relief = np.where(mask, -np.floor(16 * distance_transform(mask)) / 16, np.inf)
    markers = np.where(mask, 0, -1).astype(np.int32)
    for y, x in np.argwhere(mask).tolist():
        if 0 < depth(relief, (y, x)) >= least_depth:
            markers[y, x] = markers.max() + 1
    return np.maximum(flood(relief, markers), 0)
