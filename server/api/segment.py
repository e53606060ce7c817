"""GET /api/methods, and POST /api/segment/{method} for each method in the catalog."""

from collections.abc import Mapping
from functools import partial
from typing import Any, get_args

from fastapi import APIRouter, HTTPException, Request, Response

from segmentation.catalog import METHODS
from segmentation.spec.method import Method
from segmentation.spec.parameters import Choice

from ..picture import Picture
from ..pool.job import Job
from ..settings import MEGABYTE, Settings
from . import work
from .openapi import BINARY, REFUSALS, Segmentation, query_parameter, takes_picture
from .query import MAX_PIXELS, method_parameters, no_such_method, query_of, take
from .visit import CurrentVisit, fact_headers

router = APIRouter()

_FORMAT = Choice(
    label="Format",
    help="json: labels as runs. png: mean colours. npy: labels. trace: json, with the steps taken.",
    options=get_args(work.Format),
)
_FILE_TYPES = {"png": "image/png", "npy": "application/octet-stream"}
_QUICK_PIXELS = 640 * 480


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


def segment_job(
    settings: Settings,
    method: Method,
    picture: Picture,
    parameters: Mapping[str, Any],
    form: work.Format = "json",
) -> Job:
    budget = settings.pixel_budget(method)
    pixels = min(picture.width * picture.height, budget)
    quick = method.live and pixels <= _QUICK_PIXELS
    # Methods with small budgets peak near 300 MB. Felzenszwalb's worst case grows by the pixel.
    memory = max(min(1000 * pixels, 300 * MEGABYTE), 128 * pixels)
    call = partial(work.segment, method.name, picture, budget, parameters, form)
    return Job(call, method.name, settings.time_limit(method), quick, 0 if quick else memory)


def _add_route(method: Method) -> None:
    own = {**method.schema(), "format": _FORMAT.schema() | {"default": "json"}}

    @router.post(
        f"/api/segment/{method.name}",
        operation_id=method.name,
        summary=method.title,
        description=method.summary,
        response_model=Segmentation,
        responses={200: {"content": dict.fromkeys(_FILE_TYPES.values(), BINARY)}, **REFUSALS},
        openapi_extra=takes_picture(query_parameter(*entry) for entry in own.items()),
    )
    async def segment(visit: CurrentVisit) -> Response:
        settings, query = visit.settings, query_of(visit.request)
        form = take(query, "format", _FORMAT, "json")
        most = settings.pixel_budget(method)
        most = min(most, take(query, "max_pixels", MAX_PIXELS, most))
        if form == "trace":
            most = min(most, settings.trace_pixels)
        parameters = method_parameters(method, query)
        if not method.live:  # Otherwise its lane depends on the picture.
            visit.check_room()
        picture = await visit.picture(most)
        facts, body = await visit.run(segment_job(settings, method, picture, parameters, form))
        return visit.reply(body, _FILE_TYPES.get(form, "application/json"), fact_headers(facts))


for _method in METHODS.values():
    _add_route(_method)


@router.post("/api/segment/{name}", include_in_schema=False)
async def unknown_method(name: str) -> None:
    raise HTTPException(404, no_such_method(name))
