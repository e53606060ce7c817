"""A steady stream beside a plain one: flicker, error, regions and time.

Without `--data`, a made-up clip stands in, and no mean is given.
Each frame is painted with its regions' mean colours. `segmentation.metrics.flicker` defines
flicker, and error is the RMS distance between paint and frame.
"""

import io
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import segmentation as seg
from benchmarks.pictures import SAMPLES, Picture, clip, read
from benchmarks.report import Row, run_as_command

MAX_FRAMES = 240  # A wrong merge lasts, so a short excerpt hides a steady stream's error.
MADE_UP_FRAMES = 80


def measure(data: Path | None) -> Iterator[Row]:
    gains = []
    for path in sorted(data.glob("clips/*")) if data else []:
        gain, *others = clip_rows(path.name, clip(path, MAX_FRAMES))
        gains.append(gain.value)
        yield from (gain, *others)
    if gains:
        mean = statistics.geometric_mean(gains)
        yield Row("Steady, less flicker, geometric mean of the real clips", mean, at_least=5)
    else:  # Its background is perfectly still, which flatters a steady stream.
        yield from clip_rows("a made-up clip", made_up_clip(MADE_UP_FRAMES))


def clip_rows(name: str, frames: list[Picture]) -> Iterator[Row]:
    """The gain in flicker, and then what it costs."""
    plain, steady = compare(frames)
    flicker, error, regions, seconds = (steady / plain).tolist()
    detail = f"{steady[0]:.1%} against {plain[0]:.1%}, in {len(frames)} frames"
    yield Row(f"Steady, {name}, less flicker", 1 / flicker, detail=detail)
    yield Row(f"Steady, {name}, error over plain", error, at_most=1.05)
    detail = f"{steady[2]:.0f} against {plain[2]:.0f}"
    yield Row(f"Steady, {name}, region count apart", abs(regions - 1) * 100, "%", detail, None, 25)
    yield Row(f"Steady, {name}, time over plain", seconds, at_most=1.25)


def made_up_clip(count: int) -> list[Picture]:
    """A picture carried across a scene, with a camera's noise and compression."""
    scene, carried = (
        read(SAMPLES / "pagoda.webp", (640, 480)),
        read(SAMPLES / "cat.webp", (180, 120)),
    )
    generator, frames = np.random.default_rng(0), []
    for number in range(count):
        frame = scene.astype(np.float32)
        top, left = round(200 + 80 * np.sin(number / 13)), round(230 - 200 * np.cos(number / 25))
        frame[top : top + 120, left : left + 180] = carried
        frame += 2.5 * generator.standard_normal(frame.shape, np.float32)
        Image.fromarray(frame.clip(0, 255).astype(np.uint8)).save(
            file := io.BytesIO(), "JPEG", quality=85
        )
        frames.append(np.array(Image.open(file)))
    return frames


def compare(frames: list[Picture]) -> NDArray[np.float64]:
    """For a plain and a steady stream, taking turns: flicker, error, regions and seconds."""
    streams = [seg.FelzenszwalbStream(steady) for steady in (False, True)]
    paints: list[list[Picture]] = [[], []]
    figures = []
    for frame in frames:
        for stream, painted in zip(streams, paints, strict=True):
            started = time.perf_counter()
            result = stream.segment(frame)
            seconds = time.perf_counter() - started
            painted.append(result.mean_colours(frame))
            squares = np.square(np.subtract(painted[-1], frame, dtype=np.float32))
            figures.append((np.sqrt(3 * squares.mean()), result.count, seconds))
    table = np.reshape(figures, (-1, 2, 3))[1:]  # The first frame is plain in both.
    flicker = [seg.metrics.flicker(frames, painted).share for painted in paints]
    return np.column_stack([flicker, table[..., :2].mean(axis=0), np.median(table[..., 2], axis=0)])


if __name__ == "__main__":
    run_as_command(measure)
