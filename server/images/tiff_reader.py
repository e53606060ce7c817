"""TIFF at its full depth. This module is imported when a TIFF comes, as tifffile loads slowly."""

import io
import logging
import math
import struct
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from PIL import Image, TiffImagePlugin
from tifffile import COMPRESSION, EXTRASAMPLE, PHOTOMETRIC, TiffFile, TiffPage

from .decoded import Size
from .reader import DeepPixels, Page, TimedFile, UnreadableVariantError, deep_memory, has_many_scans

_GREYS = (PHOTOMETRIC.MINISBLACK, PHOTOMETRIC.MINISWHITE)
_MODES: dict[int, str] = {
    **dict.fromkeys((*_GREYS, PHOTOMETRIC.PALETTE), "L"),
    PHOTOMETRIC.RGB: "RGB",
    PHOTOMETRIC.YCBCR: "RGB",
    PHOTOMETRIC.SEPARATED: "CMYK",
    PHOTOMETRIC.CIELAB: "LAB",
}
_STREAMS = {"NONE", "LZW", "ADOBE_DEFLATE", "DEFLATE", "PACKBITS", "LZMA", "ZSTD"}
# Each strip or tile is a file of this format, with a size of its own.
_EMBEDDED = {"JPEG", "PNG", "WEBP", "JPEG2000"}
_LEFT_TO_PILLOW = {"CCITTRLE", "CCITT_T4", "CCITT_T6", "CCITTFAX3", "CCITTFAX4", "OJPEG"}
_MOST_EXAMINED = 256  # Pages after these are taken to be of full size, so a long stack opens fast.
_ORIENTATION, _NO_DATA = 274, 42113

logging.getLogger("tifffile").disabled = True  # It logs each flaw that it works round.


class TiffReader:
    def __init__(self, data: bytes, file: TimedFile) -> None:
        self._data, self._file, self._tiff = data, file, TiffFile(file)
        stored = len(self._tiff.pages)
        if not stored:
            raise ValueError("no pages")
        examined = [self._stored(index) for index in range(min(stored, _MOST_EXAMINED))]
        later = range(len(examined), stored + self._is_cut_short())
        self._indices = [*_full_size(examined), *later]
        self.thumbnails = len(examined) + len(later) - len(self._indices)
        counts = (_planes_in(examined[min(index, len(examined) - 1)]) for index in self._indices)
        self._starts = list(accumulate(counts, initial=0))
        self.pages = self._starts[-1]
        if stored == 1 and (self._tiff.imagej_metadata or {}).get("images", 1) > self.pages:
            raise UnreadableVariantError("an ImageJ stack with one directory for all its pages")
        self.seek(0)

    def _stored(self, index: int) -> TiffPage:
        return cast("TiffPage", self._tiff.pages.get(index))

    def _is_cut_short(self) -> bool:
        """Whether the last page points to another, which then counts as a damaged page."""
        at = self._tiff.pages.next_page_offset or 0
        return any(self._data[at : at + self._tiff.tiff.offsetsize])

    def seek(self, page: int) -> None:
        at = bisect_right(self._starts, page) - 1
        self._index, self._plane = self._indices[at], page - self._starts[at]
        self._page = stored = self._stored(self._index)
        dtype = _readable_type(stored)
        self.size: Size = stored.imagewidth, stored.imagelength
        if _is_left_to_pillow(stored) and _orientation(stored) >= 5:  # It turns what it reads.
            self.size = self.size[::-1]
        pixels = math.prod(self.size)
        if not pixels:
            raise ValueError("no pixels")
        self.samples = math.prod(stored.chunks) * math.prod(stored.chunked)  # Whole tiles.
        channels = 1 if stored.photometric in _GREYS else 3
        blended = _alpha_of(stored) is not None or _NO_DATA in stored.tags
        self.pixel_bytes = channels * dtype.itemsize * (2 if _NO_DATA in stored.tags else 1)
        self.is_deep = dtype != np.uint8 and dtype.kind != "b"
        if not self.is_deep:
            self.memory = 3 * self.samples + (12 if blended else 4) * pixels
        else:
            kept = deep_memory(
                pixels, channels * max(dtype.itemsize, 2), blended, stored.iccprofile
            )
            unused = max(self.samples - channels * pixels, 0)
            self.memory = kept + 3 * dtype.itemsize * unused

    def read(self, wanted: Size) -> Page:
        stored = self._page
        if _is_left_to_pillow(stored):
            self._file.seek(0)
            image = TiffImagePlugin.TiffImageFile(self._file)
            image.seek(self._index)
            image.load()
            return Page(image, 1, stored.iccprofile)
        if stored.compression != COMPRESSION.NONE:
            self._check_segments(_name(COMPRESSION, stored.compression))
        # In small reads, each of which looks at the deadline.
        shaped = stored.asarray(squeeze=False, maxworkers=1, buffersize=2**12)
        depth, band = divmod(self._plane, _planes_in(stored) // stored.imagedepth)
        samples = np.moveaxis(shaped[:, depth], 0, 2).reshape(*self.size[::-1], -1)
        return Page(_interpreted(stored, samples, band), _orientation(stored), stored.iccprofile)

    def _check_segments(self, compression: str) -> None:
        """Codecs fill in what is missing, and allocate whatever a strip's own header asks for."""
        stored = self._page
        most = (stored.tilewidth or stored.imagewidth) * (stored.tilelength or stored.imagelength)
        for start, count in zip(stored.dataoffsets, stored.databytecounts, strict=False):
            self._file.check()
            if start + count > len(self._data):
                raise ValueError("a segment is cut short")
            if compression in _EMBEDDED and count:
                width, height = _declared_size(compression, self._data[start : start + count])
                if width * height > 4 * most + 2**16:
                    raise ValueError("a segment is larger than its page")


def _is_left_to_pillow(page: TiffPage) -> bool:
    """Fax and early colour encodings, none of them deep, of which tifffile reads only some."""
    compression = _name(COMPRESSION, page.compression)
    is_raw_ycbcr = page.photometric == PHOTOMETRIC.YCBCR and compression != "JPEG"
    return compression in _LEFT_TO_PILLOW or is_raw_ycbcr


def _orientation(page: TiffPage) -> int:
    orientation = page.tags.valueof(_ORIENTATION, 1)
    return int(orientation) if orientation in range(1, 9) else 1


def _declared_size(format: str, segment: bytes) -> Size:
    if format != "JPEG":
        return Image.OPEN[format][0](io.BytesIO(segment), "").size
    if has_many_scans(segment):
        raise UnreadableVariantError("JPEG compression in very many scans")
    at = 2  # Pillow refuses 12 bits, so walk the markers up to the start of the frame.
    while True:
        mark, kind, length, _, height, width = struct.unpack_from(">BBHBHH", segment, at)
        if mark != 0xFF:
            raise ValueError("not a JPEG marker")
        if kind >> 4 == 0xC and kind not in (0xC4, 0xC8, 0xCC):
            return width, height
        at += 1 if kind == 0xFF else 2 + length


def _full_size(pages: list[TiffPage]) -> Iterator[int]:
    """Leaves out masks, thumbnails and a pyramid's upper levels, marked as such or not."""
    areas = [page.imagewidth * page.imagelength for page in pages]
    largest = areas.index(max(areas))
    for index, page in enumerate(pages):
        is_minor = page.is_reduced or page.is_mask or 16 * areas[index] <= areas[largest]
        if not is_minor or index == largest:
            yield index


def _planes_in(page: TiffPage) -> int:
    """Each band of a grey image stands as a page, and so does each slice of a volume."""
    has_bands = page.photometric in _GREYS and _alpha_of(page) != 1
    return page.imagedepth * (page.samplesperpixel if has_bands else 1)


def _alpha_of(page: TiffPage) -> int | None:
    """Which of a pixel's samples is its opacity."""
    colours = 1 if page.photometric in _GREYS else Image.getmodebands(_mode(page))
    if page.samplesperpixel == colours + 1 and _mode(page) in ("L", "RGB"):
        is_alpha = page.extrasamples[0] if page.extrasamples else colours == 3
        return colours if is_alpha else None
    return None


def _mode(page: TiffPage) -> str:
    return _MODES.get(page.photometric, "L")


def _name(codes: Any, code: int) -> str:
    return next((known.name for known in codes if known == code), str(code))


def _readable_type(page: TiffPage) -> np.dtype[Any]:
    compression = _name(COMPRESSION, page.compression)
    if compression not in _STREAMS | _LEFT_TO_PILLOW | _EMBEDDED:
        raise UnreadableVariantError(f"compression {compression}")
    if page.photometric not in _MODES:
        raise UnreadableVariantError(f"colour model {_name(PHOTOMETRIC, page.photometric)}")
    if page.dtype is None:
        raise UnreadableVariantError(
            f"{page.bitspersample}-bit samples of format {page.sampleformat}"
        )
    if page.dtype.kind == "c":
        raise UnreadableVariantError("complex numbers")
    if _mode(page) in ("CMYK", "LAB") and page.dtype not in (np.uint8, np.uint16):
        raise UnreadableVariantError(f"{_mode(page)} as {page.dtype}")
    return page.dtype


def _interpreted(page: TiffPage, samples: NDArray[Any], band: int) -> Image.Image | DeepPixels:
    """From (H, W, samples) as stored, to an image in which larger values are lighter."""
    mode, alpha_at = _mode(page), _alpha_of(page)
    if page.photometric == PHOTOMETRIC.PALETTE:
        return _from_palette(page, samples[..., 0])
    samples = _in_a_usual_type(samples, page.bitspersample)
    if mode in ("CMYK", "LAB"):  # Pillow converts these, at 8 bits.
        inks = samples[..., : Image.getmodebands(mode)] >> 8 * (samples.itemsize - 1)
        return Image.frombytes(mode, inks.shape[1::-1], inks.astype(np.uint8).tobytes())
    if mode == "RGB" and samples.shape[2] < 3:
        raise ValueError("too few samples for colour")
    values = samples[..., :3] if mode == "RGB" else samples[..., band]
    if values.dtype != np.uint8:
        values = _with_gaps(values, page.tags.valueof(_NO_DATA))
    if page.photometric == PHOTOMETRIC.MINISWHITE:
        values = _inverted(values, page.bitspersample)
    if alpha_at is None:
        return Image.fromarray(values) if values.dtype == np.uint8 else DeepPixels(values)
    alpha = samples[..., alpha_at]
    is_premultiplied = page.extrasamples[:1] == (EXTRASAMPLE.ASSOCALPHA,)
    if values.dtype == np.uint8:
        layers = np.dstack([values, alpha]).tobytes()
        stored_mode = mode + ("a" if is_premultiplied else "A")
        return Image.frombytes(stored_mode, alpha.shape[::-1], layers).convert(mode + "A")
    opaque = 1 if alpha.dtype.kind == "f" else 2**page.bitspersample - 1
    opacity = np.nan_to_num(alpha / np.float32(opaque)).clip(0, 1)
    if is_premultiplied:
        divisor = np.where(opacity > 0, opacity, 1)
        straight = values / (divisor if values.ndim == 2 else divisor[..., None])
        values = (straight if opaque == 1 else straight.round().clip(0, opaque)).astype(
            values.dtype
        )
    return DeepPixels(values, opacity)


def _from_palette(page: TiffPage, indices: NDArray[Any]) -> Image.Image:
    colours = (np.asarray(page.colormap).T >> 8).astype(np.uint8)
    is_grey = (colours == colours[:, :1]).all()
    return Image.fromarray((colours[:, 0] if is_grey else colours).take(indices, axis=0))


def _in_a_usual_type(samples: NDArray[Any], bits: int) -> NDArray[Any]:
    if bits < 8 and samples.dtype.kind in "bu":
        return samples.astype(np.uint8) * np.uint8(255 // (2**bits - 1))
    if samples.dtype == np.int8 and samples.min() >= 0:
        return samples.view(np.uint8)
    return samples.astype(np.float32) if samples.dtype == np.float16 else samples


@np.errstate(over="ignore")
def _with_gaps(values: NDArray[Any], declared: str | None) -> NDArray[Any]:
    """NaN in place of the value that GDAL's tag declares to mean "no data"."""
    try:
        missing = values == float(str(declared).replace(",", "."))
    except ValueError:
        return values
    return np.where(missing, np.float32("nan"), values) if missing.any() else values


def _inverted(values: NDArray[Any], bits: int) -> NDArray[Any]:
    if values.dtype.kind == "f":  # Floats have no set white, so they turn within their own range.
        known = values[np.isfinite(values)]
        return known.max() - values + known.min() if known.size else values
    return 2 ** max(bits, 8) - 1 - values if values.dtype.kind == "u" else ~values
