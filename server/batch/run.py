"""Carrying out a plan on every core.

Kernels and codecs release the GIL, so threads serve, and start at once. They only compute: the
main thread does all the writing, so an interrupt has one place to tidy.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from rich.progress import MofNCompleteColumn

from segmentation import InputError, threads

from ..budgets import MemoryBudget
from ..images.decode import ImageFile
from ..machine import memory_free_now
from .combined_table import PageTable, combined_table
from .job import BatchJob
from .ledger import digest
from .plan import Plan, Task
from .report import Report, counted


def run(plan: Plan, job: BatchJob, cores: int) -> int:
    """The exit status: 1 if anything was skipped."""
    report = Report()
    for problem in plan.found.problems:
        report.fail(*problem)
    with report.running(MofNCompleteColumn(), plan.found.passed_over) as progress:
        bar = progress.add_task("Segmenting", total=len(plan.tasks))
        asyncio.run(_Batch(plan, job, cores, report, partial(progress.advance, bar)).run())
    return 1 if report.failed else 0


class _Batch:
    def __init__(
        self,
        plan: Plan,
        job: BatchJob,
        cores: int,
        report: Report,
        advance: Callable[[float], None],
    ) -> None:
        self._plan, self._job, self._cores = plan, job, cores
        self._report, self._advance = report, advance
        self._tables: list[PageTable] = []
        self._free = memory_free_now()
        self._budget = MemoryBudget(self._free)
        # Not the loop's own executor, for which an interrupted run would wait.
        self._executor = ThreadPoolExecutor(cores)

    async def run(self) -> None:
        waiting = iter(self._plan.tasks)

        async def take_tasks() -> None:
            for task in waiting:
                await self._do_file(task)

        await asyncio.gather(*(take_tasks() for _ in range(self._cores)))
        if self._tables and (path := self._plan.combined_table):
            with self._report.failing_alone(path):
                self._combine_tables(path)

    def _combine_tables(self, path: Path) -> None:
        call, destination = self._job.call, self._plan.destination
        content = combined_table(self._tables, call.method.has_background and not call.connected)
        if destination.needs(path, job := digest(content), renews=True):
            destination.save(path, content, job, renews=True)
            self._report.written += 1
        else:
            self._report.kept += 1

    async def _do_file(self, task: Task) -> None:
        left = 1.0
        with self._report.failing_alone(task.source):
            file, job = await self._in_thread(self._job.open, task.source, self._free)
            if file.thumbnails:
                note = f"Passed over {counted(file.thumbnails, 'small page')}, as thumbnails."
                self._report.tell(task.source, note)
            for page, paths in enumerate(self._plan.outputs(task, file.pages)):
                name = f"{task.source}, page {page + 1}" if file.pages > 1 else str(task.source)
                with self._report.failing_alone(name):
                    done = await self._do_page(name, file, page, paths, f"{job}/{page}")
                    if paths.get("csv") in done:
                        self._tables.append(PageTable(task.source, page + 1, paths["csv"]))
                self._advance(1 / file.pages)
                left -= 1 / file.pages
        self._advance(left)

    async def _do_page(
        self, name: str, file: ImageFile, page: int, paths: dict[str, Path], job: str
    ) -> set[Path]:
        """The outputs that now hold this job's results."""
        self._report.stop_if_interrupted()
        missing, done = {}, set()
        for form, path in paths.items():
            with self._report.failing_alone(path):
                if self._plan.destination.needs(path, job):
                    missing[form] = path
                else:
                    self._report.kept += 1
                    done.add(path)
        if not missing:
            return done
        await self._in_thread(file.seek, page)
        async with self._budget.claim(self._job.memory(file, self._free)):
            tell = partial(self._report.tell, name)
            outputs = await self._in_thread(self._job.segment, file, missing, tell)
        for path, content in outputs.items():
            with self._report.failing_alone(path, "Cannot write this. "):
                if isinstance(content, InputError):
                    raise content
                self._plan.destination.save(path, content, job)
                self._report.written += 1
                done.add(path)
        return done

    async def _in_thread(self, work: Callable[..., Any], *arguments: Any) -> Any:
        def with_a_share_of_the_cores() -> Any:
            with threads(max(self._cores // len(self._plan.tasks), 1)):
                return work(*arguments)

        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._executor, with_a_share_of_the_cores)
