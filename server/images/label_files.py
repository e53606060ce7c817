"""Reading anyone's label map, from a .npy file or a PNG. Its size is checked before its pixels."""

import contextlib
import io
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray
from PIL import PngImagePlugin

from segmentation import InputError

from ..errors import ImageError, UnsupportedError
from .decoded import Size
from .label_maps import nearest

_PNG_SIGNATURE, _PNG_DEPTH_AT = b"\x89PNG\r\n\x1a\n", 24
_FEW_COLOURS = 64


def read_labels(file: bytes, sizes: Sequence[Size]) -> tuple[NDArray[Any], Size]:
    """A number for each pixel at the first of `sizes`, and which of them the file has."""
    if file.startswith(npy.MAGIC_PREFIX):
        array, is_picture = _npy(file, sizes), False
    elif file.startswith(_PNG_SIGNATURE):
        array, is_picture = _png(file, sizes)
    else:
        raise UnsupportedError("A label map must be a .npy file or a PNG.")
    array = np.atleast_3d(array)
    at = nearest(array.shape, sizes[0][::-1])
    is_picture |= array.shape[2] > 1
    values = _painted(array, at) if is_picture else array[at][..., 0]
    return values, (array.shape[1], array.shape[0])


def _npy(file: bytes, sizes: Sequence[Size]) -> NDArray[Any]:
    """Not `np.load`, which allocates whatever the header declares. Nothing here can unpickle."""
    stream = io.BytesIO(file)
    with _explaining_damage(".npy"):
        is_first = npy.read_magic(stream) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0
        declared, is_fortran, dtype = read_header(stream)
    if dtype.kind not in "biuf":
        raise InputError(f"A label map holds whole numbers, and this file holds {dtype!s:.60}.")
    shape = declared[1:] if len(declared) == 3 and declared[0] == 1 else declared
    if len(shape) < 2 or not (shape[2:] in ((), (1,)) or (shape[2:], dtype) == ((3,), np.uint8)):
        raise InputError(f"A label map has shape (height, width), and this has {declared!s:.60}.")
    _check_size((shape[1], shape[0]), sizes)
    with _explaining_damage(".npy"):
        values = np.frombuffer(file, dtype, math.prod(shape), stream.tell())
    return values.reshape(shape, order="F" if is_fortran else "C")


def _png(file: bytes, sizes: Sequence[Size]) -> tuple[NDArray[Any], bool]:
    """Its values as stored, and whether they may have been painted for the eye."""
    with _explaining_damage("PNG"):
        image = PngImagePlugin.PngImageFile(io.BytesIO(file))
    _check_size(image.size, sizes)
    with _explaining_damage("PNG"):
        if file[_PNG_DEPTH_AT] == 16 and image.mode != "I;16":  # Pillow would keep only 8 bits.
            import imagecodecs

            return imagecodecs.png_decode(file), True
        return np.asarray(image), image.mode == "L"


def _painted(array: NDArray[Any], at: tuple[NDArray[np.intp], ...]) -> NDArray[Any]:
    """A number for each colour, with 0 for what is transparent; or else a soft mask's two sides."""
    (height, width, channels), (rows, columns) = array.shape, at
    pixels, top = array[at], np.iinfo(array.dtype).max
    below, beside = np.minimum(rows + 1, height - 1), np.minimum(columns + 1, width - 1)
    is_flat = ((pixels == array[below, columns]) & (pixels == array[rows, beside])).all(axis=2)
    has_alpha = channels in (2, 4)
    is_seen = pixels[..., -1] > top // 2 if has_alpha else np.ones(is_flat.shape, np.bool_)
    colours = pixels[..., : channels - has_alpha].astype(np.int64)
    codes = (1 + colours @ (top + 1) ** np.arange(colours.shape[2])[::-1]) * is_seen

    grey = colours[..., 0]
    is_between = (grey > 0) & (grey < top)
    is_mask = (colours == colours[..., :1]).all() and grey.min() == 0 and grey.max() == top
    if is_mask and is_flat[is_between].sum() < is_between.sum() / 3 < grey.size / 9:
        return is_seen & (grey > top // 2)
    if is_flat[is_seen].sum() < is_seen.sum() / 3 and len(np.unique(codes)) > _FEW_COLOURS:
        if is_seen.all():
            raise InputError(
                "This looks like a photo. A label map has one flat colour or number for each label."
            )
        return is_seen
    return codes


def _check_size(size: Size, sizes: Sequence[Size]) -> None:
    if size in sizes:
        return
    width, height = size
    wanted = " or ".join("{:,} × {:,}".format(*each) for each in dict.fromkeys(sizes[:2]))
    turned = " Its rows and columns may be swapped." if (height, width) in sizes else ""
    raise InputError(f"This label map is {width:,} × {height:,}, and must be {wanted}.{turned}")


@contextlib.contextmanager
def _explaining_damage(kind: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each parser has its own ways to fail.
        raise ImageError(f"This {kind} file is damaged or cut short. Save it again.") from error
