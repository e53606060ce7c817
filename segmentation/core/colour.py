"""sRGB to grey and to CIELAB."""

import functools

import numpy as np

from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import F32
from segmentation.core.image import Pixels, Planes, as_planes

# Linear sRGB to XYZ under D65, each row divided by the white point, so that greys have a = b = 0.
_XYZ = np.array(
    [[0.412453, 0.357580, 0.180423], [0.212671, 0.715160, 0.072169], [0.019334, 0.119193, 0.950227]]
)
_RELATIVE_XYZ = (_XYZ / _XYZ.sum(axis=1, keepdims=True)).astype(np.float32)


def to_grey(pixels: Pixels) -> F32:
    """Rec. 601 luma, (H, W) on 0..255. Grey stored as RGB comes back exactly."""
    if pixels.shape[2] == 1:
        return as_planes(pixels)[0]
    grey = np.empty(pixels.shape[:2], np.float32)
    _fill_luma(pixels.reshape(-1), grey.reshape(-1))
    return grey


@inline
def luma(red: float, green: float, blue: float) -> np.float32:
    base = np.float32(green)  # Weighing the differences from green leaves greys untouched.
    from_red = np.float32(0.299) * (np.float32(red) - base)
    return base + from_red + np.float32(0.114) * (np.float32(blue) - base)


@kernel
def _fill_luma(interleaved: Pixels, grey: F32) -> None:
    for i in range(len(grey)):
        grey[i] = luma(interleaved[3 * i], interleaved[3 * i + 1], interleaved[3 * i + 2])


def to_lab(pixels: Pixels) -> Planes:
    """Planes L (0..100), a and b; L alone for a grey image."""
    planes = as_planes(pixels)
    flat = planes.reshape(len(planes), -1)
    _linearise(flat.reshape(-1), _linear_light())
    if len(planes) == 1:
        _lightness_in_place(flat[0])
    else:
        _lab_in_place(flat[0], flat[1], flat[2])
    return planes


@functools.cache
def _linear_light() -> F32:
    """Every level that an image can hold is a multiple of 1/257, so a table is exact."""
    level = np.linspace(0, 1, 65536)
    linear = np.where(level > 0.04045, ((level + 0.055) / 1.055) ** 2.4, level / 12.92)
    return linear.astype(np.float32)


@kernel
def _linearise(values: F32, table: F32) -> None:
    for i in range(len(values)):
        values[i] = table[np.uint16(values[i] * np.float32(257) + np.float32(0.5))]


@inline
def _compress(share: np.float32) -> np.float32:
    """CIELAB's cube root, by Halley's method from two square roots: `cbrt` does not vectorise."""
    root = np.sqrt(share)
    root = np.float32(0.6) * np.sqrt(root) + np.float32(0.4) * root
    for _ in range(2):
        cube = root * root * root
        root *= (cube + share + share) / (cube + cube + share)
    return root if share > 0.008856 else np.float32(7.787) * share + np.float32(16 / 116)


@kernel
def _lightness_in_place(grey: F32) -> None:
    for i in range(len(grey)):
        grey[i] = np.float32(116) * _compress(grey[i]) - np.float32(16)


@inline
def _mix(row: int, red: np.float32, green: np.float32, blue: np.float32) -> np.float32:
    return green + _RELATIVE_XYZ[row, 0] * (red - green) + _RELATIVE_XYZ[row, 2] * (blue - green)


@kernel
def _lab_in_place(first: F32, second: F32, third: F32) -> None:
    for i in range(len(first)):
        red, green, blue = first[i], second[i], third[i]
        x = _compress(_mix(0, red, green, blue))
        y = _compress(_mix(1, red, green, blue))
        z = _compress(_mix(2, red, green, blue))
        first[i] = np.float32(116) * y - np.float32(16)
        second[i] = np.float32(500) * (x - y)
        third[i] = np.float32(200) * (y - z)
