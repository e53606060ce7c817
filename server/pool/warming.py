"""Getting every kernel compiled, and loaded into every worker, before anyone asks for it.

Workers only load kernels from the cache, which takes moments. What is missing is compiled by a
process of its own, so no job waits for a method that it does not use.
"""

import asyncio
import logging
from collections.abc import Iterable

from ..errors import RefusedError
from .job import Job, NeedsCompilingError
from .pool import Pool
from .worker import Worker

_LOOK_AGAIN_SECONDS = 0.25


async def keep_warm(pool: Pool, warm_ups: Iterable[Job]) -> None:
    """Run each job once in each idle worker of its lane, and again in a worker's replacement."""
    lanes, wanted, compiled = pool.lanes, list(warm_ups), set[Job]()
    compiler = Worker(pool.settings, pool.settings.worker_niceness)
    try:
        while True:
            cold = [
                (job, worker)
                for job in wanted
                for worker in lanes.workers[job.lane]
                if worker not in lanes.busy and worker.warmed.get(job.kernels, 0) != worker.pid
            ]
            if not cold:
                await compiler.close()
                await asyncio.sleep(_LOOK_AGAIN_SECONDS)
                continue
            job, worker = cold[0]
            try:
                if await _load(pool, worker, job):
                    continue
                if job in compiled:
                    raise RuntimeError("its kernels were not cached; is NUMBA_CACHE_DIR writable?")
                async with pool.compiling[job.kernels]:
                    await compiler.run(job, may_compile=True)
                compiled.add(job)
            except (RefusedError, RuntimeError) as error:
                logging.getLogger(__name__).warning("Gave up warming %s: %s", job.kernels, error)
                wanted.remove(job)
    finally:
        await compiler.close()


async def _load(pool: Pool, worker: Worker, job: Job) -> bool:
    """Whether the kernels were in the cache."""
    pool.lanes.busy.add(worker)
    try:
        await worker.run(job)
    except NeedsCompilingError:
        return False
    finally:
        pool.lanes.release(worker)
    if worker.pid is None:
        raise RuntimeError("it takes a worker past SEGSCOPE_WORKER_BYTES")
    worker.warmed[job.kernels] = worker.pid
    return True
