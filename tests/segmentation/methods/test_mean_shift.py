import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage.color import rgb2lab

import segmentation as seg
from benchmarks.mean_shift import share_at_reference_modes
from segmentation.methods.mean_shift import climb_points, density
from segmentation.methods.mean_shift.mode_seeking import ModeSearch
from segmentation.methods.mean_shift.points import MOST_COLOURS
from segmentation.reference import mean_shift as reference
from segmentation.spec.clock import Stopwatch
from tests.pictures import SAMPLE_NAMES, sample, small_pictures

PROFILES = {"flat": reference.flat, "gaussian": reference.gaussian}
CROP = sample("coffee", (120, 80))[20:40, 30:58]
DOTS = np.random.default_rng(0).normal(size=(200, 3))


def reference_modes(image, *settings):
    points = reference.pixel_points(image)
    modes = [reference.seek_mode(x, points, *settings) for x in points]
    return np.reshape(modes, (*image.shape[:2], -1))


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_every_sample_converges_to_the_reference_modes(name):
    image = sample(name)
    result = seg.mean_shift(image)
    assert (result.stopped, result.details["unsettled"]) == ("converged", 0)
    assert np.bincount(result.labels.flat).min() >= 100
    assert share_at_reference_modes(image, result, 100) >= 0.99


@pytest.mark.parametrize("kernel", PROFILES)
@pytest.mark.parametrize("form", ["joint", "colour"])
@pytest.mark.parametrize("image", [CROP, CROP[..., 0]], ids=["colour", "grey"])
def test_modes_equal_the_reference(image, form, kernel):
    result = seg.mean_shift(image, 5.5, 20, form, kernel, tolerance=0.002)
    r_s = 5.5 if form == "joint" else np.inf
    expected = reference_modes(image, r_s, 20, PROFILES[kernel], 0.002)
    assert (np.linalg.norm(result.arrays["modes"] - expected[..., 2:], axis=2) < 0.1).mean() >= 0.99
    if form == "joint":
        apart = np.linalg.norm(result.arrays["mode_positions"] - expected[..., :2], axis=2)
        assert (apart < 0.1).mean() >= 0.99


# Radii whose squares are no ratio of small whole numbers leave no pixel exactly on a window's rim.
@given(small_pictures(10), st.sampled_from([1.013, 2.471, 9.137]), st.sampled_from([1.317, 70.713]))
def test_small_pictures_reach_the_reference_modes(image, r_s, r_r):
    modes = seg.mean_shift(image, r_s, r_r).arrays["modes"]
    expected = reference_modes(image, r_s, r_r, reference.flat, 0.001)[..., 2:]
    np.testing.assert_allclose(modes, expected, atol=1e-3)


@pytest.mark.parametrize(("form", "r_s"), [("joint", 8), ("colour", np.inf)])
def test_lab_modes_equal_the_reference(form, r_s):
    modes = seg.mean_shift(CROP, form=form, space="lab").arrays["modes"]
    expected = reference_modes(2.55 * rgb2lab(CROP), r_s, 16, reference.flat, 0.001)[..., 2:]
    assert (np.linalg.norm(modes - expected, axis=2) < 0.5).mean() >= 0.97


def test_labels_equal_the_reference():
    labels = seg.mean_shift(CROP, min_size=12).labels
    assert labels.max() > 3
    np.testing.assert_array_equal(labels, reference.mean_shift(CROP, min_size=12))


def test_a_pixel_takes_the_mode_it_reaches_and_not_the_nearest():
    levels, counts = [100, 108, 116, 124, 132, 146], [1000, 200, 30, 5, 1, 100]
    image = np.repeat(levels, counts).astype(np.uint8)[None]
    result = seg.mean_shift(image, range_radius=10, form="colour", min_size=0)
    modes, stray = result.arrays["modes"][0, :, 0], sum(counts[:4])
    assert abs(132 - modes[-1]) < abs(132 - modes[0])
    assert result.count == 2
    assert result.labels[0, stray] == result.labels[0, 0]


@pytest.mark.parametrize("kernel", PROFILES)
@pytest.mark.parametrize("n", [1, 2])
def test_the_density_integrates_to_one(kernel, n):
    axis = np.arange(-7, 7, 0.1)
    grid = list(itertools.product(axis, repeat=n))
    assert density(DOTS[:20, :n], grid, 1.3, kernel).sum() * 0.1**n == pytest.approx(1, abs=2e-3)


@pytest.mark.parametrize(("kernel", "slope"), [("flat", 1), ("gaussian", 2)])
@pytest.mark.parametrize("n", [1, 2, 3])
def test_the_gradient_is_the_weighted_shift(kernel, slope, n):
    """∇f̂ = 2 c_k / (N rⁿ⁺²) (Σ gᵢ) m(x)."""
    points, x, r = DOTS[:, :n], np.full(n, 0.7), 1.2
    [path] = climb_points(points, [x], r, kernel, max_iterations=1)
    g = slope * PROFILES[kernel](((points - x) ** 2).sum(axis=1) / r**2)
    k_at_zero = 1 if kernel == "flat" else 1 - np.exp(-4.5)
    c_k = density([x], [x], 1, kernel)[0] / k_at_zero
    ahead, behind = (density(points, x + h * np.eye(n), r, kernel) for h in (1e-6, -1e-6))
    expected = 2 * c_k / (len(points) * r ** (n + 2)) * g.sum() * (path[1] - x)
    np.testing.assert_allclose((ahead - behind) / 2e-6, expected, rtol=1e-3)


@pytest.mark.parametrize("kernel", PROFILES)
def test_every_step_is_uphill(kernel):
    for path in climb_points(DOTS[:, :2], DOTS[:20, :2], 1, kernel):
        assert (np.diff(density(DOTS[:, :2], path, 1, kernel)) > -1e-9).all()


def test_an_empty_window_stays_where_it_is():
    [path] = climb_points([[0.0], [1.0]], [[50.0]], 2)
    assert path.tolist() == [[50], [50]]


@pytest.mark.parametrize("points", [[1, 2], [[np.nan]], np.zeros((2, 4)), np.zeros((0, 1))])
def test_bad_points_are_refused(points):
    with pytest.raises(seg.InputError, match="points"):
        climb_points(points, [[0]], 1)


@pytest.mark.parametrize("share_paths", [True, False])
def test_a_window_that_goes_round_in_a_loop_stops(share_paths):
    class Roundabout:
        radii, size = np.ones(1), 1

        def means(self, places, chosen):
            return (places[chosen] + 1) % 7

    climb = ModeSearch(Roundabout(), np.array([[0.0], [3.0]]), 0.001, share_paths)
    assert len(list(climb.rounds(1000, Stopwatch()))) < 20
    assert len(climb.moving) == 0


@pytest.mark.parametrize("space", ["rgb", "lab"])
def test_many_colours_are_pooled_into_cells(space):
    noise = np.random.default_rng(0).integers(0, 256, (150, 150, 3), np.uint8)
    details = seg.mean_shift(noise, form="colour", space=space, max_iterations=2).details
    assert details["cell"] > 1
    assert MOST_COLOURS / 4 < details["colours"] <= MOST_COLOURS
    assert seg.mean_shift(CROP, form="colour").details["cell"] == 0


def test_an_unfinished_climb_says_why():
    capped = seg.mean_shift(CROP, max_iterations=2)
    assert (capped.stopped, capped.details["iterations"]) == ("iteration limit", 2)
    looks = itertools.count()
    timed = seg.mean_shift(CROP, deadline=lambda: next(looks) >= 4)
    assert timed.stopped == "deadline"
    assert 0 < timed.details["unsettled"] <= CROP[..., 0].size


@pytest.mark.parametrize("form", ["joint", "colour"])
@pytest.mark.parametrize("image", [CROP, CROP[..., 0]], ids=["colour", "grey"])
def test_the_trace_runs_from_the_picture_to_its_modes(image, form):
    result = seg.mean_shift(image, form=form, trace=True)
    trace, modes, colours = result.trace, result.arrays["modes"], np.atleast_3d(image)
    at, starts, channels = tuple(trace["pixels"].T), trace["path_starts"], colours.shape[2]
    np.testing.assert_array_equal(trace["paths"][starts[:-1], -channels:], colours[at])
    np.testing.assert_allclose(trace["paths"][starts[1:] - 1, -channels:], modes[at], atol=0.05)
    np.testing.assert_array_equal(trace["frames"][0], colours)
    np.testing.assert_allclose(trace["frames"][-1], modes, atol=0.501)
    assert trace["frame_rounds"][-1] == result.details["iterations"] == len(trace["climbers"]) - 1
    assert trace["fused"].max() + 1 == result.details["fused"]


def test_chosen_pixels_can_be_followed():
    trace = seg.mean_shift(CROP, follow=[(3, 7)], trace=True).trace
    assert trace["paths"][0].tolist() == [3, 7, *CROP[3, 7]]
    with pytest.raises(seg.InputError, match="follow"):
        seg.mean_shift(CROP, follow=[(-1, 7)], trace=True)
