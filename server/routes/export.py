"""POST /api/export."""

import hashlib
import re
import unicodedata
from functools import partial
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Response

from segmentation import InputError
from segmentation.catalog import METHODS
from segmentation.spec.parameters import Choice, Flag, Integer, Number, Parameter

from ..errors import TooLargeError
from ..export.download import MOST_DESCRIBED, export
from ..export.writers import WRITERS
from ..http.context import Context, fact_headers
from ..http.openapi import BINARY, REFUSALS, query_parameter, takes_image
from ..http.query import method_parameters, query_of, take, take_all, take_max_pixels
from ..images.label_maps import DeflatedRuns
from ..pool.job import QUICK_PIXELS, Job
from ..run_method import Call
from ..settings import Settings

router = APIRouter(responses=REFUSALS)

_CPU_SECONDS = 30
_LONGEST_STEM = 200  # Bytes. File systems allow 255, and a browser may add to the name.
Count = partial(Integer, minimum=1, maximum=2**31 - 1)
LABEL_MAP: dict[str, Parameter] = {
    "width": Count(label="Width", help="The label map's."),
    "height": Count(label="Height", help="The label map's."),
    "runs": Count(label="Runs", help="How many runs the label map has."),
    "label_bytes": Count(label="Label bytes", help="Where the label map ends in the body."),
}
_FORMAT = Choice(label="Format", help="A view, or a kind of data.", options=tuple(WRITERS))
_REQUIRED = {"format": _FORMAT, **LABEL_MAP}
_OPTIONAL: dict[str, tuple[Parameter, Any]] = {
    "wipe": (Number(label="Wipe", help="The picture's share.", minimum=0, maximum=1), 0.5),
    "highlight": (Count(label="Highlight", help="A label to outline or cut out.", minimum=0), None),
    "method": (Choice(label="Method", help="For format=python.", options=tuple(METHODS)), None),
    "connected": (Flag(label="Connected", help="Whether classes were split into regions."), False),
    "enlarged": (Flag(label="Enlarged", help="Refit the labels to the whole file."), False),
    "edge_runs": (Count(label="Edge runs", help="How many runs an edge map has."), 0),
}
_NAME = {"type": "string", "description": "The picture's file name, to name the download after."}
_OPENAPI = takes_image(
    [query_parameter(name, kind.schema()) | {"required": True} for name, kind in _REQUIRED.items()]
    + [query_parameter(name, kind.schema()) for name, (kind, _) in _OPTIONAL.items()]
    + [query_parameter("name", _NAME)]
)
_OPENAPI["requestBody"]["description"] = (
    "A zlib stream of little-endian uint32 (the runs' values, their lengths, and optionally an id "
    "for each label and an edge map's lengths), then the picture file that was segmented."
)


@router.post(
    "/api/export",
    response_class=Response,
    responses={200: {"content": {writer.media_type: BINARY for writer in WRITERS.values()}}},
    openapi_extra=_OPENAPI,
)
async def download(context: Context) -> Response:
    """A result as a file. `format=python` also takes `method` and that method's parameters."""
    settings, query = context.settings, query_of(context.request)
    form, width, height, runs, label_bytes = take_all(query, _REQUIRED)
    wipe, highlight, method, connected, enlarged, edge_runs = (
        take(query, name, *_OPTIONAL[name]) for name in _OPTIONAL
    )
    largest = largest_map(settings)
    max_pixels = take_max_pixels(query, settings.full_size_pixels if enlarged else largest)
    name = query.pop("name", "")
    call = _call(form, method, connected, query)
    if call and enlarged:
        raise InputError("format=python takes no enlarged: its script enlarges the labels itself.")
    pixels, most = width * height, settings.pixel_budget(METHODS[method]) if call else largest
    check_runs(pixels, max(runs, edge_runs - 1), most)

    quick = pixels <= QUICK_PIXELS and runs <= QUICK_PIXELS // 8 and not (call or enlarged)
    context.check_room(quick=quick)
    deflated, file = split_body(await context.body(), label_bytes)
    image = await context.image(max_pixels, file)
    packed = DeflatedRuns(width, height, runs, deflated, edge_runs)
    work = partial(export, form, image, packed, call, wipe, highlight, enlarged)
    written = image.width * image.height if enlarged else pixels
    memory = 24 * (written + runs + edge_runs) + 200 * min(runs, MOST_DESCRIBED)
    job = Job(work, "export", _CPU_SECONDS, "quick" if quick else "long", 0 if quick else memory)
    if call:  # It runs the method, under the method's own limits, and then has to write.
        seconds = settings.time_limit(call.method)
        job = Job(
            work, call.name, seconds, "long", max(call.memory(pixels, not image.is_plain), memory)
        )
    headers = fact_headers({"in_range": list(image.in_range), "pages": image.pages})
    headers["Content-Disposition"] = attachment(name, WRITERS[form].ending)
    return context.reply(await context.run(job), WRITERS[form].media_type, headers)


def largest_map(settings: Settings) -> int:
    """The most pixels that any result of this server's has."""
    return max(*map(settings.pixel_budget, METHODS.values()), settings.live_frame_pixels)


def check_runs(pixels: int, runs: int, most_pixels: int) -> None:
    if pixels > most_pixels:
        raise TooLargeError(f"The labels cover {pixels:,} pixels; the limit is {most_pixels:,}.")
    if runs > pixels:
        raise InputError(f"runs must be at most the number of pixels, {pixels:,}; got {runs:,}")


def split_body(body: bytes, label_bytes: int) -> tuple[bytes, bytes]:
    if len(body) < label_bytes:
        raise InputError(f"label_bytes is {label_bytes:,}, but the body has only {len(body):,}.")
    return body[:label_bytes], body[label_bytes:]


def _call(form: str, method: str | None, connected: bool, rest: dict[str, str]) -> Call | None:
    """Whatever is left in the query belongs to the method."""
    if method is None and form == "python":
        raise InputError("format=python needs the method that made the labels, and its values.")
    if method is None:
        for name in rest:
            raise InputError(f"There is no parameter {name!r:.60}, unless method is given.")
        return None
    call = Call(method, method_parameters(METHODS[method], rest), connected=connected)
    return call if form == "python" else None


def attachment(name: str, ending: str) -> str:
    """A Content-Disposition that names the file after the image, whatever that was called."""
    stem = re.sub(r"\.\w{1,5}$", "", re.split(r"[/\\]", name)[-1])
    kept = (each if _belongs_in_a_name(each) else " " for each in stem)
    whole = "-".join("".join(kept).split()).strip(".-").encode() or b"segscope"
    if len(whole) > _LONGEST_STEM:  # The end stays, because it names the method.
        digest, part = hashlib.sha256(whole).hexdigest()[:6].encode(), _LONGEST_STEM // 2 - 4
        whole = b"-".join([whole[:part], digest, whole[-part:]])
    stem = whole.decode(errors="ignore")
    plain = re.sub(r"[^A-Za-z0-9.-]", "_", stem)
    return f"attachment; filename=\"{plain}{ending}\"; filename*=UTF-8''{quote(stem + ending)}"


def _belongs_in_a_name(character: str) -> bool:
    """Letters, their marks, digits, and the joiners that Persian and Indic spelling need."""
    return unicodedata.category(character)[0] in "LMN" or character in "._-\u200c\u200d"
