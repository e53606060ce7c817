import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from maxflow.fastmin import aexpansion_grid
from scipy.ndimage import gaussian_filter

import segmentation as seg
from segmentation.methods.belief_propagation.energy import energy, features
from segmentation.methods.belief_propagation.messages import Smoothness, chain_messages
from segmentation.reference import belief_propagation as reference
from tests.pictures import sample

B, C = 7, 16
E_SMOOTH = {
    "potts": lambda a: C * (a != 0),
    "linear": lambda a: B * abs(a),
    "truncated": lambda a: min(B * abs(a), C),
}
each_smoothness = pytest.mark.parametrize("smoothness", E_SMOOTH)
seeds = st.integers(0, 2**32 - 1)
PHOTO = sample("cameraman", (90, 70))[..., 0]


def solve(costs, smoothness="potts", **settings):
    settings = {"slope": B, "penalty": C} | settings
    blank = np.zeros(np.shape(costs)[:2], np.uint8)
    return seg.belief_propagation(blank, smoothness=smoothness, data_costs=costs, **settings)


def pair_costs(smoothness, classes):
    return np.fromfunction(np.vectorize(lambda h, k: E_SMOOTH[smoothness](h - k)), [classes] * 2)


def photo_costs(image, result):
    feature = np.moveaxis(features(image.astype(np.float32), 1.5), 0, -1)
    return ((feature[:, :, None] - result.trace["prototypes"]) ** 2).sum(axis=-1, dtype=float)


@each_smoothness
@given(seeds, st.integers(1, 5), st.integers(1, 5), st.integers(1, 6))
def test_every_message_equals_the_references(smoothness, seed, height, width, classes):
    costs = np.random.default_rng(seed).integers(0, 40, (height, width, classes)).astype(float)
    result = solve(costs, smoothness, levels=1, max_iterations=3, tolerance=0, trace=True)
    m = {}
    for t, received in enumerate(result.trace["messages"], start=1):
        for p, q in reference.pairs(height, width):
            m[p, q] = reference.message(costs, E_SMOOTH[smoothness], m, p, q)
            side = [(0, 1), (0, -1), (1, 0), (-1, 0)].index((q[0] - p[0], q[1] - p[1]))
            np.testing.assert_array_equal(received[side][q], m[p, q])
        expected = reference.belief_propagation(costs, E_SMOOTH[smoothness], t)
        np.testing.assert_array_equal(result.trace["classes"][t], expected)
        np.testing.assert_array_equal(result.trace["beliefs"][t - 1].argmin(axis=-1), expected)
    expected = reference.energy(costs, E_SMOOTH[smoothness], result.arrays["classes"])
    assert result.details["energy"] == expected


@pytest.mark.parametrize("shape", [(67, 3), (3, 131)])
def test_fields_of_several_strips_equal_the_reference(shape):
    costs = np.random.default_rng(0).integers(0, 40, (*shape, 4)).astype(float)
    found = solve(costs, "truncated", levels=1, max_iterations=2, trace=True).trace["classes"][-1]
    expected = reference.belief_propagation(costs, E_SMOOTH["truncated"], 2)
    np.testing.assert_array_equal(found, expected)


def test_one_sweep_gives_what_simultaneous_updates_reach_once_they_cross_the_chain():
    costs = np.random.default_rng(0).integers(0, 40, (1, 7, 4)).astype(float)
    m = {}
    for _ in range(6):
        m = {
            (p, q): reference.message(costs, E_SMOOTH["truncated"], m, p, q)
            for p, q in reference.pairs(1, 7)
        }
    from_left, from_right = chain_messages(costs[0, :, :, None], Smoothness(B, C))
    for x in range(6):
        np.testing.assert_array_equal(from_left[x + 1, :, 0], m[(0, x), (0, x + 1)])
        np.testing.assert_array_equal(from_right[x, :, 0], m[(0, x + 1), (0, x)])


@each_smoothness
@given(seeds, st.sampled_from([(1, 5), (5, 1)]))
def test_a_short_chain_gets_the_best_of_all_labellings(smoothness, seed, shape):
    costs = np.random.default_rng(seed).uniform(-20, 20, (*shape, 3))
    labellings = np.reshape(list(itertools.product(range(3), repeat=5)), (-1, *shape))
    best = min(labellings, key=lambda labels: reference.energy(costs, E_SMOOTH[smoothness], labels))
    np.testing.assert_array_equal(solve(costs, smoothness).arrays["classes"], best)


@each_smoothness
@pytest.mark.parametrize("shape", [(1, 5000), (5000, 1)])
def test_a_long_chain_is_exact_in_one_iteration_however_large_its_costs(smoothness, shape):
    costs = np.random.default_rng(1).uniform(0, 9, (5000, 8))
    least, pairs = costs[0], pair_costs(smoothness, 8)
    for cost in costs[1:]:
        least = cost + (least + pairs).min(axis=1)
    result = solve(costs.reshape(*shape, 8) + 1e7, smoothness, max_iterations=1)
    assert result.details["energy"] - 5000 * 1e7 == pytest.approx(least.min(), abs=0.01)


@each_smoothness
@pytest.mark.parametrize("strength", [20, 125, 1000])
@pytest.mark.parametrize("kind", ["photo", "noise"])
def test_energy_is_within_5_percent_of_alpha_expansion(smoothness, strength, kind):
    image = PHOTO if kind == "photo" else np.random.default_rng(0).integers(0, 256, (50, 60), "u1")
    settings = {"slope": B * strength, "penalty": C * strength, "trace": True}
    result = seg.belief_propagation(image, smoothness=smoothness, **settings)
    costs, pairs = photo_costs(image, result), pair_costs(smoothness, 6) * float(strength)

    def total(labels):
        return reference.energy(costs, lambda a: pairs[0, abs(a)], labels.astype(int))

    assert result.details["energy"] == pytest.approx(total(result.arrays["classes"]), rel=1e-5)
    assert result.details["energy"] <= 1.05 * total(aexpansion_grid(costs, pairs))


def test_coarse_to_fine_carries_strong_smoothness_further():
    costs = np.random.default_rng(0).uniform(0, 20, (61, 83, 6))
    flat, pyramid = (solve(costs, levels=levels, max_iterations=2) for levels in (1, 6))
    assert pyramid.details["energy"] < 0.9 * flat.details["energy"]


def test_features_are_intensity_local_mean_and_local_deviation():
    mean, mean_square = (gaussian_filter(PHOTO ** float(n), 2, mode="nearest") for n in (1, 2))
    expected = [PHOTO, mean, np.sqrt(np.maximum(mean_square - mean**2, 0))]
    np.testing.assert_allclose(features(PHOTO.astype(np.float32), 2), expected, atol=0.1)


@pytest.mark.parametrize("settings", [{"penalty": 0}, {"max_iterations": 0}, {"deadline": 0}])
def test_without_smoothness_or_messages_each_pixel_takes_its_nearest_prototype(settings):
    result = seg.belief_propagation(PHOTO, trace=True, **settings)
    assert (np.diff(result.trace["prototypes"][:, 0]) >= 0).all()
    np.testing.assert_array_equal(result.arrays["classes"], photo_costs(PHOTO, result).argmin(-1))
    class_of = np.array(result.details["class_of"])
    np.testing.assert_array_equal(class_of[result.labels], result.arrays["classes"])
    assert result.details["prototypes"] == result.trace["prototypes"][class_of].tolist()


def test_clicked_points_tell_a_texture_from_a_flat_of_the_same_mean():
    image = np.full((40, 60), 128, np.uint8)
    image[:, 30:] = np.indices((40, 30)).sum(axis=0) % 2 * 80 + 88
    result = seg.belief_propagation(
        image, points=[[20, 5], [20, 50], [20, 51], [20, 5]], penalty=300
    )
    assert result.details["classes"] == 3
    assert (result.labels[:, :28] == 0).all()
    assert (result.labels[:, 32:] != 0).all()


def test_smoothness_removes_noise():
    clean = np.kron([[0, 1], [1, 0]], np.ones((30, 30), int))
    noisy = np.clip(90 + 70 * clean + np.random.default_rng(0).normal(0, 35, clean.shape), 0, 255)
    wrong = [
        (seg.belief_propagation(noisy / 255, 2, penalty=c).arrays["classes"] != clean).mean()
        for c in (0, 6000)
    ]
    assert wrong[1] < 0.01 < 0.05 < wrong[0]


def test_there_are_no_more_classes_than_intensities():
    halves = np.kron([[0, 1]], np.ones((20, 10), int))
    result = seg.belief_propagation((halves * 255).astype(np.uint8))
    assert result.details["classes"] == 2
    np.testing.assert_array_equal(result.labels, halves)


def test_a_speck_on_a_large_flat_ground_is_found():
    image = np.zeros((500, 600), np.uint8)
    image[200:202, 300:302] = 255
    np.testing.assert_array_equal(seg.belief_propagation(image).labels, image > 0)


def test_it_says_why_it_stopped_and_keeps_the_least_energy():
    assert seg.belief_propagation(PHOTO).stopped == "converged"
    assert seg.belief_propagation(PHOTO, deadline=0).stopped == "deadline"
    costs = np.random.default_rng(0).uniform(0, 50, (40, 40, 5))
    results = [solve(costs, max_iterations=limit, tolerance=0) for limit in range(20, 26)]
    assert (results[-1].stopped, results[-1].details["iterations"]) == ("iteration limit", 25)
    assert (np.diff([result.details["energy"] for result in results]) <= 0).all()
    steps = solve(costs, max_iterations=25, tolerance=0, trace=True).trace
    assert (np.diff((steps["data_energy"] + steps["smoothness_energy"])[-6:]) > 0).any()
    assert solve(costs).details["iterations"] < 10  # Although the energy swings for ever.


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"points": [(70, 0)]}, "points.*outside"),
        ({"points": [(-1, 0)]}, "points.*outside"),
        ({"points": [(0, 0)], "data_costs": np.zeros((70, 90, 2))}, "not both"),
        ({"data_costs": np.zeros((2, 70, 90))}, r"data_costs.*\(70, 90, K\)"),
        ({"data_costs": np.zeros((70, 90, 0))}, "data_costs"),
        ({"data_costs": "cheap"}, "data_costs"),
        ({"data_costs": np.full((70, 90, 2), np.nan)}, "finite"),
        ({"data_costs": np.full((70, 90, 2), [0, math.inf])}, "finite"),
    ],
)
def test_bad_points_and_costs_are_refused_by_name(settings, cause):
    with pytest.raises(seg.InputError, match=cause):
        seg.belief_propagation(PHOTO, **settings)


def test_the_energy_of_a_class_that_does_not_exist_is_refused():
    with pytest.raises(ValueError, match=r"0\.\.1"):
        energy(np.zeros((2, 1, 1), np.float32), np.full((1, 1), 2, np.int32), Smoothness(c=1))
