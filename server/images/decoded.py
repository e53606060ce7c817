"""A decoded picture, and shrinking it to a pixel budget."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Size = tuple[int, int]


@dataclass(frozen=True, eq=False)
class DecodedImage:
    pixels: NDArray[Any]
    """Upright sRGB, as the library takes it: uint8 (H, W, 3), or uint8 or uint16 (H, W) if grey."""
    input_width: int
    input_height: int
    """The upright size before any shrinking."""

    @property
    def width(self) -> int:
        return self.pixels.shape[1]

    @property
    def height(self) -> int:
        return self.pixels.shape[0]

    @property
    def sizes(self) -> dict[str, int]:
        names = ("width", "height", "input_width", "input_height")
        return {name: getattr(self, name) for name in names}

    def shrunk(self, max_pixels: int | None) -> "DecodedImage":
        return self.at_size(fit((self.width, self.height), max_pixels))

    def at_size(self, size: Size) -> "DecodedImage":
        if size == (self.width, self.height):
            return self
        return replace(self, pixels=as_array(resized(Image.fromarray(self.pixels), size)))

    def eight_bit(self) -> NDArray[np.uint8]:
        if self.pixels.dtype == np.uint8:
            return self.pixels
        return np.rint(self.pixels / np.float32(257)).astype(np.uint8)

    def rgb(self) -> NDArray[np.uint8]:
        """uint8 (H, W, 3), whatever the file held."""
        pixels = self.eight_bit()
        return pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)


def fit(size: Size, max_pixels: int | None) -> Size:
    """`size`, shrunk in proportion to at most `max_pixels`. Neither side falls below 1."""
    short, long = sorted(size)
    if max_pixels is None or short * long <= max_pixels:
        return size
    sides = math.isqrt(max_pixels * short // long), math.isqrt(max_pixels * long // short)
    short, long = max(sides[0], 1), min(sides[1], max_pixels)
    return (short, long) if size[0] < size[1] else (long, short)


def resized(
    image: Image.Image, size: Size, box: tuple[float, float, float, float] | None = None
) -> Image.Image:
    if image.size == size:
        return image
    if image.mode == "I;16":  # Pillow cannot reduce this mode.
        image = image.convert("I")
    return image.resize(size, Image.Resampling.LANCZOS, box, reducing_gap=2)


def as_array(image: Image.Image) -> NDArray[Any]:
    return np.asarray(image.convert("I;16") if image.mode == "I" else image)
