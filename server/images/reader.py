"""What the reader of each format has in common."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from numpy.typing import NDArray
from PIL import Image

from segmentation.core.intensity import Range

from ..errors import TooSlowError
from .decoded import Size


@dataclass(frozen=True)
class DeepPixels:
    """Samples that Pillow cannot hold at their full depth."""

    values: NDArray[Any]
    """(H, W) or (H, W, 3). NaN is missing."""
    opacity: NDArray[Any] | None = None
    """(H, W), from 0 to 1."""
    in_range: Range | None = None
    """If the file states one."""


@dataclass(frozen=True)
class Page:
    """As the file stores it."""

    pixels: Image.Image | DeepPixels
    orientation: int = 1
    profile: bytes | None = None
    box: tuple[float, float, float, float] | None = None
    """The part of `pixels` that the image covers, if the codec has shrunk it already."""


class Reader(Protocol):
    pages: int
    """Full-size pages, frames or bands."""
    thumbnails: int
    """How many more the file holds, which are smaller."""
    size: Size
    memory: int
    """About the most bytes that decoding holds."""
    samples: int
    """How many numbers the codec will unpack."""
    is_deep: bool
    pixel_bytes: int
    """The most that a decoded pixel takes."""

    def seek(self, page: int) -> None:
        """Set the sizes above from a page's header."""

    def read(self, wanted: Size) -> Page:
        """The page, which may be smaller than `size`, though not than `wanted`."""


class UnreadableVariantError(Exception):
    """A sound file that uses something that we do not read, which the message names."""


class TimedFile(io.BytesIO):
    """Codecs read as they go, so each read is a chance to stop them."""

    def __init__(self, data: bytes, expired: Callable[[], bool]) -> None:
        super().__init__(data)
        self._expired = expired

    def check(self) -> None:
        if self._expired():
            raise TooSlowError("The image took too long to read. Send a smaller or plainer copy.")

    def read(self, size: int | None = -1, /) -> bytes:
        self.check()
        return super().read(size)


def deep_memory(
    pixels: int, pixel_bytes: int, has_gaps: bool = False, profile: bytes | None = None
) -> int:
    """The values, and two copies while their range is found or two float planes while they are
    shrunk. Transparency or missing values take more copies, in floats, and so does a profile."""
    copies = 1 + (8 if has_gaps else 0) + (1 if profile else 0)
    return pixels * (copies * pixel_bytes + max(2 * pixel_bytes, 8) + 3)


def has_many_scans(jpeg: bytes) -> bool:
    """Each scan, however short, is a pass over the whole image. Ordinary files have about ten."""
    return jpeg.count(b"\xff\xda") > 64
