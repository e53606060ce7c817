"""An image's distinct colours, in Z-order: colours near in the list are near in the cube."""

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import F64
from segmentation.core.image import Pixels
from segmentation.core.union_find import Indices

# A byte with two zeros after each bit. Three of these interleave into a Morton code.
_DILATED = np.array([int(f"{byte:b}", 8) for byte in range(256)], np.uint32)


def distinct_colours(pixels: Pixels) -> tuple[Pixels, F64, Indices]:
    """The colours as an image of one row, how many pixels have each, and which each pixel has."""
    flat = pixels.reshape(-1, pixels.shape[2])
    as_bytes = flat.astype(np.uint8, copy=False)
    as_bytes.flags.writeable = False
    if flat.dtype == np.uint8 or np.array_equal(as_bytes, flat):
        colours, counts, colour_of = _distinct_bytes(as_bytes.reshape(-1), flat.shape[1])
    else:
        colours, counts, colour_of = _distinct_words(flat)
    row = colours.reshape(1, len(counts), -1)
    row.flags.writeable = False
    return row, counts, colour_of


def _distinct_words(flat: Pixels) -> tuple[Pixels, F64, Indices]:
    """Sixteen bits a channel are too many for a bitmap, so these are sorted."""
    codes: NDArray[np.integer] = np.zeros(len(flat), np.uint64)
    for channel in flat.T:
        high, low = np.divmod(np.rint(channel * 257).astype(np.uint16), 256)
        codes = codes << 1 | _DILATED[high].astype(np.uint64) << 24 | _DILATED[low]
    _, first, colour_of = np.unique(codes, return_index=True, return_inverse=True)
    return flat[first], np.bincount(colour_of).astype(np.float64), colour_of.astype(np.uint32)


@inline
def _popcount(word: np.uint64) -> int:
    """How many bits are set. LLVM knows this loop, and makes one instruction of it."""
    count = 0
    while word:
        word &= word - np.uint64(1)
        count += 1
    return count


@kernel
def _distinct_bytes(interleaved: Pixels, channels: int) -> tuple[Pixels, F64, Indices]:
    """Mark each colour in a bitmap of the cube. Its number is the count of marks before it."""
    codes = np.empty(len(interleaved) // channels, np.uint32)
    if channels == 1:
        for i in range(len(codes)):
            codes[i] = interleaved[i]
    else:
        for i in range(len(codes)):
            red, green, blue = interleaved[3 * i], interleaved[3 * i + 1], interleaved[3 * i + 2]
            codes[i] = _DILATED[red] << 2 | _DILATED[green] << 1 | _DILATED[blue]

    bitmap = np.zeros(256**channels // 64, np.uint64)
    for code in codes:
        bitmap[np.uint32(code >> 6)] |= np.uint64(1) << np.uint64(code & 63)
    before = np.empty(len(bitmap), np.uint32)
    count = 0
    for i in range(len(bitmap)):
        if bitmap[i]:
            before[i] = count
            count += _popcount(bitmap[i])

    counts, example = np.zeros(count), np.empty(count, np.uint32)
    for i in range(len(codes)):
        word = np.uint32(codes[i] >> 6)
        earlier = bitmap[word] & ((np.uint64(1) << np.uint64(codes[i] & 63)) - np.uint64(1))
        colour = np.uint32(before[word] + _popcount(earlier))
        codes[i], example[colour] = colour, i
        counts[colour] += 1
    colours = np.empty((channels * count), np.uint8)
    for channel in range(channels):
        for j in range(count):
            colours[np.uint64(channels * j + channel)] = interleaved[
                np.uint64(channels * example[j] + channel)
            ]
    return colours, counts, codes
