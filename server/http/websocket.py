"""uvicorn's websocket, made safe against clients that never read or never finish a message."""

import asyncio
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from ..budgets import MemoryBudget
from ..errors import RefusedError

_TRY_AGAIN_LATER = 1013
_LINGER_SECONDS = 2


class BudgetedProtocol(WebSocketsSansIOProtocol):
    """A message counts against the memory budget from its first byte until it is dealt with.

    Otherwise every socket could hold one of the largest, half sent.
    """

    _arriving = _delivered = 0
    _turned_away = False

    @property
    def _budget(self) -> MemoryBudget:
        return self.config.app.state.budget  # type: ignore[union-attr]

    def data_received(self, data: bytes) -> None:
        if self._turned_away:
            return
        try:
            self._budget.hold(len(data), so_far=self._arriving)
        except RefusedError:
            return self.transport.abort() if self.close_sent else self._turn_away()
        self._arriving += len(data)
        super().data_received(data)

    def _turn_away(self) -> None:
        """Let go of the message, but stay a moment: a reset would lose the close code."""
        self.conn.fail(_TRY_AGAIN_LATER, "The server has no room for this frame.")
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.queue.put_nowait({"type": "websocket.disconnect", "code": _TRY_AGAIN_LATER})
        self._turned_away = self.close_sent = True
        self.close_timer = self.loop.call_later(_LINGER_SECONDS, self.transport.abort)
        self._let_go()

    async def receive(self) -> Any:
        self._budget.release(self._delivered)
        self._delivered = 0
        message = await super().receive()
        self._delivered, self._arriving = self._arriving, 0
        return message

    def connection_lost(self, exc: Exception | None) -> None:
        self._let_go()
        super().connection_lost(exc)

    def _let_go(self) -> None:
        self._budget.release(self._arriving + self._delivered)
        self._arriving = self._delivered = 0
        self.conn.reader.discard()  # It is in a cycle, and would wait for the collector.
        self.frames = []

    async def send(self, message: Any) -> None:
        """Return only when the message has left, so that its bytes stay in the budget till then."""
        await super().send(message)
        await self.writable.wait()

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        """A polite close would wait for ever for the unread bytes to leave."""
        super().on_task_complete(task)
        if not self.writable.is_set():
            self.transport.abort()
