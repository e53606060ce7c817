"""From the many ways in which files store colour to plain sRGB, as a viewer shows it."""

import functools
import io
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms

from .decoded import as_array

_LEVELS = np.arange(256, dtype=np.uint8)
_PROBES = {
    "L": _LEVELS[None],
    "RGB": np.stack(np.meshgrid(*[_LEVELS[::15]] * 3), axis=-1).reshape(1, -1, 3),
}


def flattened(image: Image.Image) -> Image.Image:
    """The image over white, without a palette: in a mode that can be resampled."""
    if image.mode.startswith("I") or image.mode == "F":
        return _sixteen_bit_grey(image)
    if image.mode in ("CMYK", "LAB"):
        return image
    mode = "L" if _is_grey(image) else "RGB"
    if not image.has_transparency_data:
        return image if image.mode == mode else image.convert(mode)
    layer = image if image.mode == "RGBA" else image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(layer, mask=layer)
    return paper if mode == "RGB" else paper.convert("L")


def _is_grey(image: Image.Image) -> bool:
    if image.mode in ("P", "PA"):
        palette = image.getpalette() or []
        return palette[0::3] == palette[1::3] == palette[2::3]
    return image.mode in ("1", "L", "LA")


def _sixteen_bit_grey(image: Image.Image) -> Image.Image:
    values = np.asarray(image)
    if values.itemsize > 2:
        values = _scaled_to_sixteen_bits(values)
    if "transparency" in image.info:
        values = np.where(values == image.info["transparency"], np.uint16(65535), values)
    return Image.fromarray(values.astype(np.uint16, copy=False))


def _scaled_to_sixteen_bits(values: NDArray[Any]) -> NDArray[np.float32]:
    """Floats in 0..1 and integers in 0..65535 keep their scale. Others have none: stretch them."""
    white = 1 if values.dtype.kind == "f" else 65535
    scaled = np.nan_to_num(values.astype(np.float32), copy=False, posinf=0, neginf=0)
    low, high = float(scaled.min()), float(scaled.max())
    if low >= 0 and high <= white:
        low, high = 0, white
    gain = np.float64(65535 / (high - low or 1))
    scaled *= gain
    scaled -= low * gain
    return np.rint(scaled.clip(0, 65535, out=scaled), out=scaled)


def srgb_pixels(image: Image.Image, profile: bytes | None) -> NDArray[Any]:
    """A flattened image's pixels, taken from its ICC profile to sRGB. Grey stays grey."""
    grey = len(image.getbands()) == 1
    transform = _transform(profile, "L" if grey else image.mode) if profile else None
    if transform is None:
        return as_array(image if grey or image.mode == "RGB" else image.convert("RGB"))
    if not grey:
        return as_array(transform.apply(image))
    pixels = as_array(image)
    curve = np.asarray(transform.apply(Image.fromarray(_PROBES["L"])))[0, :, 1]
    step = 1 if pixels.dtype == np.uint8 else 257
    table = np.interp(np.arange(255 * step + 1) / step, _LEVELS, curve) * step
    return np.rint(table).astype(pixels.dtype)[pixels]


@functools.lru_cache(maxsize=4)  # A browser tags every live frame with the same profile.
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None for a profile that a viewer would ignore, or that is sRGB but for rounding."""
    try:
        srgb = ImageCms.createProfile("sRGB")
        transform = ImageCms.buildTransform(io.BytesIO(profile), srgb, mode, "RGB")
    except (ImageCms.PyCMSError, TypeError):
        return None
    if mode in _PROBES:
        probe = Image.fromarray(_PROBES[mode])
        change = np.asarray(transform.apply(probe), int) - np.asarray(probe.convert("RGB"))
        if np.abs(change).max() <= 1:
            return None
    return transform
