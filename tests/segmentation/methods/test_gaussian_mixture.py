import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal
from sklearn.mixture import GaussianMixture

import segmentation as seg
from segmentation.clustering.cloud import pixel_cloud
from segmentation.core.image import as_pixels
from segmentation.methods.gaussian_mixture import Mixture, expectation_maximisation
from segmentation.reference.gaussian_mixture import gaussian_mixture as reference
from tests.pictures import sample, small_pictures

PHOTO = sample("cat", (64, 48))
X = PHOTO.reshape(-1, 3).astype(float)
GOOD_START = ([1, 1], [[0, 0, 0], [200, 200, 200]], [900 * np.eye(3)] * 2)


def mixture_of(result):
    return Mixture(*(np.array(result.details[name]) for name in Mixture._fields))


@pytest.mark.parametrize("floor", [0.1, 30])
@pytest.mark.parametrize(("space", "position"), [("rgb", 0), ("lab", 80)])
@pytest.mark.parametrize("picture", [PHOTO, PHOTO[..., 1]], ids=["colour", "grey"])
def test_equals_the_reference_from_the_same_start(picture, space, position, floor):
    how = {"space": space, "position": position, "floor": floor}
    start = mixture_of(seg.gaussian_mixture(picture, 4, 0, **how))
    result = seg.gaussian_mixture(picture, start=start, **how)
    cloud = pixel_cloud(as_pixels(picture), space, position)
    x = cloud.points.T[cloud.point_of.reshape(-1)].astype(float)
    gamma, likelihood = reference(x, start, floor=floor)

    assert result.details["log_likelihood"] == pytest.approx(likelihood, abs=1e-9)
    ours = result.arrays["responsibilities"].reshape(-1, 4)
    in_order = [array[:, np.argsort(array.sum(axis=0))] for array in (ours, gamma)]
    np.testing.assert_allclose(*in_order, atol=1e-6)


@pytest.mark.parametrize("components", [5, 40])
def test_details_and_soft_assignments_obey_the_equations(components):
    result = seg.gaussian_mixture(PHOTO, components, 5)
    joint = [
        pi * multivariate_normal(mu, sigma).pdf(X)
        for pi, mu, sigma in zip(*mixture_of(result), strict=True)
    ]
    density, gamma = np.sum(joint, axis=0), result.arrays["responsibilities"]
    assert result.details["log_likelihood"] == pytest.approx(np.log(density).mean(), abs=1e-10)
    np.testing.assert_allclose(gamma.reshape(-1, components), (joint / density).T, atol=1e-6)
    np.testing.assert_array_equal(gamma.argmax(axis=2), result.labels)


@pytest.mark.parametrize(("name", "floor"), [("cat", 0.1), ("astronaut", 1e-6)])
def test_ends_where_scikit_learn_does(name, floor):
    """The astronaut has a patch of pure black, where only an equal floor gives an equal answer."""
    picture = sample(name, (64, 48))
    x = picture.reshape(-1, 3).astype(float)
    start = mixture_of(seg.gaussian_mixture(picture, max_iterations=0))
    given_start = {"weights_init": start.weights, "means_init": start.means}
    peer = GaussianMixture(
        5, tol=1e-4, max_iter=200, precisions_init=np.linalg.inv(start.covariances), **given_start
    )
    ours = seg.gaussian_mixture(picture, floor=floor, start=start).details["log_likelihood"]
    assert ours == pytest.approx(peer.fit(x).score(x), abs=1e-3)


@given(small_pictures(), st.integers(1, 12), st.sampled_from([1e-6, 0.1, 100]))
def test_the_likelihood_never_falls_and_the_floor_holds(picture, components, floor):
    result = seg.gaussian_mixture(picture, components, 30, 0, floor=floor)
    assert np.diff(result.details["log_likelihoods"]).min() > -1e-10 / floor
    assert np.linalg.eigvalsh(mixture_of(result).covariances).min() > floor - 1e-10


def test_grey_stored_as_rgb_is_labelled_like_grey():
    grey = PHOTO[..., 1]
    result = seg.gaussian_mixture(np.dstack([grey] * 3))
    assert result.stopped == "converged"
    assert np.mean(result.labels == seg.gaussian_mixture(grey).labels) > 0.9


def test_fewer_colours_than_components_gives_as_many_as_exist():
    result = seg.gaussian_mixture(np.repeat(np.array([[9, 30, 250]], np.uint8), 20, axis=1))
    assert (result.count, result.details["components"]) == (3, 3)
    np.testing.assert_allclose(result.details["means"], [[9], [30], [250]])


def test_k_means_is_the_limit_of_small_round_gaussians():
    centres = X[::700] + np.random.default_rng(0).random((5, 3))
    start = (np.ones(5), centres, [1e-3 * np.eye(3)] * 5)
    means = seg.gaussian_mixture(PHOTO, max_iterations=1, floor=1e-3, start=start).details["means"]
    lloyd = seg.kmeans(PHOTO, max_iterations=1, start=centres).details["centres"]
    np.testing.assert_allclose(sorted(means), sorted(lloyd), atol=0.01)


def test_a_component_that_wins_no_pixel_comes_last():
    start = ([1, 1], [[9e3, 0, 0], [99, 99, 99]], [np.eye(3)] * 2)
    result = seg.gaussian_mixture(PHOTO, start=start)
    assert (result.count, result.details["weights"]) == (1, [1, 0])
    np.testing.assert_allclose(result.details["means"][0], X.mean(axis=0))
    assert (result.arrays["responsibilities"] == [1, 0]).all()


def test_regions_remember_their_component():
    result = seg.gaussian_mixture(PHOTO)
    split = result.connected()
    np.testing.assert_array_equal(np.array(split.details["component"])[split.labels], result.labels)


def test_it_says_why_it_stopped():
    result = seg.gaussian_mixture(PHOTO, tolerance=1e-3)
    gains = np.diff(result.details["log_likelihoods"])
    assert result.stopped == "converged"
    assert gains[-1] < 1e-3 <= gains[:-1].min()
    assert seg.gaussian_mixture(PHOTO, max_iterations=2).stopped == "iteration limit"
    late = seg.gaussian_mixture(PHOTO, start=GOOD_START, deadline=iter([False, True]).__next__)
    assert (late.stopped, late.details["iterations"]) == ("deadline", 1)


@pytest.mark.parametrize(
    ("part", "value"),
    [
        (0, [1, -1]),
        (0, [0, 0]),
        (0, np.ones(41)),
        (1, [[0, 0, 0]]),
        (1, [[0, 0, np.inf]] * 2),
        (2, [-np.eye(3)] * 2),
        (2, [np.tri(3)] * 2),
        (2, "round"),
    ],
)
def test_a_bad_start_is_refused_by_name(part, value):
    start = list(GOOD_START)
    start[part] = value
    with pytest.raises(seg.InputError, match=f"start's {Mixture._fields[part]}"):
        seg.gaussian_mixture(PHOTO, start=start)


def test_a_huge_flat_covariance_is_a_usable_start():
    result = seg.gaussian_mixture(
        PHOTO, floor=1e-6, start=([1], [[0, 0, 0]], [np.full((3, 3), 1e12)])
    )
    np.testing.assert_allclose(result.details["covariances"][0], np.cov(X.T, bias=True))


def test_the_loop_runs_on_toy_points():
    x = np.array([[-1, 1, 0, 0, 49, 51], [0, 0, -2, 2, 7, 7]], np.float32)
    start = Mixture(np.full(2, 0.5), np.array([[5.0, 5], [40, 0]]), np.array([np.eye(2)] * 2))
    pi, mu, sigma = expectation_maximisation(x, start, floor=0.25).path[-1]
    np.testing.assert_allclose(pi, [2 / 3, 1 / 3])
    np.testing.assert_allclose(mu, [[0, 0], [50, 7]], atol=1e-9)
    np.testing.assert_allclose(sigma, [np.diag([0.5, 2]), np.diag([1, 0.25])], atol=1e-9)


def test_the_trace_plays_from_the_start_to_the_result():
    result = seg.gaussian_mixture(sample("coffee", (240, 160)), trace=True)
    trace, grid = result.trace, np.s_[:: result.trace["stride"], :: result.trace["stride"]]
    assert trace["iterations"][[0, -1]].tolist() == [0, result.details["iterations"]]
    np.testing.assert_array_equal(trace["labels"][-1], result.labels[grid])
    for name, part in mixture_of(result)._asdict().items():
        np.testing.assert_allclose(trace[name][-1], part, rtol=1e-6)
    gamma = 255 * result.arrays["responsibilities"][grid]
    np.testing.assert_allclose(np.moveaxis(trace["responsibilities"], 0, 2), gamma, atol=0.51)
    np.testing.assert_allclose(trace["certainty"][-1], gamma.max(axis=2), atol=0.51)
