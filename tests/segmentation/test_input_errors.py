"""A caller's mistake in any documented function is an `InputError` that names the argument."""

import numpy as np
import pytest

import segmentation as seg
from segmentation import metrics
from segmentation.core.lloyd import lloyd
from segmentation.core.seeding import choose_start
from segmentation.methods.gaussian_mixture import Mixture, expectation_maximisation
from segmentation.methods.hierarchical import cut
from segmentation.methods.mean_shift import climb_points, density
from segmentation.methods.normalized_cuts import cut_graph, cut_values
from segmentation.methods.otsu import best_thresholds, variance_curves

RAGGED = [[1, 2], [3]]
IMAGE = np.arange(4, dtype=np.uint8).reshape(2, 2)
POINTS = np.array([[0, 1, 5, 6]], np.float32)
MIXTURE = Mixture(np.ones(1), np.zeros((1, 1)), np.ones((1, 1, 1)))
TREE = np.array([[0, 1, 1, 2], [2, 3, 2, 3]], float)

MISTAKES = [
    ("image", lambda: seg.otsu(RAGGED)),
    ("image", lambda: seg.FelzenszwalbStill(RAGGED)),
    ("relief", lambda: seg.watershed(IMAGE, relief=RAGGED)),
    ("data_costs", lambda: seg.belief_propagation(IMAGE, data_costs=RAGGED)),
    ("start", lambda: seg.kmeans(IMAGE, start=[10**400])),
    ("seeds", lambda: seg.region_growing(IMAGE, [np.array(1)])),
    ("edges", lambda: seg.segment_graph(4, RAGGED, [1, 1], 1)),
    ("weights", lambda: seg.segment_graph(4, [(0, 1), (1, 2)], RAGGED, 1)),
    ("thread limit", lambda: seg.threads("2").__enter__()),
    ("thread limit", lambda: seg.threads(1.5).__enter__()),
    ("labels", lambda: metrics.score(RAGGED, IMAGE)),
    ("truths", lambda: metrics.score(IMAGE, RAGGED)),
    ("truths", lambda: metrics.score(IMAGE, [RAGGED])),
    ("scores", lambda: metrics.pooled([0.5, 0.7])),
    ("points", lambda: lloyd(POINTS[0], [[0]])),
    ("points", lambda: lloyd(POINTS * np.nan, [[0]])),
    ("start", lambda: lloyd(POINTS, np.empty((0, 1)))),
    ("weights", lambda: lloyd(POINTS, [[0]], weights=[1, 1])),
    ("max_iterations", lambda: lloyd(POINTS, [[0]], "many")),
    ("clusters", lambda: choose_start(POINTS, 0)),
    ("seeding", lambda: choose_start(POINTS, 2, "best")),
    ("seed", lambda: choose_start(POINTS, 2, seed=-1)),
    ("weights", lambda: choose_start(POINTS, 2, weights=np.zeros(4))),
    ("start", lambda: expectation_maximisation(POINTS, None)),
    ("floor", lambda: expectation_maximisation(POINTS, MIXTURE, floor=np.nan)),
    ("clusters", lambda: cut(TREE, 0)),
    ("tree", lambda: cut(TREE[0], 1)),
    ("tree", lambda: cut(TREE + 5, 1)),
    ("starts", lambda: climb_points([[0, 0]], RAGGED, 1)),
    ("radius", lambda: climb_points([[0]], [[0]], "wide")),
    ("kernel", lambda: density([[0]], [[0]], 1, "round")),
    ("^at", lambda: density([[0]], [[0, 0]], 1)),
    ("affinities", lambda: cut_graph(RAGGED)),
    ("in_b", lambda: cut_values([[0, 1], [1, 0]], RAGGED)),
    ("classes", lambda: best_thresholds(np.ones(8, int), 0)),
    ("counts", lambda: best_thresholds(np.zeros(8, int), 2)),
    ("counts", lambda: variance_curves(RAGGED)),
]


@pytest.mark.parametrize(("name", "call"), MISTAKES, ids=[name for name, _ in MISTAKES])
def test_a_mistake_is_refused_by_name(name, call):
    with pytest.raises(seg.InputError, match=name):
        call()
