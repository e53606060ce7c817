"""From the many ways in which files store colour to plain sRGB, as a viewer shows it."""

import functools
import io
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms

_LEVELS = np.arange(256, dtype=np.uint8)
_PROBES = {
    "L": _LEVELS[None],
    "RGB": np.stack(np.meshgrid(*[_LEVELS[::15]] * 3), axis=-1).reshape(1, -1, 3),
}
# By their numbers in ITU-T H.273: the red, green and blue of BT.2020 and Display P3, as x, y, Y.
_PRIMARIES = {
    9: (0.708, 0.292, 1, 0.170, 0.797, 1, 0.131, 0.046, 1),
    12: (0.680, 0.320, 1, 0.265, 0.690, 1, 0.150, 0.060, 1),
}
_HDR_CURVES = (16, 18)
_D65 = (0.3127, 0.3290, 1)


def srgb_pixels(image: Image.Image, profile: bytes | None) -> NDArray[Any]:
    """A flattened image's pixels, taken from its ICC profile to sRGB. Grey stays grey."""
    if image.mode == "L":
        return srgb_values(np.asarray(image), profile)
    transform = _transform(profile, image.mode) if profile else None
    if transform is None:
        return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    return np.asarray(transform.apply(image))


def srgb_values(values: NDArray[Any], profile: bytes | None) -> NDArray[Any]:
    """The same for grey, and for 16-bit colour. Other types are measurements, and stay as such."""
    if not profile or values.dtype not in (np.uint8, np.uint16):
        return values
    transform = _transform(profile, "L" if values.ndim == 2 else "RGB")
    if transform is None:
        return values
    if values.ndim == 3:
        import imagecodecs  # Slow to import, and most files do without it.

        srgb, packed = imagecodecs.cms_profile("srgb"), np.ascontiguousarray(values)
        return imagecodecs.cms_transform(
            packed, profile, srgb, colorspace="rgb", outcolorspace="rgb"
        )
    curve = np.asarray(transform.apply(Image.fromarray(_PROBES["L"])))[0, :, 1]
    step = 1 if values.dtype == np.uint8 else 257
    table = np.interp(np.arange(255 * step + 1) / step, _LEVELS, curve) * step
    return np.rint(table).astype(values.dtype)[values]


@functools.lru_cache(maxsize=4)
def profile_for_nclx(primaries: int, curve: int) -> bytes | None:
    """An ICC profile for a file that names wide primaries by number. HDR is not tone-mapped."""
    if primaries not in _PRIMARIES or curve in _HDR_CURVES:
        return None
    import imagecodecs

    coded = np.linspace(0, 1, 1024, dtype=np.float32)
    linear = np.where(coded <= 0.04045, coded / 12.92, ((coded + 0.055) / 1.055) ** 2.4)
    return imagecodecs.cms_profile(
        "rgb", whitepoint=_D65, primaries=_PRIMARIES[primaries], transferfunction=linear
    )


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
