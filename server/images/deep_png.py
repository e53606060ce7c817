"""A PNG that shows a deep image in 8 bits, and carries its true values and range besides.

The page draws such a file like any other, and sends it back to be segmented at full depth. The
values are in a private chunk, which viewers pass over and editors must drop.
"""

import io
import struct
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image, PngImagePlugin

from segmentation.core.intensity import Range, checked_range

from .arrays import as_png
from .decoded import DecodedImage, Size
from .reader import DeepPixels

_CHUNK = b"deEP"
_HEADER = struct.Struct("<2sBdd")  # The type as in `u2`, the channels, and the range.
_TYPES = {b"u1", b"u2", b"u4", b"u8", b"i1", b"i2", b"i4", b"i8", b"f4", b"f8"}


def as_deep_png(image: DecodedImage) -> bytes:
    if image.is_plain:
        return as_png(image.pixels)
    values = np.atleast_3d(image.pixels).astype(image.pixels.dtype.newbyteorder("<"))
    header = _HEADER.pack(values.dtype.str[1:].encode(), values.shape[2], *image.in_range)
    chunks, file = PngImagePlugin.PngInfo(), io.BytesIO()
    chunks.add(_CHUNK, header + zlib.compress(values.tobytes(), 1))
    Image.fromarray(image.eight_bit()).save(file, "PNG", compress_level=1, pnginfo=chunks)
    return file.getvalue()


def pixels_within(image: DecodedImage, most_bytes: int) -> int:
    """How many pixels such a file may have, if none of it can be compressed."""
    channels = np.atleast_3d(image.pixels).shape[2]
    return max(int(0.98 * most_bytes) // (channels * (image.pixels.itemsize + 1)), 1)


@dataclass(frozen=True)
class Attachment:
    dtype: np.dtype[Any]
    channels: int
    in_range: Range
    deflated: bytes

    @property
    def pixel_bytes(self) -> int:
        return self.channels * self.dtype.itemsize

    def unpack(self, size: Size) -> DeepPixels:
        raw = zlib.decompressobj().decompress(self.deflated, size[0] * size[1] * self.pixel_bytes)
        values = np.frombuffer(raw, self.dtype).reshape(size[1], size[0], self.channels)
        return DeepPixels(values if self.channels == 3 else values[..., 0], in_range=self.in_range)


def attached_to(image: Image.Image) -> Attachment | None:
    for name, content, *_ in getattr(image, "private_chunks", ()):
        if name == _CHUNK:
            kind, channels, *ends = _HEADER.unpack_from(content)
            if kind not in _TYPES or channels not in (1, 3):
                raise ValueError(f"{channels} channels of {kind!r}")
            whole = [int(end) if end.is_integer() and abs(end) < 2**53 else end for end in ends]
            dtype = np.dtype(f"<{kind.decode()}")
            return Attachment(dtype, channels, checked_range(whole), content[_HEADER.size :])
    return None
