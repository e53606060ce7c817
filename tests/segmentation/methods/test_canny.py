import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage
from skimage import feature

import segmentation as seg
from segmentation.methods.canny import FAINT, NONE, STRONG, WEAK, dilate, hysteresis
from segmentation.reference import canny as reference
from tests.pictures import sample, small_pictures

SQUARE = np.ones((3, 3), bool)


@given(
    small_pictures(largest=24, colour=False),
    st.sampled_from([0, 0.7, 2]),
    st.sampled_from([(0, 0), (0.2, 0.5), (3, 25), (20, 60), (30, 10)]),
)
def test_edges_equal_the_reference(image, sigma, thresholds):
    edges = seg.canny(image, sigma, *thresholds).arrays["edges"]
    expected = reference.canny(image.astype(np.float32), sigma, *thresholds)
    assert set(map(tuple, np.argwhere(edges).tolist())) == expected


@pytest.mark.parametrize("name", ["coins", "cameraman", "cat"])
@pytest.mark.parametrize("sigma", [1, 2.5])
def test_edges_lie_within_a_pixel_of_scikit_images(name, sigma):
    grey = sample(name)[..., 1]
    ours, theirs = seg.canny(grey, sigma, 3.2, 6.4).arrays["edges"], feature.canny(grey, sigma)
    assert ndimage.binary_dilation(theirs, SQUARE)[ours].mean() > 0.95
    assert ndimage.binary_dilation(ours, SQUARE)[theirs].mean() > 0.95


@pytest.mark.parametrize("close", [0, 1, 3])
@pytest.mark.parametrize("turn", [np.asarray, np.transpose])
def test_a_step_gives_one_thin_edge_and_two_exact_regions(close, turn):
    bright = turn(np.indices((12, 20))[1] >= 10)
    result = seg.canny(bright * np.uint8(200), close=close)
    assert result.details["edge_pixels"] == 12
    if close <= 1:
        np.testing.assert_array_equal(result.labels, bright)
    assert result.count == 2


def test_bands_of_rows_leave_no_seam():
    grey = np.tile(sample("coins")[45:55, :, 0], 52)  # So wide that a band has three rows.
    edges = seg.canny(grey, 0.5, 20, 30).arrays["edges"]
    expected = reference.canny(grey.astype(np.float32), 0.5, 20, 30)
    assert expected
    assert set(map(tuple, np.argwhere(edges).tolist())) == expected


def test_a_disc_is_enclosed():
    disc = np.hypot(*(np.indices((50, 50)) - 24.3)) < 15
    result = seg.canny(disc * np.uint8(200), close=0)
    np.testing.assert_array_equal(result.labels, disc)


def test_one_gap_joins_two_regions_until_it_is_closed():
    contrast = np.minimum(6 * np.abs(np.arange(41) - 20), 60)
    image = (100 + np.outer(contrast, np.sign(np.arange(30) - 14.5)) / 2).astype(np.uint8)
    assert seg.canny(image, 1, 3, 6, close=0).count == 1
    assert seg.canny(image, 1, 3, 6, close=3).count == 2


def test_hysteresis_keeps_only_weak_pixels_that_lead_to_a_strong_one():
    grades = np.array([[STRONG, NONE, WEAK, NONE, WEAK], [NONE, WEAK, NONE, FAINT, WEAK]], np.uint8)
    assert hysteresis(grades)[0].tolist() == [[1, 0, 1, 0, 0], [0, 1, 0, 0, 0]]


@given(small_pictures(largest=30, colour=False), st.integers(1, 4))
def test_dilation_is_by_a_square(picture, radius):
    edges = picture == picture.max()
    expected = ndimage.binary_dilation(edges, SQUARE, radius)
    np.testing.assert_array_equal(dilate(edges, radius), expected)


def test_the_trace_holds_each_stage():
    result = seg.canny(sample("coins", (120, 90)), high=6.4, close=0, trace=True)
    trace = result.trace
    assert ((trace["grades"] == STRONG) <= trace["edges"]).all()
    assert (trace["edges"] <= (trace["grades"] >= WEAK)).all()
    assert trace["magnitude"][trace["grades"] == STRONG].min() >= 6.4
    kept = np.flatnonzero(trace["edges"] & (trace["grades"] == WEAK))
    assert sorted(trace["followed"]) == kept.tolist() != []
    reached = trace["grades"] == STRONG
    for pixel in trace["followed"]:
        assert ndimage.binary_dilation(reached, SQUARE).flat[pixel]
        reached.flat[pixel] = True
    enclosed, count = ndimage.label(~trace["edges"])
    np.testing.assert_array_equal(trace["enclosed"], enclosed - 1)
    assert result.count == count
