"""Well-behaved clients, which do what the page does."""

import asyncio
import contextlib
import itertools
import json
import time
import uuid
from collections.abc import AsyncIterator, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import httpx2
import numpy as np

from benchmarks.launch import Site
from benchmarks.live_client import Clip, Trip, live_client

CLASS_SIZE = 30
MOST_SECONDS = 120
"""No request, and no scene, may take longer."""
FIGURE = "/api/figure/felzenszwalb.scale"
"""A slider for k, on a photo of 450×300 pixels."""
ENDLESS: dict[str, Any] = {
    "sample": "pagoda",
    "methods": "mean_shift",
    "mean_shift.spatial_radius": 64,
    "mean_shift.kernel": "gaussian",
    "mean_shift.tolerance": 1e-5,
}
"""A comparison of one job, which uses all of its time."""


def tab(site: Site) -> httpx2.AsyncClient:
    return httpx2.AsyncClient(
        base_url=site.url,
        headers={"X-Tab": uuid.uuid4().hex},
        timeout=MOST_SECONDS,
        trust_env=False,
        verify=False,  # There is no TLS here, and loading certificates for each tab is slow.
    )


def percentile_95(seconds: Iterable[float]) -> float:
    """In milliseconds."""
    return 1000 * float(np.percentile(list(seconds), 95))


@dataclass
class Comparison:
    seconds: float = 0
    places: list[int] = field(default_factory=list)
    """Each place in the queue that it was told."""
    answers: list[dict[str, Any]] = field(default_factory=list)
    """Each method's result or error."""
    accepted: asyncio.Event = field(default_factory=asyncio.Event)
    running: asyncio.Event = field(default_factory=asyncio.Event)

    async def run(
        self, http: httpx2.AsyncClient, file: bytes = b"", query: Mapping[str, Any] | None = None
    ) -> "Comparison":
        started = time.perf_counter()
        async with http.stream("POST", "/api/compare", content=file, params=query) as reply:
            reply.raise_for_status()
            self.accepted.set()
            async for text in reply.aiter_lines():
                line = json.loads(text)
                if "queued" not in line:
                    self.answers.append(line)
                elif line["queued"]:
                    self.places.append(line["queued"])
                else:
                    self.running.set()
        self.seconds = time.perf_counter() - started
        return self

    async def run_in_a_tab(self, site: Site, file: bytes = b"", **query: Any) -> "Comparison":
        async with tab(site) as http:
            return await self.run(http, file, query)

    @property
    def statuses(self) -> list[int]:
        return [answer.get("status", 200) for answer in self.answers]


async def compare(site: Site, file: bytes = b"", **query: Any) -> Comparison:
    """From a tab of its own. Every method must answer."""
    comparison = await Comparison().run_in_a_tab(site, file, **query)
    assert set(comparison.statuses) == {200}, comparison.statuses
    return comparison


async def film(site: Site, clip: Clip, stop: asyncio.Event) -> list[Trip]:
    async with live_client(site.port) as client:
        return await client.play(clip, MOST_SECONDS, stop=stop)


async def start_live_threads(site: Site, clip: Clip) -> None:
    """They start at need and then stay, which would look like a leak."""
    async with crowd() as (group, stop):
        for _ in range(12):  # More than there are threads.
            group.create_task(film(site, clip, stop))
        await asyncio.sleep(0.5)


async def twice_a_second(
    site: Site, method: str, paths: Iterable[str], stop: asyncio.Event, delay: float = 0
) -> list[tuple[int, float]]:
    """Each request's status and seconds. Those count from when it was due, so lag cannot hide."""
    replies, due = [], time.perf_counter() + delay
    async with tab(site) as http:
        for path in paths:
            await asyncio.sleep(due - time.perf_counter())
            if stop.is_set():
                break
            reply = await http.request(method, path)
            replies.append((reply.status_code, time.perf_counter() - due))
            due += 0.5
    return replies


async def move_sliders(site: Site, readers: int, stop: asyncio.Event) -> list[tuple[int, float]]:
    """No two moves are alike, so none is answered from the cache."""
    random = np.random.default_rng()
    delays = np.random.default_rng(0).uniform(0, 0.5, readers)
    moves = (f"{FIGURE}?sample=pagoda&k={random.uniform(100, 500)}" for _ in itertools.count())
    each = await asyncio.gather(*(twice_a_second(site, "POST", moves, stop, at) for at in delays))
    return [reply for replies in each for reply in replies]


@contextlib.asynccontextmanager
async def crowd() -> AsyncIterator[tuple[asyncio.TaskGroup, asyncio.Event]]:
    """A group of clients, and the event that tells them to finish when the block ends."""
    stop = asyncio.Event()
    async with asyncio.timeout(MOST_SECONDS), asyncio.TaskGroup() as group:
        yield group, stop
        stop.set()
