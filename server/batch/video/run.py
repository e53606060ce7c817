"""Segmenting videos. Decoding runs one frame ahead, and writing one frame behind."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from rich.progress import TaskID, TextColumn

from segmentation import threads
from segmentation.compiler.threads import prefetch

from ...export.views import VIEWS
from ...images.video import Clip, Frame, Sound
from ...run_method import Run
from ..destination import Destination
from ..job import BatchJob
from ..report import Report
from .outputs import Output, open_output
from .plan import VideoPlan
from .segmenter import Segmenter

_MOST_SOUNDS = 64  # Sound may go on long after the last frame.


def run_videos(plan: VideoPlan, job: BatchJob, cores: int, steady: bool | None, sound: bool) -> int:
    """The exit status: 1 if anything was skipped."""
    report = Report()
    with report.running(TextColumn("frame {task.fields[frame]:,}")) as progress, threads(cores):

        def advance(bar: TaskID, **state: Any) -> None:
            report.stop_if_interrupted()
            progress.update(bar, **state)

        for source, wanted in plan.outputs.items():
            if not (paths := _free_paths(wanted, plan.destination, report)):
                continue
            bar = progress.add_task("Segmenting", total=None, frame=0)
            with_sound = sound and any(form in VIEWS for form in paths)
            with report.failing_alone(source):
                with (
                    closing(Clip(source, job.file_pixels, with_sound)) as clip,
                    _opened(paths, plan.destination, clip) as outputs,
                ):
                    show, tell = partial(advance, bar), partial(report.tell, source)
                    _segment(clip, outputs, job, steady, show, tell)
                report.written += len(paths)
            progress.remove_task(bar)
    return 1 if report.failed else 0


def _free_paths(
    wanted: dict[str, Path], destination: Destination, report: Report
) -> dict[str, Path]:
    paths = {}
    for form, path in wanted.items():
        with report.failing_alone(path):
            if destination.needs(path, ""):
                paths[form] = path
    return paths


@contextmanager
def _opened(paths: dict[str, Path], destination: Destination, clip: Clip) -> Iterator[list[Output]]:
    """No file takes its name until all of them are finished."""
    with ExitStack() as files, ExitStack() as stack:
        outputs = []
        for form, path in paths.items():
            file = files.enter_context(destination.writing(path))
            outputs.append(stack.enter_context(closing(open_output(form, path, file, clip))))
        yield outputs
        for output in outputs:
            output.finish()


def _segment(
    clip: Clip,
    outputs: list[Output],
    job: BatchJob,
    steady: bool | None,
    show: Callable[..., None],
    tell: Callable[[str], None],
) -> None:
    segmenter, number, late = Segmenter(job.call, steady, job.deadline), 0, 0
    moments: Any = prefetch(_moments(clip))
    # Both threads have stopped when this block ends, so their files may then be closed.
    with ThreadPoolExecutor(1) as writer, closing(moments):
        writing = writer.submit(_write, outputs, [], None)
        for sounds, frame in moments:
            segmented = None
            if frame:
                image = frame.image.shrunk(job.call.max_pixels).read_over(job.in_range)
                if number == 0:
                    job.describe(image, tell)
                run = segmenter.segment(image)
                segmented = number, frame, run
                number, late = number + 1, late + (run.result.stopped == "deadline")
                seconds = float(frame.start * clip.time_base)
                show(total=clip.seconds or None, completed=seconds, frame=number)
            writing.result()
            writing = writer.submit(_write, outputs, sounds, segmented)
        writing.result()
    if late:
        tell(f"{late:,} of {number:,} frames stopped at the deadline.")


def _moments(clip: Clip) -> Iterator[tuple[list[Sound], Frame | None]]:
    """Each frame with the sound before it, so that reading one ahead decodes a frame."""
    sounds: list[Sound] = []
    for item in clip.read():
        if isinstance(item, Sound):
            sounds.append(item)
        if isinstance(item, Frame) or len(sounds) == _MOST_SOUNDS:
            yield sounds, item if isinstance(item, Frame) else None
            sounds = []
    yield sounds, None


def _write(
    outputs: list[Output], sounds: list[Sound], segmented: tuple[int, Frame, Run] | None
) -> None:
    for output in outputs:
        for sound in sounds:
            output.add_sound(sound)
        if segmented:
            output.add_frame(*segmented)
