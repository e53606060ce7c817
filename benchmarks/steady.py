"""A steady stream beside a plain one, on whole clips. docs/video.md defines the measures.

Without `--data`, a made-up clip stands in, and no mean is given.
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
from benchmarks.pictures import SAMPLES, Picture, clip, photos, read
from benchmarks.report import Row, run_as_command, time_taken
from segmentation.steady.motion import camera_shift

TUNED_ON = ("bikes.mp4", "book.mkv", "vtest.avi")
MADE_UP_FRAMES = 80
PAN_STEP, PAN_FRAMES = 3, 10


def measure(data: Path | None) -> Iterator[Row]:
    kept = [ids_kept_in_a_pan(photo) for photo in photos(data)]  # First: it warms the kernels up.
    gains: dict[str, list[float]] = {"tuned on": [], "held out": []}
    paths = sorted(data.glob("clips/*")) if data else []
    for path in sorted(paths, key=lambda path: path.name not in TUNED_ON):
        group = "tuned on" if path.name in TUNED_ON else "held out"
        gain, *others = clip_rows(f"{path.name} ({group})", clip(path))
        gains[group].append(gain.value)
        yield from (gain, *others)
    for group, values in {**gains, "all": [*gains["tuned on"], *gains["held out"]]}.items():
        if values:
            mean = statistics.geometric_mean(values)
            yield Row(f"Steady, less flicker, geometric mean ({group})", mean, at_least=12)
    if not paths:  # Its background is perfectly still, which flatters a steady stream.
        yield from clip_rows("a made-up clip", made_up_clip(MADE_UP_FRAMES))
    detail = f"the least of {len(kept)} photos; the mean is {statistics.fmean(kept):.0%}"
    yield Row("Steady, ids kept through a pan", 100 * min(kept), "%", detail, at_least=70)


def clip_rows(name: str, frames: list[Picture]) -> Iterator[Row]:
    """The gain in flicker, and then what it costs."""
    flicker, error, length, regions, seconds, cpu_seconds = compare(frames).T.tolist()
    detail = f"{flicker[1]:.2%} against {flicker[0]:.1%}, in {len(frames)} frames"
    yield Row(f"Steady, {name}, less flicker", flicker[0] / flicker[1], "×", detail, at_least=5)
    for what, (plain, steady), most in [
        ("error", error, 0.9),
        ("boundary length", length, 1.05),
        ("regions", regions, 1.35),
    ]:
        detail = f"{steady:,.0f} against {plain:,.0f}"
        yield Row(f"Steady, {name}, {what}", steady / plain, detail=detail, at_most=most)
    camera, most = ("moving", 1.4) if camera_moves(frames) else ("fixed", 1)
    for what, (plain, steady) in [("time", seconds), ("CPU time", cpu_seconds)]:
        yield time_taken(f"Steady, {name}, {what}, {camera} camera", steady, plain, most)


def compare(frames: list[Picture]) -> NDArray[np.float64]:
    """A row each for a plain and a steady stream, which take turns.

    Times are means: a median would hide the frames that a steady stream segments whole.
    """
    streams = [seg.FelzenszwalbStream(steady) for steady in (False, True)]
    paints: list[list[Picture]] = [[], []]
    figures = []
    for frame in frames:
        for stream, painted in zip(streams, paints, strict=True):
            started = time.perf_counter(), time.process_time()
            result = stream.segment(frame)
            seconds = time.perf_counter() - started[0], time.process_time() - started[1]
            painted.append(result.mean_colours(frame))
            squares = np.square(np.subtract(painted[-1], frame, dtype=np.float32))
            length = sum(np.count_nonzero(np.diff(result.labels, axis=axis)) for axis in (0, 1))
            figures.append((np.sqrt(3 * squares.mean()), length, result.count, *seconds))
    table = np.array(figures).reshape(len(frames), 2, -1)[1:]  # The first frame is plain in both.
    flicker = [seg.metrics.flicker(frames, painted).share for painted in paints]
    return np.column_stack([flicker, table.mean(axis=0)])


def camera_moves(frames: list[Picture]) -> bool:
    """Whether the whole scene shifts over five frames, more than a tenth of the time."""
    shifts = map(camera_shift, frames[::5], frames[5::5])
    return statistics.fmean(map(any, shifts)) > 0.1


def ids_kept_in_a_pan(photo: Picture) -> float:
    """The share of the first frame's regions whose id is still there in the last."""
    stream, generator = seg.FelzenszwalbStream(steady=True), np.random.default_rng(0)
    width = photo.shape[1] - PAN_STEP * PAN_FRAMES
    first, *_, last = (
        stream.segment(filmed(photo[:, PAN_STEP * number :][:, :width], generator)).details["ids"]
        for number in range(PAN_FRAMES + 1)
    )
    return float(np.isin(first, last).mean())


def made_up_clip(count: int) -> list[Picture]:
    """An image carried across a scene."""
    scene = read(SAMPLES / "pagoda.webp", (640, 480))
    carried = read(SAMPLES / "cat.webp", (180, 120))
    generator, frames = np.random.default_rng(0), []
    for number in range(count):
        frame = scene.copy()
        top, left = round(200 + 80 * np.sin(number / 13)), round(230 - 200 * np.cos(number / 25))
        frame[top : top + 120, left : left + 180] = carried
        frames.append(filmed(frame, generator))
    return frames


def filmed(scene: Picture, generator: np.random.Generator) -> Picture:
    """With a camera's noise and compression."""
    frame = scene + 2.5 * generator.standard_normal(scene.shape, np.float32)
    file = io.BytesIO()
    Image.fromarray(frame.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=85)
    return np.array(Image.open(file))


if __name__ == "__main__":
    run_as_command(measure)
