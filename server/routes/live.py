"""WS /ws/live."""

from fastapi import APIRouter, WebSocket, status

from ..live.service import Service
from ..live.session import Session

router = APIRouter()


@router.websocket("/ws/live")
async def live(socket: WebSocket) -> None:
    service: Service = socket.app.state.live
    if len(service.scheduler) < service.settings.live_sockets:
        await Session(socket, service).serve()
    else:  # A browser learns the close code only of a socket that was first accepted.
        await socket.accept()
        await socket.close(status.WS_1013_TRY_AGAIN_LATER, "The server is full. Try again shortly.")
