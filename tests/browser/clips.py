"""Small videos whose frames can be told apart: a white bar is 4 pixels wider in each."""

from fractions import Fraction

import av
import numpy as np

EVEN = [100 * index for index in range(12)]
UNEVEN = [0, 20, 40, 1500, 1530, 1800, 1820, 2400]
# In JavaScript, of a capture `shown`.
FRAME_INDEX = (
    "(shown.map.labels.slice(0, 64).findIndex((at) => shown.map.colours[3 * at] < 128) - 8) / 4"
)


def write_clip(path, milliseconds=EVEN):
    """VP8 for `.webm`, H.264 for `.mp4`, with a frame starting at each of `milliseconds`."""
    with av.open(path, "w") as file:
        stream = file.add_stream("libvpx" if path.suffix == ".webm" else "libx264", rate=10)
        stream.width, stream.height, stream.bit_rate = 64, 48, 500_000
        stream.codec_context.time_base = Fraction(1, 1000)
        for index, start in enumerate(milliseconds):
            pixels = np.zeros((48, 64, 3), np.uint8)
            pixels[:, : 4 * index + 8] = 255
            frame = av.VideoFrame.from_ndarray(pixels)
            frame.pts, frame.time_base = start, Fraction(1, 1000)
            file.mux(stream.encode(frame))
        file.mux(stream.encode())
    return path


def as_filmed_upright(path):
    """Mark an MP4 as a phone does: to be turned a quarter clockwise, so the bar is at the top."""
    data = bytearray(path.read_bytes())
    matrix = data.index(b"tkhd") + 44
    data[matrix : matrix + 20] = np.array([0, 2**16, 0, -(2**16), 0], ">i4").tobytes()
    path.write_bytes(data)
    return path
