"""What counts as an image, and the layouts in which kernels take one."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segmentation.compiler.jit import kernel
from segmentation.core.arrays import F32, as_array
from segmentation.core.intensity import Range, automatic_range, checked_range, rescaled, type_range
from segmentation.spec.errors import InputError

Image = ArrayLike
"""(H, W) or (H, W, 3): uint8, uint16, or float in 0..1; with `in_range`, any real numbers."""

Pixels = NDArray[np.uint8] | F32
"""(H, W, C) on the 0..255 scale, C-contiguous and read-only, with C being 1 or 3."""

Planes = F32
"""(C, H, W) and C-contiguous: a row of one channel is a run of floats, which vectorises."""

Labels = NDArray[np.int32]

_MOST_PIXELS = 2**29  # Four edges a pixel are numbered in 32 signed bits.
_OTHER_PILLOW_MODES = {
    **dict.fromkeys(("P", "PA"), "palette indices"),
    **dict.fromkeys(("HSV", "LAB", "YCbCr"), "another colour space"),
}


def checked_image(image: Image, any_channels: bool = False) -> NDArray[Any]:
    """A caller's image as an array of its own values."""
    if isinstance(image, np.ndarray):
        if hasattr(image, "mask") and image.mask.any():
            raise InputError("image is a masked array, whose mask would be lost; use its filled()")
    elif (mode := getattr(image, "mode", None)) in _OTHER_PILLOW_MODES:
        raise InputError(
            f"image is a Pillow image of mode {mode}, which holds {_OTHER_PILLOW_MODES[mode]}; "
            'pass image.convert("RGB")'
        )
    array = as_array("image", image)
    if not (array.ndim == 2 or (array.ndim == 3 and (any_channels or array.shape[2] == 3))):
        raise InputError(f"image must have shape (H, W) or (H, W, 3); got {array.shape}")
    if array.size == 0:
        raise InputError(f"image must have at least one pixel; got shape {array.shape}")
    if array.shape[0] * array.shape[1] >= _MOST_PIXELS:
        raise InputError(f"image must have under {_MOST_PIXELS:,} pixels; got {array.shape}")
    if array.dtype.kind not in "uif":
        raise InputError(f"image has dtype {array.dtype}; pass uint8, uint16, or floats in 0..1")
    return array


def chosen_range(values: NDArray[Any], in_range: Range | None) -> Range:
    """The range that a caller gave, or else the automatic one."""
    if in_range is not None:
        return checked_range(in_range)
    type_range(values)  # Whether int64 or floats up to 255 are meant as 8 bits cannot be told.
    return automatic_range(values)


def as_pixels(image: Image, in_range: Range | None = None) -> Pixels:
    """Bring an image to one scale and layout, copying only if need be.

    Without `in_range`, it is read over its type's range: `@method` has stretched it already.
    """
    array = checked_image(image)
    levels: NDArray[Any] = rescaled(array, in_range or type_range(array))
    if levels.dtype != np.uint8:
        levels = np.divide(levels, 257, dtype=np.float32)
    # Always read-only, or numba would compile once for callers' read-only arrays and once more.
    pixels = np.ascontiguousarray(levels).reshape(*levels.shape[:2], -1)
    pixels.flags.writeable = False
    return pixels


def as_planes(pixels: Pixels) -> Planes:
    height, width, channels = pixels.shape
    planes = np.empty((channels, height, width), np.float32)
    split_channels(pixels.reshape(-1), planes.reshape(channels, -1))
    return planes


@kernel
def split_channels(interleaved: Pixels, planes: Planes) -> None:
    """Spread a flat run of pixels over the start of each row of `planes`."""
    if len(planes) == 1:
        grey = planes[0]
        for i in range(len(interleaved)):
            grey[i] = interleaved[i]
    else:  # A stride that is known when compiling turns into vector shuffles.
        red, green, blue = planes[0], planes[1], planes[2]
        for i in range(len(interleaved) // 3):
            red[i] = interleaved[3 * i]
            green[i] = interleaved[3 * i + 1]
            blue[i] = interleaved[3 * i + 2]
