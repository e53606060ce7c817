"""A decoded image, and shrinking it to a pixel budget."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from segmentation.core.image import Pixels, as_pixels
from segmentation.core.intensity import Range, rescaled

Size = tuple[int, int]


@dataclass(frozen=True, eq=False)
class DecodedImage:
    pixels: NDArray[Any]
    """Upright sRGB in the file's own units: (H, W, 3), or (H, W) if grey. NaN is missing."""
    input_width: int
    input_height: int
    """The upright size before any shrinking."""
    in_range: Range = (0, 255)
    """A deep image must give its own: found before any shrinking, and so the same at any size."""
    pages: int = 1
    """How many the file holds, of which this is one."""

    @property
    def width(self) -> int:
        return self.pixels.shape[1]

    @property
    def height(self) -> int:
        return self.pixels.shape[0]

    @property
    def is_plain(self) -> bool:
        """Whether it has 8 bits, and they are read as they stand."""
        return self.pixels.dtype == np.uint8 and self.in_range == (0, 255)

    @property
    def facts(self) -> dict[str, Any]:
        """What every reply says about how its image was read."""
        names = ("width", "height", "input_width", "input_height", "pages")
        return {name: getattr(self, name) for name in names} | {"in_range": list(self.in_range)}

    def read_over(self, in_range: Range | None) -> "DecodedImage":
        return replace(self, in_range=in_range) if in_range else self

    def shrunk(self, max_pixels: int | None) -> "DecodedImage":
        return self.at_size(fit((self.width, self.height), max_pixels))

    def at_size(self, size: Size) -> "DecodedImage":
        if size == (self.width, self.height):
            return self
        if self.pixels.dtype == np.uint8:
            return replace(self, pixels=np.asarray(resized(Image.fromarray(self.pixels), size)))
        planes = np.moveaxis(np.atleast_3d(self.pixels), 2, 0)
        small = np.dstack([_resized_plane(plane, size, self.in_range) for plane in planes])
        return replace(self, pixels=small if self.pixels.ndim == 3 else small[..., 0])

    def as_pixels(self) -> Pixels:
        return as_pixels(self.pixels, self.in_range)

    def eight_bit(self) -> NDArray[np.uint8]:
        return eight_bit(self.pixels, self.in_range)

    def rgb(self) -> NDArray[np.uint8]:
        """uint8 (H, W, 3), whatever the file held."""
        pixels = self.eight_bit()
        return pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)


def eight_bit(values: NDArray[Any], in_range: Range) -> NDArray[np.uint8]:
    levels = rescaled(values, in_range)
    if levels.dtype != np.uint8:
        return np.rint(levels / np.float32(257)).astype(np.uint8)
    return levels.view(np.uint8)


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
    return image.resize(size, Image.Resampling.LANCZOS, box, reducing_gap=2)


@np.errstate(all="ignore")
def _resized_plane(plane: NDArray[Any], size: Size, in_range: Range) -> NDArray[Any]:
    """A weighted mean of the known values. Lanczos would ring round a hot pixel."""

    def mean(values: NDArray[Any]) -> NDArray[np.float64]:
        image = Image.fromarray(values.astype(np.float32, copy=False))
        return np.asarray(image.resize(size, Image.Resampling.HAMMING, reducing_gap=2), np.float64)

    # Pillow works in float32, which would lose small differences on top of a large offset.
    low, span = np.float64(in_range[0]), np.float64(in_range[1] - in_range[0])
    shares = np.subtract(plane, low, out=np.empty(plane.shape, np.float32), casting="unsafe")
    shares /= span
    if plane.dtype.kind != "f":
        limits = np.iinfo(plane.dtype)
        return np.rint(mean(shares) * span + low).clip(limits.min, limits.max).astype(plane.dtype)
    known = np.isfinite(shares)
    shares[~known] = 0
    small = mean(shares)
    del shares
    return (small / (1 if known.all() else mean(known)) * span + low).astype(plane.dtype)
