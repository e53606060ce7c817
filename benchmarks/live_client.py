"""A script's side of the live socket, for benchmarks and tests. docs/live.md has the format."""

import asyncio
import contextlib
import io
import itertools
import json
import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.pictures import Picture
from server.images.decoded import fit
from server.live.wire import PREFIX, pack

_FULL_PIXELS = 640 * 480


@dataclass(frozen=True)
class Answer:
    type: str
    """result, dropped or error."""
    frame: int | None
    header: dict[str, Any]
    arrays: dict[str, NDArray[Any]] = field(default_factory=dict)

    @property
    def labels(self) -> NDArray[Any]:
        flat = np.repeat(self.arrays["values"], self.arrays["lengths"])
        return flat.reshape(self.header["height"], self.header["width"])


def unpack(message: bytes | str) -> Answer:
    if isinstance(message, str):
        header = json.loads(message)
        return Answer(header["type"], header.get("frame"), header)
    number, length = PREFIX.unpack_from(message)
    at = PREFIX.size + length
    header, arrays = json.loads(message[PREFIX.size : at]), {}
    for name, width, entries in header["arrays"]:
        arrays[name] = np.frombuffer(message, f"<u{width}", entries, at)
        at += -(-width * entries // 4) * 4
    return Answer("result", number, header, arrays)


def encoded(picture: Picture, format: str = "JPEG", quality: int = 80) -> bytes:
    """By default, as the page sends a frame."""
    file = io.BytesIO()
    Image.fromarray(picture).save(file, format, quality=quality)
    return file.getvalue()


class Clip:
    """Frames to play in a loop, encoded once for each size that is asked for."""

    def __init__(self, frames: Sequence[Picture]) -> None:
        self.frames = frames
        self._files: dict[int | None, list[bytes]] = {}

    def at(self, pixels: int | None) -> list[bytes]:
        if pixels not in self._files:
            size = fit(self.frames[0].shape[1::-1], pixels)
            resized = (np.asarray(Image.fromarray(frame).resize(size)) for frame in self.frames)
            self._files[pixels] = [encoded(frame) for frame in resized]
        return self._files[pixels]


@dataclass(frozen=True)
class Trip:
    sent: float
    seconds: float
    answer: Answer


def frame_rate(trips: Sequence[Trip]) -> float:
    """Results a second, from the first frame sent to the last answer."""
    seconds = trips[-1].sent + trips[-1].seconds - trips[0].sent
    return sum(trip.answer.type == "result" for trip in trips) / seconds


class LiveClient:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self._numbers = itertools.count(1)

    async def send(self, file: bytes = b"", **header: Any) -> int:
        number = next(self._numbers)
        await self.socket.send(pack(number, header, file))
        return number

    async def receive(self) -> Answer:
        while (answer := unpack(await self.socket.recv())).type == "compiling":
            pass
        return answer

    async def ask(self, file: bytes = b"", **header: Any) -> Answer:
        await self.send(file, **header)
        return await self.receive()

    async def play(
        self,
        clip: Clip,
        seconds: float,
        in_flight: int | None = None,
        stop: asyncio.Event | None = None,
        **header: Any,
    ) -> list[Trip]:
        """Send frames as the page does, at the pace that the server advises, until `stop`.

        With `in_flight`, send them at full size and as fast as that many at a time allows.
        """
        pace: dict[str, Any] = {
            "pixels": None if in_flight else _FULL_PIXELS,
            "in_flight": in_flight or 1,
        }
        trips: list[Trip] = []
        sent: dict[int | None, float] = {}
        end, due = time.perf_counter() + seconds, 0.0
        while (playing := time.perf_counter() < end and not (stop and stop.is_set())) or sent:
            if playing and len(sent) < pace["in_flight"]:
                await asyncio.sleep(due - time.perf_counter())
                files = clip.at(pace["pixels"])
                scale = ((pace["pixels"] or _FULL_PIXELS) / _FULL_PIXELS) ** 0.5
                file = files[(len(trips) + len(sent)) % len(files)]
                last, now = trips[-1].seconds if trips else None, time.perf_counter()
                sent[await self.send(file, scale=scale, round_trip=last, **header)] = now
                due = now + 1 / pace["rate"] if "rate" in pace else now
            else:
                answer = await self.receive()
                started = sent.pop(answer.frame)
                trips.append(Trip(started, time.perf_counter() - started, answer))
                pace = pace if in_flight else answer.header.get("pace", pace)
        return trips

    async def flood(self, clip: Clip, seconds: float, rate: float) -> list[Trip]:
        """Send `rate` frames a second without waiting for any answer."""
        files, count = clip.at(None), round(seconds * rate)
        sent: dict[int | None, float] = {}

        async def send_all() -> None:
            start = time.perf_counter()
            for index in range(count):
                # Trips count from when a frame was due, so a blocked sender cannot hide lag.
                due = start + index / rate
                await asyncio.sleep(due - time.perf_counter())
                number = next(self._numbers)
                sent[number] = due
                await self.socket.send(pack(number, {}, files[index % len(files)]))

        trips = []
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(send_all())
            for _ in range(count):
                answer = await self.receive()
                started = sent.pop(answer.frame)
                trips.append(Trip(started, time.perf_counter() - started, answer))
        return trips


@contextlib.asynccontextmanager
async def live_client(port: int, **options: Any) -> AsyncIterator[LiveClient]:
    """A client of the site on this machine's `port`."""
    url = f"ws://127.0.0.1:{port}/ws/live"
    async with connect(url, max_size=None, compression=None, proxy=None, **options) as socket:
        yield LiveClient(socket)
