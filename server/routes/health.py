"""GET /healthz."""

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse

router = APIRouter()


@router.get("/healthz", responses={503: {"description": "The live kernel is not compiled yet."}})
async def health(request: Request) -> JSONResponse:
    """Whether the live view can start at once."""
    warm_up = request.app.state.live.warm_up()
    if warm_up.done() and warm_up.result():
        return JSONResponse({"status": "ready"})
    state = "failed" if warm_up.done() else "compiling"
    return JSONResponse({"status": state}, 503, {"Retry-After": "1"})
