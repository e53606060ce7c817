"""POST /api/compare: several methods on one picture, a JSON line for each as it finishes."""

import asyncio
import sys
from collections.abc import AsyncIterator
from dataclasses import replace
from functools import partial
from typing import Any

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from segmentation import InputError
from segmentation.catalog import METHODS

from ..errors import refusal_for
from ..http.context import Context, RequestContext, answer_of, in_pieces
from ..http.openapi import REFUSALS, query_parameter, takes_image
from ..http.query import method_parameters, no_such_method, query_of, take_max_pixels
from ..images.arrays import to_json
from ..pool.job import Job, State
from ..run_method import Call
from ..settings import COMPARED_BY_DEFAULT
from .segment import segment_job

router = APIRouter(responses=REFUSALS)

_PLACE_SECONDS = 1
_LINES = "application/x-ndjson"
_ANY_METHOD = f"({'|'.join(METHODS)})"
_METHODS_SCHEMA = {
    "type": "string",
    "description": "Python names, separated by commas.",
    "pattern": f"^{_ANY_METHOD}(,{_ANY_METHOD})*$",
    "default": ",".join(COMPARED_BY_DEFAULT),
}


@router.post(
    "/api/compare",
    response_class=StreamingResponse,
    responses={200: {"content": {_LINES: {}}}},
    openapi_extra=takes_image(
        [query_parameter("methods", _METHODS_SCHEMA)]
        + [
            query_parameter(f"{method.name}.{name}", schema)
            for method in METHODS.values()
            for name, schema in method.schema().items()
        ]
    ),
)
async def compare(context: Context) -> StreamingResponse:
    """One JSON line a method as it finishes: its segmentation, or `error` and `status`. Lines with
    `queued` come before that, and give its place in the queue and its `state`."""
    settings, query = context.settings, query_of(context.request)
    most = take_max_pixels(query, sys.maxsize)
    calls = [
        Call(name, parameters, min(most, settings.pixel_budget(METHODS[name])))
        for name, parameters in _chosen_methods(query).items()
    ]
    context.check_room(len(calls))
    image = await context.image(max(call.pixels(most) for call in calls))
    context.check_room(len(calls))
    comparison = _Comparison(context)
    for call in calls:
        comparison.start(
            call.name, replace(segment_job(settings, call, image, "json"), lane="long")
        )
    # The header asks proxies to pass each line on at once.
    headers = {"X-Accel-Buffering": "no"}
    return StreamingResponse(comparison.lines(), headers=headers, media_type=_LINES)


def _chosen_methods(query: dict[str, str]) -> dict[str, dict[str, Any]]:
    """The checked parameters of each method that takes part."""
    names = [name.strip() for name in query.pop("methods", _METHODS_SCHEMA["default"]).split(",")]
    texts: dict[str, dict[str, str]] = {name: {} for name in names}
    for key, text in query.items():
        name, dot, parameter = key.partition(".")
        if not dot:
            raise InputError(f"Name the method in {key!r:.60}, as in felzenszwalb.k=500.")
        texts.setdefault(name, {})[parameter] = text
    checked = {}
    for name in texts:
        if name not in METHODS:
            raise InputError(no_such_method(name))
        try:
            checked[name] = method_parameters(METHODS[name], texts[name])
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    return {name: checked[name] for name in names}


class _Comparison:
    """Keeps only each method's latest news, so a slow reader is never told of a stale wait."""

    def __init__(self, context: RequestContext) -> None:
        self._visit = context
        self._unfinished: set[str] = set()
        self._news: dict[str, bytes | dict[str, Any]] = {}
        self._placed: set[str] = set()
        self._reminder: asyncio.TimerHandle | None = None
        self._has_news = asyncio.Event()

    def start(self, name: str, job: Job) -> None:
        task = self._visit.submit(replace(job, on_progress=partial(self._progressed, name)))
        self._unfinished.add(name)
        task.add_done_callback(partial(self._finished, name))

    async def lines(self) -> AsyncIterator[bytes]:
        while self._unfinished or self._news:
            await self._has_news.wait()
            self._has_news.clear()
            while self._news:
                news = self._news.pop(next(iter(self._news)))
                line = news if isinstance(news, bytes) else to_json(news)
                async for piece in in_pieces(line + b"\n"):
                    yield piece

    def _progressed(self, name: str, state: State, place: int) -> None:
        self._news[name] = {"method": name, "queued": place, "state": state}
        if state != "queued" or name not in self._placed:
            self._placed.add(name)
            self._has_news.set()
        elif self._reminder is None:  # Each job that starts moves everyone else up a place.
            self._reminder = asyncio.get_running_loop().call_later(_PLACE_SECONDS, self._remind)

    def _remind(self) -> None:
        self._reminder = None
        self._has_news.set()

    def _finished(self, name: str, task: asyncio.Task[Any]) -> None:
        try:
            _, line = answer_of(task)
            self._visit.hold(len(line))
        except Exception as error:  # One method's failure leaves the others standing.
            refusal = refusal_for(error)
            line = to_json({"method": name, "error": str(refusal), "status": refusal.status})
        self._unfinished.remove(name)
        self._news[name] = line
        self._has_news.set()
