"""The pool: admitting jobs, and seeing each through the queue, compilation and a worker."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Coroutine, Hashable
from dataclasses import replace
from typing import Any

from segmentation.compiler.threads import CORES

from ..budgets import MemoryBudget
from ..errors import SHUTTING_DOWN, BusyError
from ..settings import Settings
from .job import Job, Lane, NeedsCompilingError, StoppedError
from .lanes import Lanes
from .worker import Worker


class Pool:
    """Workers start when they are first needed; `aclose` ends them."""

    def __init__(self, settings: Settings, budget: MemoryBudget) -> None:
        self.settings = settings
        self.lanes = Lanes(settings)
        self.compiling: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """By `Job.kernels`: held by whoever is compiling them."""
        self._budget = budget
        self._jobs: dict[asyncio.Task[Any], tuple[Hashable, Lane]] = {}
        self._runs: set[asyncio.Task[Any]] = set()
        self._closed = False

    def check_room(self, client: Hashable, count: int = 1, lane: Lane = "long") -> None:
        """Raise `BusyError` unless the lane has room for `count` more jobs from this client."""
        if self._closed:
            raise BusyError(SHUTTING_DOWN)
        clients = [owner for owner, its in self._jobs.values() if its == lane]
        if clients.count(client) + count > self.settings.jobs_per_tab:
            raise BusyError("This tab has too many jobs waiting. Try again when some finish.")
        if len(clients) + count > self.settings.waiting_jobs:
            raise BusyError("The server is busy and its queue is full. Try again soon.")

    def submit(self, client: Hashable, job: Job) -> asyncio.Task[Any]:
        """The job's answer, to await. Cancelling the task cancels the job."""
        self.check_room(client, lane=job.lane)
        task = asyncio.create_task(self._see_through(client, job))
        self._jobs[task] = client, job.lane
        task.add_done_callback(self._jobs.pop)
        return task

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Run something in the background, which is ended before the workers are."""
        task = asyncio.create_task(work)
        self._runs.add(task)
        task.add_done_callback(self._runs.discard)
        return task

    async def aclose(self) -> None:
        self._closed = True
        tasks = [*self._jobs, *self._runs]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        workers = {worker for lane in self.lanes.workers.values() for worker in lane}
        await asyncio.gather(*(worker.close() for worker in workers))

    async def _see_through(self, client: Hashable, job: Job) -> Any:
        """Compiling takes seconds, so a job first tries without, and never does it in the quick
        lane. One job compiles, and others that need the same kernels then find them cached."""
        while True:
            try:
                return await self._take_turn(client, job, may_compile=False)
            except StoppedError:
                job = replace(job, lane="long")
            except NeedsCompilingError:
                lock = self.compiling[job.kernels]
                someone_else_is = lock.locked()
                job.on_progress("compiling", 0)
                async with lock:
                    if not someone_else_is:
                        slow = replace(job, lane="long")
                        return await self._take_turn(client, slow, may_compile=True)

    async def _take_turn(self, client: Hashable, job: Job, may_compile: bool) -> Any:
        async with contextlib.AsyncExitStack() as held:
            worker = await self.lanes.take(client, job)
            held.callback(self.lanes.release, worker)
            await held.enter_async_context(self._budget.claim(job.memory))
            job.on_progress("compiling" if may_compile else "running", 0)
            alone = len(self._jobs) == 1
            run = self.start(worker.run(job, CORES if alone else 1, may_compile))
            try:
                while not (await asyncio.wait([run], timeout=self.settings.quick_seconds / 4))[0]:
                    if self._is_in_the_way(worker):
                        worker.stop()
            finally:
                # Killing is slow to recover from, so a cancelled job is given time to stop.
                await _wind_down(worker, run)
            return run.result()

    def _is_in_the_way(self, worker: Worker) -> bool:
        """Whether a job that was meant to be quick is not, while others wait behind it."""
        return (
            worker in self.lanes.quick_only
            and worker.cpu_used > self.settings.quick_seconds
            and bool(self.lanes.queues["quick"])
        )


async def _wind_down(worker: Worker, run: asyncio.Task[Any]) -> None:
    while not run.done():
        worker.stop()
        with contextlib.suppress(asyncio.CancelledError):  # Already on its way out.
            await asyncio.wait([run])
    if not run.cancelled():
        run.exception()  # Marks it as seen: nobody may be left to ask.
