"""Laying an image over a backdrop that its content stands out from."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from segmentation.core.intensity import Range, automatic_range

from .decoded import eight_bit

_BACKDROPS = (255, 0, 128)  # In order of preference.
_ALIKE = 24  # Levels.
_MOST_HIDDEN = 0.1  # Of the content's outline.
_EXAMINED_SIDE = 512


def flattened(image: Image.Image) -> Image.Image:
    """An 8-bit image without transparency or a palette: in a mode that can be resampled."""
    if image.mode in ("CMYK", "LAB"):
        return image
    mode = "L" if _is_grey(image) else "RGB"
    if not image.has_transparency_data:
        return image if image.mode == mode else image.convert(mode)
    layer = image if image.mode == "RGBA" else image.convert("RGBA")
    width, height = (min(side, _EXAMINED_SIDE) for side in image.size)
    thinned = np.asarray(layer.resize((width, height), Image.Resampling.NEAREST))
    level = _backdrop(thinned[..., :3], thinned[..., 3])
    paper = Image.new("RGB", image.size, (level, level, level))
    paper.paste(layer, mask=layer)
    return paper if mode == "RGB" else paper.convert("L")


def flattened_values(values: NDArray[Any], opacity: NDArray[Any]) -> tuple[NDArray[Any], Range]:
    """The same for a deep image, with the range of what can be seen of it."""
    if (opacity == 1).all() or not opacity.any():
        return values, automatic_range(values)
    weight = opacity if values.ndim == 2 else opacity[..., None]
    a_seen_pixel = values[np.unravel_index(opacity.argmax(), opacity.shape)]
    seen = np.where(weight > 0, values, a_seen_pixel)
    low, high = in_range = automatic_range(seen)
    rows, columns = (slice(None, None, math.ceil(n / _EXAMINED_SIDE)) for n in opacity.shape)
    level = _backdrop(eight_bit(seen[rows, columns], in_range), opacity[rows, columns])
    mixed = seen * weight
    mixed += (low + (high - low) * level / 255) * (1 - weight)
    return (mixed if values.dtype.kind == "f" else mixed.round()).astype(values.dtype), in_range


def _backdrop(colours: NDArray[np.uint8], opacity: NDArray[Any]) -> int:
    """White, unless much of the content's outline would vanish against it."""
    solid = np.pad(opacity > opacity.max() / 2, 1, mode="edge")
    inner = solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
    outline = np.atleast_3d(colours)[solid[1:-1, 1:-1] & ~inner].astype(np.int16)

    def hidden(level: int) -> float:
        alike = np.abs(outline - level).max(axis=1, initial=0) <= _ALIKE
        return max(alike.sum(), _MOST_HIDDEN * len(outline))

    return min(_BACKDROPS, key=hidden)


def _is_grey(image: Image.Image) -> bool:
    if image.mode in ("P", "PA"):
        palette = image.getpalette() or []
        return palette[0::3] == palette[1::3] == palette[2::3]
    return image.mode in ("1", "L", "LA")
