"""Bounding HTTP connections, and dropping those that a client holds and does nothing with."""

import asyncio
from typing import Any

from starlette.responses import JSONResponse
from uvicorn.protocols.http.h11_impl import H11Protocol

from ..settings import Settings


class ImpatientProtocol(H11Protocol):
    """uvicorn waits for ever both for a request's head and for a client to read its reply."""

    def __init__(self, *, settings: Settings, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._settings = settings
        self._drains = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._check(None)
        if len(self.connections) > 2 * self._settings.connections:
            transport.abort()  # Even waiting to refuse it takes memory and a descriptor.
        elif len(self.connections) > self._settings.connections:
            detail = "The server has all the connections that it can take. Try again soon."
            headers = {"Retry-After": str(self._settings.retry_seconds), "Connection": "close"}
            self.app = JSONResponse({"detail": detail}, 503, headers)

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_check.cancel()
        super().connection_lost(exc)

    def resume_writing(self) -> None:
        self._drains += 1
        super().resume_writing()

    def _check(self, before: object) -> None:
        if self not in self.connections:  # It has become a websocket.
            return
        unsent = self.transport.get_write_buffer_size()
        our_turn = not unsent and self.cycle is not None and not self.cycle.response_complete
        now = None if our_turn else (self.cycle, unsent, self._drains)
        if now is not None and now == before:
            self.transport.abort()
        else:
            self._next_check = self.loop.call_later(self._settings.stall_seconds, self._check, now)
