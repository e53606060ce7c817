"""Who gets which worker next.

Each lane has its own workers, so no number of long jobs can hold up a quick one or a decoder.
The long lane's workers also take quick jobs when they have nothing else to do.
"""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass

from ..settings import Settings
from .fair_queue import FairQueue
from .job import Job, Lane
from .worker import Worker


@dataclass(eq=False)
class _Ticket:
    job: Job
    worker: asyncio.Future[Worker]
    place: int = 0


class Lanes:
    def __init__(self, settings: Settings) -> None:
        long = [Worker(settings, settings.worker_niceness) for _ in range(settings.workers)]
        self.quick_only = [Worker(settings) for _ in range(settings.quick_workers)]
        self.workers: dict[Lane, list[Worker]] = {
            "long": long,
            "quick": self.quick_only + long,
            "decode": [Worker(settings) for _ in range(settings.decoders)],
        }
        self.queues = {lane: FairQueue[_Ticket]() for lane in self.workers}
        self.busy: set[Worker] = set()

    async def take(self, client: Hashable, job: Job) -> Worker:
        """Wait for the client's turn. The caller must `release` the worker."""
        ticket = _Ticket(job, asyncio.get_running_loop().create_future())
        self.queues[job.lane].add(client, ticket)
        self._deal()
        try:
            return await asyncio.shield(ticket.worker)
        except asyncio.CancelledError:
            self.queues[job.lane].discard(client, ticket)
            if ticket.worker.done():
                self.busy.remove(ticket.worker.result())
            self._deal()
            raise

    def release(self, worker: Worker) -> None:
        self.busy.remove(worker)
        self._deal()

    def _deal(self) -> None:
        for lane, queue in self.queues.items():
            idle = [worker for worker in self.workers[lane] if queue and worker not in self.busy]
            # One that is running already answers sooner than one that has to start.
            for worker in sorted(idle, key=lambda worker: worker.pid is None):
                if queue:
                    self.busy.add(worker)
                    queue.pop().worker.set_result(worker)
            for place, ticket in enumerate(queue, 1):
                if ticket.place != place:
                    ticket.place = place
                    ticket.job.on_progress("queued", place)
