"""Reading a video file: upright frames in square pixels, each with its time, and the sound."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import av
import numpy as np
from numpy.typing import NDArray

from ..errors import ImageError, TooLargeError
from .decoded import DecodedImage

# Containers alone: a playlist could name other files, or addresses.
_DEMUXERS = "mov,matroska,avi,ogg,mpeg,mpegts,asf,flv"
_USUAL_RATE = 25
_SHORTFALL_SECONDS, _SHORTFALL_SHARE = 0.5, 0.02
"""A clip may end this much before the length that it declares."""


class Frame(NamedTuple):
    image: DecodedImage
    start: int
    duration: int
    """Both in the clip's `time_base`."""


class Sound(NamedTuple):
    """A moment of sound, both as it was stored and decoded."""

    packet: Any
    samples: list[av.AudioFrame]


class Clip:
    """Raises `ImageError`, on opening or while it is read, if the file is not a whole video."""

    def __init__(self, path: Path, most_pixels: int, with_sound: bool) -> None:
        try:
            self._file = av.open(
                str(path.absolute()),
                container_options={"format_whitelist": _DEMUXERS},
                metadata_errors="replace",
            )
        except OSError:
            raise
        except av.FFmpegError:
            raise ImageError("This is not a video, or it is damaged or unfinished.") from None
        self._most_pixels = most_pixels
        covers = av.stream.Disposition.attached_pic
        videos = [each for each in self._file.streams.video if not each.disposition & covers]
        if not videos or videos[0].codec_context is None:
            self.close()
            raise ImageError("This file holds no video that can be decoded.")
        self._video = videos[0]
        tracks = [each for each in self._file.streams.audio if with_sound and each.codec_context]
        self.sound = tracks[0] if tracks else None
        self.rate = Fraction(self._video.guessed_rate or _USUAL_RATE)
        self.time_base = self._video.time_base or 1 / self.rate
        self.seconds = (self._file.duration or 0) / av.time_base
        """As the file declares it, or 0."""
        self._origin = Fraction(self._file.start_time or 0, av.time_base)
        self._last: Frame | None = None
        self._size, self._matrix = (0, 0), np.eye(2, dtype=np.int32)

    def close(self) -> None:
        self._file.close()

    def read(self) -> Iterator[Frame | Sound]:
        """Frames and sound, in the file's order. Times count from the clip's start."""
        reached = 0.0
        try:
            for packet in self._file.demux():
                if packet.is_corrupt:
                    raise self._damaged()
                if packet.pts is not None or packet.dts is not None:
                    end = max(packet.pts or 0, packet.dts or 0) + (packet.duration or 0)
                    reached = max(reached, float(end * packet.time_base))
                if packet.stream is self._video:
                    yield from map(self._frame, self._video.decode(packet))
                elif self.sound and packet.stream is self.sound and packet.size:
                    if packet.pts is not None:
                        packet.pts -= round(self._origin / packet.time_base)
                        packet.dts = packet.pts
                    yield Sound(packet, self.sound.decode(packet))
        except av.FFmpegError:
            raise self._damaged() from None
        if self._last is None:
            raise ImageError("This video has no frames.")
        if reached < self.seconds * (1 - _SHORTFALL_SHARE) - _SHORTFALL_SECONDS:
            raise ImageError(f"This video is cut short, at {reached:.1f} s of {self.seconds:.1f}.")

    def _damaged(self) -> ImageError:
        seconds = float(self._last.start * self.time_base) if self._last else 0
        return ImageError(f"This video is damaged, about {seconds:.1f} s from its start.")

    def _frame(self, frame: av.VideoFrame) -> Frame:
        if frame.is_corrupt:
            raise self._damaged()
        if self._last is None:
            self._read_geometry(frame)
        # A recording may change size midway. Every frame is given the first one's.
        width, height = self._size
        pixels = _upright(
            frame.to_ndarray(format="rgb24", width=width, height=height), self._matrix
        )
        earliest = self._last.start + 1 if self._last else 0
        # AVI stores only the times of decoding.
        stamp = frame.dts if self._file.format.name == "avi" else frame.pts
        start = -1 if stamp is None else stamp - round(self._origin / self.time_base)
        if start < earliest:  # Its time is missing or out of order.
            start = self._last.start + self._last.duration if self._last else 0
        duration = frame.duration or max(round(1 / (self.rate * self.time_base)), 1)
        self._last = Frame(DecodedImage(pixels, pixels.shape[1], len(pixels)), start, duration)
        return self._last

    def _read_geometry(self, frame: av.VideoFrame) -> None:
        width = max(round(frame.width * (self._video.sample_aspect_ratio or 1)), 1)
        if width * frame.height > self._most_pixels:
            size = f"{width:,} × {frame.height:,}"
            raise TooLargeError(f"Frames of {size} are over {self._most_pixels:,} pixels.")
        self._size = width, frame.height
        if (matrix := frame.side_data.get("DISPLAYMATRIX")) is not None:
            self._matrix = np.frombuffer(bytes(matrix), np.int32).reshape(3, 3)[:2, :2]


def _upright(pixels: NDArray[Any], matrix: NDArray[np.int32]) -> NDArray[Any]:
    """The display matrix takes the row vector (x, y) to where it is shown. It may mirror too."""
    (across, x_down), (y_across, down) = matrix.tolist()
    if abs(x_down) > abs(across):
        pixels, across, down = pixels.swapaxes(0, 1), y_across, x_down
    return np.ascontiguousarray(pixels[:: -1 if down < 0 else 1, :: -1 if across < 0 else 1])
