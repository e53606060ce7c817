"""A picture's distinct colours, in Z-order: colours near in the list are near in the cube."""

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.core.image import Pixels
from segmentation.core.union_find import Indices

# A byte with two zeros after each bit. Three of these interleave into a place on the Z-curve.
_SPREAD = np.array([int(f"{byte:b}", 8) for byte in range(256)], np.uint32)


def distinct_colours(pixels: Pixels) -> tuple[Pixels, NDArray[np.float64], Indices]:
    """The colours as a picture of one row, how many pixels have each, and which each pixel has."""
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


def _distinct_words(flat: Pixels) -> tuple[Pixels, NDArray[np.float64], Indices]:
    """Sixteen bits a channel are too many for a bitmap, so these are sorted."""
    places: NDArray[np.integer] = np.zeros(len(flat), np.uint64)
    for channel in flat.T:
        high, low = np.divmod(np.rint(channel * 257).astype(np.uint16), 256)
        places = places << 1 | _SPREAD[high].astype(np.uint64) << 24 | _SPREAD[low]
    _, first, colour_of = np.unique(places, return_index=True, return_inverse=True)
    return flat[first], np.bincount(colour_of).astype(np.float64), colour_of.astype(np.uint32)


@inline
def _ones(word: np.uint64) -> int:
    """How many bits are set. LLVM knows this loop, and makes one instruction of it."""
    count = 0
    while word:
        word &= word - np.uint64(1)
        count += 1
    return count


@kernel
def _distinct_bytes(
    interleaved: Pixels, channels: int
) -> tuple[Pixels, NDArray[np.float64], Indices]:
    """Mark each colour in a bitmap of the cube. Its number is the count of marks before it."""
    places = np.empty(len(interleaved) // channels, np.uint32)
    if channels == 1:
        for i in range(len(places)):
            places[i] = interleaved[i]
    else:
        for i in range(len(places)):
            red, green, blue = interleaved[3 * i], interleaved[3 * i + 1], interleaved[3 * i + 2]
            places[i] = _SPREAD[red] << 2 | _SPREAD[green] << 1 | _SPREAD[blue]

    marks = np.zeros(256**channels // 64, np.uint64)
    for place in places:
        marks[np.uint32(place >> 6)] |= np.uint64(1) << np.uint64(place & 63)
    before = np.empty(len(marks), np.uint32)
    count = 0
    for i in range(len(marks)):
        if marks[i]:
            before[i] = count
            count += _ones(marks[i])

    counts, example = np.zeros(count), np.empty(count, np.uint32)
    for i in range(len(places)):
        word = np.uint32(places[i] >> 6)
        earlier = marks[word] & ((np.uint64(1) << np.uint64(places[i] & 63)) - np.uint64(1))
        colour = np.uint32(before[word] + _ones(earlier))
        places[i], example[colour] = colour, i
        counts[colour] += 1
    colours = np.empty((channels * count), np.uint8)
    for channel in range(channels):
        for j in range(count):
            colours[np.uint64(channels * j + channel)] = interleaved[
                np.uint64(channels * example[j] + channel)
            ]
    return colours, counts, places
