"""One live socket. At most one frame waits here, and a newer one replaces it: lag cannot grow."""

import asyncio
import logging
import time
from dataclasses import replace

from fastapi import WebSocket, WebSocketDisconnect

from segmentation.spec.clock import Stopwatch

from . import wire
from .memory import Kept
from .pacing import Pacer
from .service import Service
from .wire import Frame, FrameError
from .work import Reply, segment_frame

_MOST_UNDER_WAY = 2
_REPLY_COPIES = 3  # Until a reply is read, there is its payload, its message and the socket's copy.
_log = logging.getLogger(__name__)


class Session:
    def __init__(self, socket: WebSocket, service: Service) -> None:
        self._socket = socket
        self._service = service
        self._settings = service.settings
        self._kept = Kept()
        self._pacer = Pacer(service.scheduler.thread_count)
        self._waiting: Frame | None = None
        self._under_way: dict[asyncio.Task[None], Frame] = {}
        self._tasks = asyncio.TaskGroup()
        self._closed = False

    async def serve(self) -> None:
        """Answer frames until the client leaves, falls silent or stops reading."""
        self._service.scheduler.join(self)
        try:
            await self._socket.accept()
            async with self._tasks:
                try:
                    while True:
                        await self._accept(await self._receive())
                finally:
                    self._closed = True
        except* WebSocketDisconnect:
            pass
        finally:
            self._take_waiting()
            self._service.scheduler.leave(self)
            self._service.memory.check_out(self._kept)

    async def _receive(self) -> bytes:
        while True:
            try:
                async with asyncio.timeout(self._settings.live_idle_seconds):
                    message = await self._socket.receive()
            except TimeoutError:
                if self._waiting or self._under_way:
                    continue
                await self._write({"type": "websocket.close", "code": 1000, "reason": "idle"})
                raise WebSocketDisconnect from None
            if message["type"] == "websocket.disconnect":
                raise WebSocketDisconnect
            return message.get("bytes") or b""

    async def _accept(self, message: bytes) -> None:
        try:
            frame = wire.parse_frame(message, self._settings.live_frame_bytes)
            self._hold(len(frame.file))
        except FrameError as error:
            await self._send(wire.refusal(wire.frame_number(message), error))
            return
        stale = self._take_waiting()
        if stale and stale.brings_still and not (frame.moving or frame.brings_still):
            # These values are meant for the still that the stale frame was bringing.
            header = frame.header.model_copy(update={"still": True, "sample": stale.header.sample})
            frame = replace(frame, header=header, file=stale.file)
            self._hold(len(frame.file))
        self._waiting = frame
        dropped = stale and wire.dropped(stale.number)
        del stale  # Its bytes are no longer counted, and the client may be slow to read.
        compiled = self._is_compiled(frame)
        self._service.scheduler.dispatch()
        if dropped:
            await self._send(dropped)
        if not compiled:
            await self._send(wire.compiling(frame.method))

    def _hold(self, nbytes: int) -> None:
        if not self._service.memory.hold(nbytes):
            raise FrameError("busy", "The server has no room for this frame. Try again shortly.")

    def _take_waiting(self) -> Frame | None:
        frame, self._waiting = self._waiting, None
        if frame:
            self._service.memory.release(len(frame.file))
        return frame

    def _is_compiled(self, frame: Frame) -> bool:
        return self._service.warm_ups.of(frame.method, frame.values, frame.header.steady).done()

    @property
    def ready(self) -> bool:
        if self._closed or self._waiting is None or not self._is_compiled(self._waiting):
            return False
        together = [self._waiting, *self._under_way.values()]
        independent = not any(map(_uses_kept, together))
        return len(together) <= (_MOST_UNDER_WAY if independent else 1)

    def start(self) -> None:
        frame, self._waiting = self._waiting, None
        assert frame
        self._service.memory.check_out(self._kept)
        if not _uses_kept(frame):
            self._kept.reused = None
        work = self._service.scheduler.run(self, lambda: self._work(frame))
        task = self._tasks.create_task(self._answer(frame, work, list(self._under_way)))
        self._under_way[task] = frame
        task.add_done_callback(self._finish)

    def _work(self, frame: Frame) -> Reply | FrameError:
        """Runs on one of the scheduler's threads."""
        watch = Stopwatch(self._settings.live_seconds)
        most_pixels = self._settings.live_frame_pixels
        try:
            return segment_frame(
                frame, self._kept, most_pixels, lambda: self._closed or watch.expired()
            )
        except FrameError as error:
            return error
        except Exception:
            _log.exception("%s failed on a live frame", frame.method.name)
            self._kept.reused = None
            return FrameError("failed", "The server failed on this frame; its log says why.")

    async def _answer(
        self,
        frame: Frame,
        work: asyncio.Future[Reply | FrameError],
        earlier: list[asyncio.Task[None]],
    ) -> None:
        # Shielded, because the scheduler must count the thread as busy until it really is free.
        outcome = await asyncio.shield(work)
        self._service.memory.check_in(self._kept)
        try:
            if isinstance(outcome, FrameError):
                raise outcome
            unread = _REPLY_COPIES * len(outcome.payload)
            self._hold(unread)
        except FrameError as error:
            await self._send(wire.refusal(frame.number, error))
            return
        try:
            if earlier:
                await asyncio.wait(earlier)
            await self._send(wire.pack(frame.number, self._paced(frame, outcome), outcome.payload))
        finally:
            self._service.memory.release(unread)

    def _finish(self, task: asyncio.Task[None]) -> None:
        self._service.memory.release(len(self._under_way.pop(task).file))
        self._service.scheduler.dispatch()

    def _paced(self, frame: Frame, reply: Reply) -> dict[str, object]:
        if not frame.moving:
            return reply.header
        pace = self._pacer.advise(
            now=time.monotonic(),
            pixels=reply.header["width"] * reply.header["height"],
            seconds=sum(reply.header["timings"].values()),
            round_trip=frame.header.round_trip,
            crowd=self._service.crowd_with(self),
        )
        return reply.header | {"pace": pace}

    async def _send(self, message: bytes | str) -> None:
        kind = "bytes" if isinstance(message, bytes) else "text"
        await self._write({"type": "websocket.send", kind: message})

    async def _write(self, event: dict[str, object]) -> None:
        try:
            async with asyncio.timeout(self._settings.stall_seconds):
                await self._socket.send(event)
        # uvicorn raises RuntimeError if it has itself closed the socket, as on a missed ping.
        except (TimeoutError, WebSocketDisconnect, RuntimeError) as error:
            self._closed = True
            raise WebSocketDisconnect from error


def _uses_kept(frame: Frame) -> bool:
    return frame.header.steady or not frame.moving
