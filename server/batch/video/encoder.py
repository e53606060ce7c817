"""Writing painted frames as a video, with the timing and the sound of the clip they came from."""

from collections import deque
from collections.abc import Iterable
from typing import Any, BinaryIO

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace

from segmentation.core.paint import Picture

from ...images.video import Clip, Frame, Sound
from .plan import CODECS

_OPTIONS = {
    "libx264": {"crf": "18", "preset": "veryfast"},
    "libvpx-vp9": {"crf": "24", "b": "0", "deadline": "realtime", "cpu-used": "6"},
}
_BT709, _SOUND_RATE = 1, 48_000


class Encoder:
    def __init__(self, file: BinaryIO, suffix: str, clip: Clip) -> None:
        container, video_codec, sound_codec = CODECS[suffix.lower()]
        self._file = av.open(file, "w", container)
        self._time_base, self._durations = clip.time_base, dict[int, int]()
        self._video: Any = self._file.add_stream(video_codec, clip.rate, _OPTIONS[video_codec])
        codec: Any = self._video.codec_context
        self._video.time_base = codec.time_base = clip.time_base
        codec.pix_fmt, codec.color_range = "yuv420p", ColorRange.MPEG
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.max_b_frames = 0  # Reordered frames would blur the durations of a variable rate.
        self._sound: Any = None
        self._copies_sound = False
        self._early_sound: deque[Sound] = deque()
        """Nothing can be written until the first frame gives the video its size."""
        if clip.sound:
            self._copies_sound = clip.sound.codec.id == av.Codec(sound_codec, "w").id
            layout = "mono" if clip.sound.channels == 1 else "stereo"
            self._sound = (
                self._file.add_stream_from_template(clip.sound)
                if self._copies_sound
                else self._file.add_stream(sound_codec, _SOUND_RATE, layout=layout)
            )

    def add_frame(self, picture: Picture, frame: Frame) -> None:
        height, width, _ = picture.shape
        if height % 2 or width % 2:  # Players need the colour at half size, and so even sides.
            picture = np.pad(picture, ((0, height % 2), (0, width % 2), (0, 0)), "edge")
        painted = av.VideoFrame.from_ndarray(picture, "rgb24").reformat(
            format="yuv420p", dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG
        )
        painted.pts, painted.time_base = frame.start, self._time_base
        self._durations[frame.start] = frame.duration
        if not self._video.codec_context.is_open:
            self._video.width, self._video.height = painted.width, painted.height
        self._mux_video(self._video.encode(painted))
        while self._early_sound:
            self.add_sound(self._early_sound.popleft())

    def add_sound(self, sound: Sound) -> None:
        if not self._video.codec_context.is_open:
            self._early_sound.append(sound)
        elif self._copies_sound:
            sound.packet.stream = self._sound
            self._file.mux(sound.packet)
        else:
            for samples in sound.samples:
                self._file.mux(self._sound.encode(samples))

    def flush(self) -> None:
        self._mux_video(self._video.encode())
        if self._sound and not self._copies_sound:
            self._file.mux(self._sound.encode())

    def close(self) -> None:
        self._file.close()

    def _mux_video(self, packets: Iterable[Any]) -> None:
        for packet in packets:
            packet.duration = self._durations.pop(packet.pts)
            self._file.mux(packet)
