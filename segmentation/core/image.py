"""What counts as an image, and the layouts in which kernels take one."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segmentation.compiler.jit import kernel
from segmentation.core.arrays import F32, as_array
from segmentation.spec.errors import InputError

Image = ArrayLike
"""(H, W) or (H, W, 3): uint8, uint16, or float in 0..1."""

Pixels = NDArray[np.uint8] | F32
"""(H, W, C) on the 0..255 scale, C-contiguous and read-only, with C being 1 or 3."""

Planes = F32
"""(C, H, W) and C-contiguous: a row of one channel is a run of floats, which vectorises."""

Labels = NDArray[np.int32]

_WANTED = "pass uint8, uint16, or floats in 0..1"
_MOST_PIXELS = 2**29  # Four edges a pixel are numbered in 32 signed bits.


def as_pixels(image: Image) -> Pixels:
    """Check a caller's image and bring it to one scale and layout, copying only if need be."""
    array = as_array("image", image)
    if not (array.ndim == 2 or (array.ndim == 3 and array.shape[2] == 3)):
        raise InputError(f"image must have shape (H, W) or (H, W, 3); got {array.shape}")
    if array.size == 0:
        raise InputError(f"image must have at least one pixel; got shape {array.shape}")
    if array.shape[0] * array.shape[1] >= _MOST_PIXELS:
        raise InputError(f"image must have under {_MOST_PIXELS:,} pixels; got {array.shape}")
    if array.dtype != np.uint8:
        array = np.divide(_as_sixteen_bits(array), 257, dtype=np.float32)
    # Always read-only, or numba would compile once for callers' read-only arrays and once more.
    pixels = np.ascontiguousarray(array).reshape(*array.shape[:2], -1)
    pixels.flags.writeable = False
    return pixels


def _as_sixteen_bits(array: NDArray[np.generic]) -> NDArray[np.uint16]:
    if array.dtype.kind == "u" and array.itemsize == 2:
        return array.astype(np.uint16, copy=False)
    if array.dtype.kind != "f":
        raise InputError(f"image has dtype {array.dtype}; {_WANTED}")
    low, high = float(array.min()), float(array.max())
    if np.isnan(low):
        raise InputError(f"image holds NaN; {_WANTED}")
    if low < 0 or high > 1:
        raise InputError(f"image holds floats from {low:g} to {high:g}; {_WANTED}")
    return np.rint(np.multiply(array, 65535, dtype=np.float64)).astype(np.uint16)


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
