"""Images of a label map, in the colours that the site's painter uses."""

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import Mask
from segmentation.core.image import Labels, Pixels
from segmentation.core.regions import areas_and_means

Picture = NDArray[np.uint8]


def mean_picture(pixels: Pixels, labels: Labels, count: int) -> Picture:
    """(H, W, C): each label in its mean colour."""
    _, means = areas_and_means(pixels, labels, count)
    return np.rint(means).astype(np.uint8).take(labels, axis=0)


def distinct_picture(labels: Labels, identities: NDArray[np.int64]) -> Picture:
    """(H, W, 3): each label in the colour that stays with its identity.

    Hue, saturation and lightness each step by an irrational share of their range.
    """
    index = identities[:, None]
    hue = 12 * ((0.54 + index * 0.381966) % 1)
    saturation = 0.34 + 0.3 * ((0.5 + index * 0.754878) % 1)
    lightness = 0.34 + 0.48 * ((0.3 + index * 0.56984) % 1)
    reach = saturation * np.minimum(lightness, 1 - lightness)
    turn = (np.array([0, 8, 4]) + hue) % 12
    colours = 255 * (lightness - reach * np.clip(np.minimum(turn - 3, 9 - turn), -1, 1))
    return np.floor(colours + 0.5).astype(np.uint8).take(labels, axis=0)


def boundaries(labels: NDArray[np.generic]) -> Mask:
    """Where the pixel to the right or the one below has another label."""
    found = np.zeros(labels.shape, np.bool_)
    found[:, :-1] = labels[:, :-1] != labels[:, 1:]
    found[:-1] |= labels[:-1] != labels[1:]
    return found
