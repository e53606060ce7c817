"""POST /api/labels and POST /api/score."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Response

from segmentation import InputError
from segmentation.catalog import METHODS
from segmentation.spec.parameters import Parameter

from ..errors import TooLargeError
from ..export import scores
from ..http.context import Context
from ..http.openapi import BINARY, REFUSALS, query_parameter
from ..http.query import take, take_all
from ..images.decoded import fit
from ..images.label_maps import DeflatedRuns
from ..pool.job import QUICK_PIXELS, Job
from .export import LABEL_MAP, Count, check_runs, largest_map, split_body

router = APIRouter(responses=REFUSALS)

_CPU_SECONDS = 30
_IMAGE = {name: Count(label=name.title(), help="The image's.") for name in ("width", "height")}
_ORIGINAL = {
    f"input_{name}": Count(label=f"Input {name}", help="The image's, before it was shrunk.")
    for name in _IMAGE
}
_TWO_MAPS = LABEL_MAP | {
    f"truth_{name}": Count(label=f"Truth's {name}", help=f"As {name}, for the truth.")
    for name in ("width", "height", "runs")
}


def _described(body: str, required: dict[str, Parameter], **optional: Parameter) -> dict[str, Any]:
    return {
        "parameters": [
            query_parameter(name, kind.schema()) | {"required": name in required}
            for name, kind in (required | optional).items()
        ],
        "requestBody": {"description": body, "content": {"application/octet-stream": BINARY}},
    }


def _refuse_the_rest(query: dict[str, str]) -> None:
    for name in query:
        raise InputError(f"There is no parameter {name!r:.60}.")


@router.post(
    "/api/labels", openapi_extra=_described("A .npy file or a PNG.", {**_IMAGE}, **_ORIGINAL)
)
async def labels(context: Context) -> Response:
    """A label map's file as runs, numbered from 0, at the size of the image that it belongs to."""
    settings, query = context.settings, dict(context.request.query_params)
    width, height = size = tuple(take_all(query, _IMAGE))
    input_width, input_height = (
        take(query, *pair, side) for pair, side in zip(_ORIGINAL.items(), size, strict=True)
    )
    _refuse_the_rest(query)
    check_runs(width * height, 1, largest_map(settings))
    if input_width * input_height > settings.upload_pixels:
        raise TooLargeError(f"The image may have {settings.upload_pixels:,} pixels at most.")
    image, original = (width, height), (input_width, input_height)
    downloads = [fit(image, settings.pixel_budget(method)) for method in METHODS.values()]
    sizes = [image, original, fit(original, settings.full_size_pixels), *downloads]
    context.check_room()
    work = partial(scores.read, await context.body(), sizes)
    memory = 12 * input_width * input_height + 100 * width * height
    return context.reply(await context.run(Job(work, "labels", _CPU_SECONDS, "long", memory)))


@router.post(
    "/api/score",
    openapi_extra=_described("The labels and then the truth, each as for /api/export.", _TWO_MAPS),
)
async def score(context: Context) -> Response:
    """How well one label map agrees with another, and where they differ."""
    query = dict(context.request.query_params)
    width, height, runs, label_bytes, *truth = take_all(query, _TWO_MAPS)
    _refuse_the_rest(query)
    truth_width, truth_height, truth_runs = truth
    check_runs(width * height, runs, largest_map(context.settings))
    check_runs(truth_width * truth_height, truth_runs, largest_map(context.settings))
    pixels = max(width * height, truth_width * truth_height)
    quick = pixels <= QUICK_PIXELS and runs + truth_runs <= QUICK_PIXELS // 8
    context.check_room(quick=quick)
    ours, theirs = split_body(await context.body(), label_bytes)
    maps = (
        DeflatedRuns(width, height, runs, ours),
        DeflatedRuns(truth_width, truth_height, truth_runs, theirs),
    )
    work = partial(scores.score, *maps)
    job = Job(
        work, "labels", _CPU_SECONDS, "quick" if quick else "long", 0 if quick else 200 * pixels
    )
    return context.reply(await context.run(job))
