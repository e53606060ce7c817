import asyncio

from server.budgets import MemoryBudget
from server.figures.kit.answer_cache import AnswerCache


class Jobs(list):
    def submit(self):
        self.append(asyncio.get_running_loop().create_future())
        return self[-1]


async def asking(cache, jobs, count, key="key"):
    readers = [asyncio.create_task(cache.get(key, jobs.submit)) for _ in range(count)]
    await asyncio.sleep(0)
    return readers


def test_a_class_shares_one_job_that_outlives_whoever_asked_first():
    async def scene():
        cache, jobs = AnswerCache(MemoryBudget(3200)), Jobs()
        first, *rest = await asking(cache, jobs, 30)
        first.cancel()
        await asyncio.wait([first])
        jobs[0].set_result(b"answer")
        assert set(await asyncio.gather(*rest, cache.get("key", jobs.submit))) == {b"answer"}
        assert await cache.get("key", jobs.submit) == b"answer"
        assert len(jobs) == 1

    asyncio.run(scene())


def test_a_job_is_cancelled_when_all_have_left_and_a_failure_is_not_kept():
    async def scene():
        cache, jobs = AnswerCache(MemoryBudget(3200)), Jobs()
        for reader in (readers := await asking(cache, jobs, 2)):
            reader.cancel()
        await asyncio.wait(readers)
        assert jobs[0].cancelled()
        (reader,) = await asking(cache, jobs, 1)
        jobs[1].set_exception(KeyError())
        await asyncio.wait([reader])
        assert isinstance(reader.exception(), KeyError)
        await asking(cache, jobs, 1)
        assert len(jobs) == 3

    asyncio.run(scene())


def test_the_oldest_answers_make_room():
    async def scene():
        cache, jobs = AnswerCache(MemoryBudget(3200)), Jobs()
        for key in "abcba":
            (reader,) = await asking(cache, jobs, 1, key)
            if not jobs[-1].done():
                jobs[-1].set_result(bytes(40))
            await reader
        assert (len(jobs), cache.nbytes) == (4, 80)

    asyncio.run(scene())
