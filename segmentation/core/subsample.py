"""Taking some of an image's pixels."""

from typing import Any

import numpy as np

from segmentation.core.image import Pixels


def subsample(pixels: Pixels, index: Any) -> Pixels:
    """`pixels[index]`, laid out as a whole image is, so that kernels compile once."""
    part: Any = np.ascontiguousarray(pixels[index])
    part.flags.writeable = False
    return part
