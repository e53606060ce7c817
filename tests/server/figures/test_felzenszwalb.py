"""The chapter's claims and the answers to its exercises."""

import numpy as np
import pytest

import segmentation as seg
from server.figures import felzenszwalb as figures
from server.figures.kit import run_figure


def outcomes(weights, k):
    return [edge["outcome"] for edge in run_figure(figures.path, weights=weights, k=k)["edges"]]


def test_no_threshold_finds_the_three_surfaces_but_the_rule_does():
    picture = figures.ramp_flat_and_noise()
    surfaces = np.digitize(picture, [120, 160])
    assert np.array_equal(figures.threshold()["adaptive"].labels, surfaces)
    for most in range(91):
        assert not np.array_equal(figures.threshold(most)["fixed"], surfaces.ravel())
    assert picture[0, 24] - picture[0, 23] == 12
    assert np.ptp(picture[surfaces == 2]) <= 90


@pytest.mark.parametrize(
    ("weights", "k", "second"),
    [
        ([1, 5], 2, "refused"),
        ([1, 5], 7.5, "refused"),
        ([1, 5], 8, "joined"),
        ([1, 3], 3, "refused"),
        ([2, 3], 3, "joined"),
    ],
)
def test_the_three_vertex_cases(weights, k, second):
    assert outcomes(weights, k) == ["joined", second]


def test_the_grids_first_refusal_is_the_smooth_bands():
    edge = next(edge for edge in figures.grid()["edges"] if edge["outcome"] == "refused")
    assert figures.GRID[edge["u"]] > 100 > figures.GRID[edge["v"]]
    assert edge["limit_v"] < edge["weight"] <= edge["limit_u"]


def test_a_component_that_refuses_an_edge_never_grows_again():
    trace = run_figure(figures.one_pass, "coffee")
    component = {vertex: {vertex} for vertex in range(len(trace["joined_to"]))}
    closed = set()
    for edge in trace["edges"]:
        u, v = component[edge["u"]], component[edge["v"]]
        if edge["outcome"] == "joined":
            assert not closed & (u | v)
            component |= dict.fromkeys(u | v, u | v)
        elif edge["outcome"] == "refused":
            closed |= u if edge["limit_u"] <= edge["limit_v"] else v
    assert closed


@pytest.mark.parametrize(
    ("k", "min_size", "lone"), [(0, 1, 2), (2299, 1, 2), (2301, 1, 1), (0, 2, 1)]
)
def test_the_self_checks(k, min_size, lone):
    found = run_figure(figures.checks, "flower", k=k, min_size=min_size)
    assert (found["counts"], found["differing"]) == ([1, lone], 0)


def test_half_the_contrast_calls_for_half_of_k():
    dim = run_figure(figures.one_pass, "coffee")["picture"] // 2
    assert np.array_equal(
        seg.felzenszwalb(dim, 0, 150, 0).labels, seg.felzenszwalb(2 * dim, 0, 300, 0).labels
    )
