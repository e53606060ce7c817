import asyncio
from types import SimpleNamespace

import numpy as np
import pytest

from server.budgets import MemoryBudget
from server.errors import BusyError, TooLargeError
from server.images.decoded import DecodedImage
from server.live.session_cache import SessionCache


def test_claims_are_met_in_order_and_never_exceed_the_memory():
    memory, order = MemoryBudget(12), []

    async def work(name, count):
        async with memory.claim(count):
            assert memory.claimed <= 9
            order.append(name)
            await asyncio.sleep(0)

    async def together():
        claims = {"first": 6, "oversized": 50, "small": 1, "nothing": 0}
        await asyncio.gather(*(work(*claim) for claim in claims.items()))

    asyncio.run(together())
    assert order == ["first", "nothing", "oversized", "small"]
    assert memory.claimed == 0


def cache_in(budget):
    """A still of 10 bytes, with 30 bytes of work."""
    still = DecodedImage(np.zeros((1, 10), np.uint8), 10, 1)
    cache = SessionCache(still, SimpleNamespace(nbytes=30))
    budget.check_in(cache)
    return cache


def test_the_oldest_work_goes_first_and_stills_last():
    budget = MemoryBudget(400)
    caches = [cache_in(budget) for _ in range(3)]
    assert [cache.nbytes for cache in caches] == [10, 40, 40]
    budget.hold(80)
    assert [cache.nbytes for cache in caches] == [0, 10, 10]


def test_data_past_its_share_is_refused_until_other_data_leaves():
    budget = MemoryBudget(400)
    budget.hold(60)
    with pytest.raises(BusyError):
        budget.hold(60)
    budget.release(60)
    with pytest.raises(TooLargeError):
        budget.hold(101)
    budget.hold(100)


def test_large_messages_leave_room_for_small_ones():
    budget = MemoryBudget(64 * 2**20)
    budget.hold(14 * 2**20)
    with pytest.raises(BusyError):
        budget.hold(1000, so_far=2**20)
    budget.hold(2**20)


def test_what_a_thread_is_using_is_left_alone():
    budget = MemoryBudget(400)
    cache = cache_in(budget)
    budget.check_out(cache)
    budget.hold(100)
    assert cache.nbytes == 40
