"""Carrying out a plan on every core.

Kernels and codecs release the GIL, so threads serve, and start at once. They only compute: the
main thread does all the writing, so an interrupt has one place to tidy.
"""

import asyncio
import os
import signal
import sys
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from segmentation import threads

from ..budgets import MemoryBudget
from ..errors import refusal_for
from ..images.decode import ImageFile
from ..machine import memory_free_now
from .job import BatchJob, Outputs
from .plan import Plan, Task


class Report:
    """What the user is told, all on standard error."""

    def __init__(self) -> None:
        self.console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self.written = self.failed = 0

    def tell(self, path: Path, message: str, style: str = "") -> None:
        name = str(path) if str(path).isprintable() else ascii(str(path))
        self.console.print(f"{name}: {message}", style=style, soft_wrap=True)

    def fail(self, path: Path, message: str) -> None:
        self.failed += 1
        self.tell(path, message, "red")

    def sum_up(self, opening: str, passed_over: int) -> None:
        line = f"{opening}Wrote {_counted(self.written, 'file')}."
        if self.failed:
            line += f" Skipped {self.failed:,}, named above."
        if passed_over:
            line += f" Passed over {_counted(passed_over, 'file')} not named like a picture."
        self.console.print(line, soft_wrap=True)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def run(plan: Plan, job: BatchJob, cores: int, force: bool) -> int:
    """The exit status: 1 if anything was skipped."""
    report = Report()
    for problem in plan.problems:
        report.fail(*problem)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    hidden = not report.console.is_terminal
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with Progress(*columns, console=report.console, transient=True, disable=hidden) as progress:
            bar = progress.add_task("Segmenting", total=len(plan.tasks))
            asyncio.run(
                _run_tasks(plan.tasks, job, cores, force, report, partial(progress.advance, bar))
            )
    except KeyboardInterrupt:
        report.sum_up("Interrupted. ", plan.passed_over)
        sys.stderr.flush()
        os._exit(130)  # An ordinary exit would wait for threads that are deep in a kernel.
    finally:
        signal.signal(signal.SIGTERM, previous)
    report.sum_up("", plan.passed_over)
    return 1 if report.failed else 0


async def _run_tasks(
    tasks: list[Task],
    job: BatchJob,
    cores: int,
    force: bool,
    report: Report,
    advance: Callable[[], None],
) -> None:
    budget, waiting = MemoryBudget(memory_free_now()), iter(tasks)
    # Not the loop's own executor, for which an interrupted run would wait.
    in_thread = partial(asyncio.get_running_loop().run_in_executor, ThreadPoolExecutor(cores))

    def segment(task: Task, file: ImageFile) -> Outputs:
        with threads(max(cores // len(tasks), 1)):
            return job.segment(task, file, partial(report.tell, task.source))

    async def take_tasks() -> None:
        for task in waiting:
            try:
                file = await in_thread(job.open, task)
                async with budget.claim(job.memory(file)):
                    _keep(await in_thread(segment, task, file), force, report)
            except OSError as error:
                report.fail(task.source, f"{error.strerror}.")
            except MemoryError:
                report.fail(task.source, "There is not enough memory for this. Try --max-pixels.")
            except Exception as error:  # One image must not end a run of thousands.
                report.fail(task.source, str(refusal_for(error)))
            advance()

    await asyncio.gather(*(take_tasks() for _ in range(cores)))


def _keep(outputs: Outputs, force: bool, report: Report) -> None:
    for path, content in outputs.items():
        if not isinstance(content, bytes):
            report.fail(path, str(content))
            continue
        try:
            _save(path, content, force)
            report.written += 1
        except OSError as error:
            report.fail(path, f"Cannot write this. {error.strerror}.")


def _save(path: Path, content: bytes, force: bool) -> None:
    """Whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".segscope-{uuid.uuid4().hex}")
    try:
        unfinished.write_bytes(content)
        if not force and os.path.lexists(path):
            raise FileExistsError(0, "Something else has made it since the run began")
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
