import asyncio

import pytest

from server.errors import BusyError
from server.pool.warming import keep_warm
from tests.server.pool import jobs
from tests.server.pool.waiting import job, starts, until

pytestmark = pytest.mark.anyio


async def test_a_greedy_tab_cannot_starve_another_and_each_is_told_its_place(make_pool):
    pool, finished, news = make_pool(), [], []
    tasks = [pool.submit("greedy", job(jobs.echo, "greedy")) for _ in range(5)]
    modest = job(jobs.echo, "modest", on_progress=lambda *state: news.append(state))
    tasks.append(pool.submit("modest", modest))
    for task in asyncio.as_completed(tasks):
        finished.append(await task)
    assert finished.index("modest") == 2
    assert news == [("queued", 2), ("queued", 1), ("running", 0)]


async def test_a_full_lane_refuses_at_once_and_leaves_the_other_open(make_pool):
    pool = make_pool(waiting_jobs=3, jobs_per_tab=2)
    tasks = [pool.submit("a", job(jobs.pid)) for _ in range(2)]
    with pytest.raises(BusyError, match="This tab"):
        pool.submit("a", job(jobs.pid))
    tasks.append(pool.submit("b", job(jobs.pid)))
    with pytest.raises(BusyError, match="queue is full"):
        pool.submit("c", job(jobs.pid))
    await asyncio.gather(*tasks, pool.submit("a", job(jobs.pid, lane="quick")))
    pool.check_room("a", 2)


@pytest.mark.parametrize("lane", ["quick", "decode"])
async def test_long_jobs_cannot_block_another_lane(make_pool, tmp_path, lane):
    pool = make_pool(quick_workers=1)
    long = [pool.submit("a", job(jobs.hold, tmp_path / "gate", cpu_seconds=99)) for _ in range(3)]
    assert await pool.submit("b", job(jobs.echo, "quick", lane=lane)) == "quick"
    assert not any(task.done() for task in long)


async def test_a_slow_job_in_the_quick_lane_makes_way_and_still_gets_its_time(make_pool, tmp_path):
    pool, gate = make_pool(quick_workers=1, quick_seconds=0.02), tmp_path / "gate"
    pool.submit("a", job(jobs.hold, gate, cpu_seconds=99))
    slow = pool.submit("b", job(jobs.spin, cpu_seconds=1, lane="quick"))
    assert await pool.submit("c", job(jobs.echo, "quick", lane="quick")) == "quick"
    assert not slow.done()
    gate.touch()
    assert await slow > 0.99


async def test_jobs_wait_for_working_memory(make_pool, tmp_path):
    pool, gate = make_pool(workers=2, memory_bytes=26 * 10**8), tmp_path / "gate"
    news = []
    large = job(jobs.hold, gate, memory=6 * 10**8, on_progress=lambda state, _: news.append(state))
    tasks = [pool.submit("a", large) for _ in range(2)]
    await until(lambda: starts(gate))
    assert news.count("running") == 1
    gate.touch()
    assert len(set(await asyncio.gather(*tasks))) == 2


@pytest.mark.usefixtures("cold_cache")
async def test_compiling_is_done_once_outside_the_quick_lane_and_off_the_clock(make_pool):
    pool = make_pool(quick_workers=2, grace_seconds=0.1)
    cold = job(jobs.compiled, cpu_seconds=0.1, lane="quick")
    answers = await asyncio.gather(*(pool.submit(tab, cold) for tab in "ab"))
    assert sorted(answers) == [(6, False, False), (6, True, False)]
    assert await pool.submit("a", job(jobs.compiled)) == (6, True, False)  # The long worker did it.


@pytest.mark.usefixtures("cold_cache")
async def test_warming_holds_up_no_other_job_and_reaches_replacements(make_pool, tmp_path):
    pool, gate = make_pool(), tmp_path / "gate"
    (worker,) = pool.lanes.workers["long"]
    async with asyncio.TaskGroup() as group:
        warming = group.create_task(keep_warm(pool, [job(jobs.compile_slowly, gate)]))
        await until(lambda: starts(gate))
        assert await pool.submit("a", job(jobs.pid)) not in starts(gate)
        gate.touch()
        await until(lambda: worker.warmed)
        with pytest.raises(BusyError):
            await pool.submit("a", job(jobs.crash))
        await until(lambda: len(starts(gate)) == 3 and worker.pid in worker.warmed.values())
        assert starts(gate)[-1] == worker.pid
        warming.cancel()


async def test_warming_passes_over_a_method_that_fails(make_pool, caplog):
    pool = make_pool()
    async with asyncio.TaskGroup() as group:
        warming = group.create_task(keep_warm(pool, [job(jobs.crash), job(jobs.pid)]))
        await until(lambda: list(pool.lanes.workers["long"][0].warmed) == ["pid"])
        warming.cancel()
    assert "Gave up warming crash" in caplog.text
