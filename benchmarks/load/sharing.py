"""What a class shares: the decoders, and the figures of the chapter that all of it opens."""

import asyncio
import io
import json
import re
import time
from typing import Any

import numpy as np
from PIL import Image

from benchmarks.launch import Site
from benchmarks.live_client import Clip, encoded
from benchmarks.load.readers import CLASS_SIZE, crowd, tab
from benchmarks.load.unruly import posting
from benchmarks.report import Row
from server.chapters.chapter import all_chapters

_HUGE_UPLOADS = 10
_FIGURE_PLAN = re.compile(r'<figure .*?<script type="application/json">(.*?)</script>', re.DOTALL)


async def huge_uploads(site: Site, clip: Clip) -> list[Row]:
    file = io.BytesIO()
    Image.new("RGB", (11_000, 9_000), "teal").save(file, "PNG", compress_level=1)
    huge = file.getvalue()
    photo = encoded(np.asarray(Image.fromarray(clip.frames[0]).resize((4000, 3000))))

    async def seconds(file: bytes) -> float:
        async with tab(site) as http:
            started = time.perf_counter()
            (await http.post("/api/image", content=file)).raise_for_status()
            return time.perf_counter() - started

    alone, one_huge = await seconds(photo), await seconds(huge)
    async with tab(site) as greedy, crowd() as (group, _):
        for _ in range(_HUGE_UPLOADS):
            group.create_task(greedy.post("/api/image", content=huge))
        await asyncio.sleep(0.3)
        behind = await seconds(photo)
    for _ in range(_HUGE_UPLOADS):
        async with posting(site, "/api/image", huge):
            await asyncio.sleep(0.03)
    after = await seconds(photo)
    return [
        Row(
            f"A 12 MP photo {when}: its delay, over the time of one",
            max(taken - alone, 0) / one_huge,
            "×",
            f"{taken:.2f} s; alone {alone:.2f} s; one takes {one_huge:.2f} s",
            at_most=2,
        )
        for when, taken in (
            ("behind one tab's ten 99 MP uploads", behind),
            ("after ten that were abandoned", after),
        )
    ]


async def opening_a_chapter(site: Site, _: Clip) -> list[Row]:
    """Each reader asks at once for every figure, though a browser waits until one is near."""
    times = {}
    for slug in all_chapters():
        started = time.perf_counter()
        async with crowd() as (group, _stop):
            for _reader in range(CLASS_SIZE):
                group.create_task(_read(site, slug))
        times[slug] = time.perf_counter() - started
    slowest = max(times, key=times.__getitem__)
    what = f"{CLASS_SIZE} readers open a chapter together: all its figures within"
    detail = f"{slowest}; the median chapter takes {np.median([*times.values()]):.1f} s"
    return [Row(what, times[slowest], "s", detail, at_most=5)]


async def _read(site: Site, slug: str) -> None:
    async with tab(site) as http:
        page = (await http.get(f"/learn/{slug}")).raise_for_status().text
        plans = [plan for plan in map(json.loads, _FIGURE_PLAN.findall(page)) if plan["function"]]
        assert plans, f"{slug} has no figures"
        asking = (http.post(f"/api/figure/{p['function']}", params=_resting(p)) for p in plans)
        for reply in await asyncio.gather(*asking):
            reply.raise_for_status()


def _resting(plan: dict[str, Any]) -> dict[str, str]:
    query = {name: json.dumps(plan["schemas"][name]["default"]) for name in plan["asked"]}
    return query | ({"sample": plan["sample"]} if plan["sample"] else {})
