"""Reading a method's parameters, and a route's own, from a query string."""

import contextlib
import json
from collections.abc import Mapping
from typing import Any

from fastapi import Request

from segmentation import InputError
from segmentation.catalog import METHODS
from segmentation.core.intensity import Range, checked_range
from segmentation.spec.method import Method
from segmentation.spec.parameters import Integer, Parameter

MAX_PIXELS = Integer(
    label="Most pixels",
    help="Shrink the picture to at most this many pixels. The server's own budget still applies.",
    minimum=1,
    maximum=2**31 - 1,
)


def query_of(request: Request) -> dict[str, str]:
    """The query, less `sample` and `in_range`, which are `RequestContext.image`'s."""
    query = request.query_params
    for name in query:
        if len(query.getlist(name)) > 1:
            raise InputError(f"{name!r:.60} is given more than once")
    return {name: text for name, text in query.items() if name not in ("sample", "in_range")}


def in_range_of(request: Request) -> Range | None:
    """As `0,4095`, or as JSON."""
    text = request.query_params.get("in_range")
    if text is None:
        return None
    return checked_range([_value(end) for end in text.strip("[] ").split(",")])


def take(query: dict[str, str], name: str, parameter: Parameter, default: Any) -> Any:
    """Remove one of the route's own parameters from the query, and check it."""
    return parameter.check(name, _value(query.pop(name))) if name in query else default


def take_all(query: dict[str, str], required: Mapping[str, Parameter]) -> list[Any]:
    if missing := [name for name in required if name not in query]:
        raise InputError(f"The query needs {', '.join(missing)}.")
    return [take(query, *pair, None) for pair in required.items()]


def take_max_pixels(query: dict[str, str], most: int) -> int:
    return min(most, take(query, "max_pixels", MAX_PIXELS, most))


def method_parameters(method: Method, query: Mapping[str, str]) -> dict[str, Any]:
    """Every parameter's checked value, from the query or by default."""
    return method.check({name: _value(text) for name, text in query.items()})


def no_such_method(name: str) -> str:
    return f"There is no method {name!r:.60}; choose from {', '.join(METHODS)}."


def _value(text: str) -> Any:
    """JSON, or a number such as `.5`. Anything else stays text, for its parameter to judge."""
    for parse in (json.loads, float):
        with contextlib.suppress(ValueError, RecursionError):
            return parse(text)
    return text
