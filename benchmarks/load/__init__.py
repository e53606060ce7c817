"""Load and faults, aimed only at servers that this package starts on loopback."""

import asyncio
from collections.abc import Collection, Iterator
from pathlib import Path

from benchmarks.live import camera_frames
from benchmarks.live_client import Clip
from benchmarks.load import classroom, faults, memory, queueing, sharing, stopping
from benchmarks.load.watching import watched_site
from benchmarks.report import Row
from server.live.pacing import SIZES

_ON_ONE_SITE = {
    "pair": classroom.one_camera_and_a_comparison,
    "cameras": classroom.thirty_cameras,
    "comparisons": queueing.thirty_comparisons,
    "uploads": sharing.huge_uploads,
    "chapters": sharing.opening_a_chapter,
    "refusal": queueing.past_the_limits,
}
_ON_THEIR_OWN = {"faults": faults.measure, "stopping": stopping.measure, "memory": memory.measure}
PARTS = (*_ON_ONE_SITE, *_ON_THEIR_OWN)


def measure(data: Path | None, parts: Collection[str] = PARTS) -> Iterator[Row]:
    clip = camera_clip(data)
    if scenes := [scene for name, scene in _ON_ONE_SITE.items() if name in parts]:
        with watched_site() as site:
            for scene in scenes:
                yield from asyncio.run(scene(site, clip))
    for name, part in _ON_THEIR_OWN.items():
        if name in parts:
            yield from part(clip)


def camera_clip(data: Path | None) -> Clip:
    clip = Clip(camera_frames(data)[::4])
    for pixels in SIZES:  # Encoding in mid-run would be billed to the server.
        clip.at(pixels)
    return clip
