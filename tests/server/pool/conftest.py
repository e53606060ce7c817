import contextlib
import os
from multiprocessing import resource_tracker

import psutil
import pytest

from server.budgets import MemoryBudget
from server.pool.pool import Pool
from server.settings import Settings


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def make_pool():
    """Makes pools of one long worker, and checks that they leave no process behind."""
    if os.name == "posix":  # One for the life of this process, whoever spawns first.
        resource_tracker.ensure_running()
    before = set(psutil.Process().children())
    async with contextlib.AsyncExitStack() as stack:

        def make(**changes):
            defaults = {"workers": 1, "quick_workers": 0, "worker_niceness": 0}
            settings = Settings(**defaults | changes)
            pool = Pool(settings, MemoryBudget(settings.budget_bytes))
            stack.push_async_callback(pool.aclose)
            return pool

        yield make
    assert set(psutil.Process().children()) <= before


@pytest.fixture
def cold_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
