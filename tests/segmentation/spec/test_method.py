"""What a description says of parameters that exclude each other, against what the method does."""

import contextlib

import numpy as np
import pytest

import segmentation as seg
from segmentation.catalog import METHODS
from tests.pictures import sample

IMAGE = sample("coffee", (48, 32))
NEEDS = [
    (method.name, name, other)
    for method in METHODS.values()
    for name, needs in method.needs.items()
    for other in needs
]


def some_values(schema):
    if "enum" in schema:
        return schema["enum"]
    low, high = schema["x-slider"]
    return [low, (low + high) // 2 if schema["type"] == "integer" else (low + high) / 2]


@pytest.mark.parametrize(("method", "name", "other"), NEEDS)
def test_a_parameter_applies_only_while_its_needs_are_met(method, name, other):
    function, schemas = METHODS[method].function, METHODS[method].schema()
    needs = schemas[name]["x-needs"]
    met = {key: allowed[0] for key, allowed in needs.items()}
    unmet = met | {other: next(v for v in some_values(schemas[other]) if v not in needs[other])}

    def matters(others):
        runs = [function(IMAGE, **others, **{name: v}).labels for v in some_values(schemas[name])]
        return not np.array_equal(runs[0], runs[-1])

    assert matters(met)
    with contextlib.suppress(seg.InputError):  # Otsu refuses the pair; the others ignore it.
        assert not matters(unmet)


def test_cannys_high_threshold_does_nothing_below_its_low_one():
    assert METHODS["canny"].schema()["low"]["x-at-most"] == "high"
    crossed, level = (seg.canny(IMAGE, low=8, high=high).arrays["edges"] for high in (2, 8))
    assert crossed.any()
    assert np.array_equal(crossed, level)
