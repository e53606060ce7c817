"""Every figure, with its parameters at the ends of their ranges and past them, on odd pictures."""

import json
import random
import traceback

import numpy as np
import pytest

from server.figures.kit.answer import answer
from server.figures.kit.registry import every_figure
from server.images.decode import decode
from tests.pictures import sample
from tests.server.files import noise, saved

MOST_ENTRIES = 1000  # The client sends no longer a query.
PICTURES = {
    "photo": saved(sample("coffee", (48, 32)), "PNG"),
    "noise": saved(noise(200, 150), "PNG"),
    "flat": saved(np.full((30, 40, 3), 90, np.uint8), "PNG"),
    "one pixel": saved(np.zeros((1, 1), np.uint8), "PNG"),
    "strip": saved((np.arange(60_000) // 7).astype(np.uint8)[None], "PNG"),
}

pytestmark = pytest.mark.parametrize("figure", every_figure(), ids=lambda figure: figure.name)


def at_an_end(schema, pick, room=MOST_ENTRIES):
    """A value that the schema allows, with `pick` choosing an end of each range."""
    if schema["type"] == "array":
        length = pick((schema["minItems"], max(schema["minItems"], min(schema["maxItems"], room))))
        return [at_an_end(schema["items"], pick, room // length) for _ in range(length)]
    if schema["type"] == "boolean":
        return pick((False, True))
    return pick(schema.get("enum") or (schema["minimum"], schema.get("maximum", 0)))


def ask(http, figure, values, file):
    query = {name: json.dumps(value, separators=(",", ":")) for name, value in values.items()}
    body = file if figure.takes_image else b""
    return http.post(f"/api/figure/{figure.name}", params=query, content=body)


def check_that_the_refusal_is_meant(figure, values, file):
    """A library's `ValueError` would reach the reader as well, and mean nothing to them."""
    description = figure.description
    image = decode(file, description.pixel_budget).rgb() if figure.takes_image else None
    with pytest.raises(ValueError) as refusal:  # noqa: PT011
        answer(figure.name, description.check(values), image, deadline=None)
    origin = traceback.extract_tb(refusal.tb)[-1]
    assert origin.line.startswith("raise"), f"{origin}: {refusal.value}"
    assert "site-packages" not in origin.filename, f"{origin}: {refusal.value}"


@pytest.mark.sweep
def test_the_ends_of_every_range_give_an_answer_or_a_reason(http, figure):
    luck, schemas = random.Random(figure.name), figure.description.schema()
    picks = [lambda ends: ends[0], lambda ends: ends[-1], *[luck.choice] * 3]
    faults = []
    for (kind, file), pick in zip(PICTURES.items(), picks, strict=True):
        values = {name: at_an_end(schema, pick) for name, schema in schemas.items()}
        reply = ask(http, figure, values, file)
        if reply.status_code == 422:
            check_that_the_refusal_is_meant(figure, values, file)
        elif reply.status_code != 200:
            faults.append(f"{reply.status_code} on {kind} with {values!r:.200}")
    assert not faults


def test_values_past_the_ends_are_refused_by_name(http, figure):
    for name in figure.description.parameters:
        for value in (float("nan"), float("inf"), -1e30, [[[[0]]]], {}):
            reply = ask(http, figure, {name: value}, PICTURES["photo"])
            assert reply.status_code == 422
            assert name in reply.json()["detail"]
