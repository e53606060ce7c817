"""GET /api/methods, and POST /api/segment/{method} for each method in the catalog."""

from functools import partial
from typing import Any, get_args

from fastapi import APIRouter, HTTPException, Request, Response

from segmentation.catalog import METHODS
from segmentation.spec.method import Method
from segmentation.spec.parameters import Choice

from ..export import reply
from ..http.context import Context, fact_headers
from ..http.openapi import BINARY, REFUSALS, Segmentation, query_parameter, takes_image
from ..http.query import method_parameters, no_such_method, query_of, take, take_max_pixels
from ..images.decoded import DecodedImage
from ..pool.job import QUICK_PIXELS, Job
from ..run_method import Call
from ..settings import Settings

router = APIRouter()

_FORMAT = Choice(
    label="Format",
    help="json: labels as runs. png: mean colours. npy: labels. trace: json, with the steps taken.",
    options=get_args(reply.Format),
)
_FILE_TYPES = {"png": "image/png", "npy": "application/octet-stream"}


@router.get("/api/methods")
async def methods(request: Request) -> list[dict[str, Any]]:
    """Every method, with its limits on this server and its parameters as JSON Schema."""
    settings: Settings = request.app.state.settings
    return [
        {
            "name": method.name,
            "title": method.title,
            "summary": method.summary,
            "labels": method.labels,
            "live": method.live,
            "pixel_budget": settings.pixel_budget(method),
            "time_limit": settings.time_limit(method),
            "parameters": method.schema(),
        }
        for method in METHODS.values()
    ]


def segment_job(settings: Settings, call: Call, image: DecodedImage, form: reply.Format) -> Job:
    work, seconds = partial(reply.segment, call, form, image), settings.time_limit(call.method)
    pixels = image.width * image.height
    if call.method.live and call.pixels(pixels) <= QUICK_PIXELS:
        return Job(work, call.name, seconds, "quick")
    return Job(work, call.name, seconds, "long", call.memory(pixels, not image.is_plain))


def _add_route(method: Method) -> None:
    own = {**method.schema(), "format": _FORMAT.schema() | {"default": "json"}}

    @router.post(
        f"/api/segment/{method.name}",
        operation_id=method.name,
        summary=method.title,
        description=method.summary,
        response_model=Segmentation,
        responses={200: {"content": dict.fromkeys(_FILE_TYPES.values(), BINARY)}, **REFUSALS},
        openapi_extra=takes_image(query_parameter(*entry) for entry in own.items()),
    )
    async def segment(context: Context) -> Response:
        settings, query = context.settings, query_of(context.request)
        form = take(query, "format", _FORMAT, "json")
        most = take_max_pixels(query, settings.pixel_budget(method))
        if form == "trace":
            most = min(most, settings.trace_pixels)
        call = Call(method.name, method_parameters(method, query), most, trace=form == "trace")
        if not method.live:  # Otherwise its lane depends on the picture.
            context.check_room()
        image = await context.image(most)
        facts, body = await context.run(segment_job(settings, call, image, form))
        return context.reply(body, _FILE_TYPES.get(form, "application/json"), fact_headers(facts))


for _method in METHODS.values():
    _add_route(_method)


@router.post("/api/segment/{name}", include_in_schema=False)
async def unknown_method(name: str) -> None:
    raise HTTPException(404, no_such_method(name))
