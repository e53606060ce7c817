"""Pieces of the OpenAPI description that the routes share."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel

from segmentation.result import Stopped

from ..images.samples import SAMPLES
from .query import MAX_PIXELS

BINARY = {"schema": {"type": "string", "format": "binary"}}
_IN_RANGE = {
    "type": "array",
    "items": {"type": "number"},
    "minItems": 2,
    "maxItems": 2,
    "description": "The values that count as black and white. By default, they suit the image.",
}


class Problem(BaseModel):
    detail: str


class Runs(BaseModel):
    """Runs of equal labels in raster order. A run may span rows."""

    values: list[int]
    lengths: list[int]


class Segmentation(BaseModel):
    """The picture was shrunk if `width` and `height` are not the input's. Of its `pages`, the
    first was segmented, with the values in `in_range` as black and white."""

    method: str
    width: int
    height: int
    input_width: int
    input_height: int
    pages: int
    in_range: tuple[float, float]
    count: int
    seconds: float
    stopped: Stopped
    timings: dict[str, float]
    details: dict[str, Any]
    labels: Runs
    trace: dict[str, Any] | None = None
    arrays: dict[str, Any] | None = None


REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": description}
    for status, description in {
        400: "The Host header is not one of this server's names.",
        403: "The request came from another site's page.",
        408: "The upload stalled.",
        413: "The file or the picture is too large.",
        415: "The body is not a picture that the server reads.",
        422: "A parameter is wrong, or the file is damaged.",
        500: "A fault in the server, which its log describes.",
        503: "The server is busy: try again after Retry-After seconds.",
        504: "The job ran past a limit and was killed.",
    }.items()
}


def query_parameter(name: str, schema: Mapping[str, Any]) -> dict[str, Any]:
    """Lists and objects travel as JSON text. A default of null is the same as leaving it out."""
    known = {key: value for key, value in schema.items() if value is not None}
    parameter = {"name": name, "in": "query", "description": known.pop("description", "")}
    if known.get("type") in ("array", "object"):
        return parameter | {"content": {"application/json": {"schema": known}}}
    return parameter | {"schema": known}


def takes_image(
    parameters: Iterable[dict[str, Any]] = (), shrinkable: bool = True
) -> dict[str, Any]:
    """The `openapi_extra` of a route that calls `RequestContext.image`."""
    sample = {
        "type": "string",
        "enum": list(SAMPLES),
        "description": "A bundled picture, in place of a body.",
    }
    tab = {
        "name": "X-Tab",
        "in": "header",
        "description": "Requests with the same value share one turn in the queue.",
        "schema": {"type": "string"},
    }
    size = [query_parameter("max_pixels", MAX_PIXELS.schema())] if shrinkable else []
    return {
        "parameters": [
            *parameters,
            *size,
            query_parameter("in_range", _IN_RANGE),
            query_parameter("sample", sample),
            tab,
        ],
        "requestBody": {
            "description": "A JPEG, PNG, WebP, AVIF, HEIC, TIFF, BMP or GIF file, as it is.",
            "content": {"application/octet-stream": BINARY},
        },
    }
