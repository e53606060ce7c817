"""A quick, seeded run of schemathesis over the server's own description."""

import zlib

import numpy as np
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from segmentation.catalog import METHODS
from server.images.label_maps import as_npy
from tests.pictures import sample
from tests.server.files import saved

ROUTES = ["image", "compare", "export", "labels", "score", "figure/{name}"]
ROUTES += [f"segment/{name}" for name in METHODS]
PHOTO = saved(sample("coffee", (24, 16)))
LABELS = zlib.compress(np.array([0, 1, 200, 184], "<u4").tobytes())
LABEL_FACTS = {"width": 24, "height": 16, "runs": 2, "label_bytes": len(LABELS)}


def make_plausible(case, luck):
    """Random bytes are never a picture, nor random text a figure, so they would reach no work."""
    case.body, case.media_type = PHOTO, "application/octet-stream"
    case.query = {name: value for name, value in (case.query or {}).items() if name != "sample"}
    if case.path == "/api/figure/{name}":
        case.path_parameters = {"name": ("felzenszwalb.scale", "felzenszwalb.path")[luck % 2]}
    if case.path == "/api/export":
        case.body = LABELS + PHOTO
        if luck < 6:
            case.query |= LABEL_FACTS
    if case.path == "/api/labels" and luck < 6:
        case.body = as_npy(np.eye(16, 24))
        case.query |= {"width": 24, "height": 16, "input_width": 24, "input_height": 16}
    if case.path == "/api/score" and luck < 6:
        case.body = LABELS + LABELS
        case.query |= LABEL_FACTS | {"truth_width": 24, "truth_height": 16, "truth_runs": 2}


@pytest.fixture(scope="module")
def schema(site):
    return schemathesis.openapi.from_url(f"{site.url}/openapi.json")


@pytest.mark.parametrize("mode", GenerationMode)
@pytest.mark.parametrize("route", ROUTES)
def test_replies_match_the_description_and_are_never_a_fault(site, schema, route, mode):
    schemathesis.checks.load_all_checks()
    names = ["not_a_server_error", "status_code_conformance", "response_schema_conformance"]
    checks = schemathesis.checks.CHECKS.get_by_names(names)

    @settings(max_examples=10, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(schema[f"/api/{route}"]["POST"].as_strategy(generation_mode=mode), st.integers(0, 9))
    def run(case, luck):
        if luck < 9:
            make_plausible(case, luck)
        reply = case.call_and_validate(base_url=site.url, checks=checks, timeout=500)
        assert b'"status":50' not in reply.content
        statuses.add(reply.status_code)

    statuses = set()
    run()
    assert (200 if mode is GenerationMode.POSITIVE else 422) in statuses
