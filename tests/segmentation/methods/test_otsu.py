import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage import filters

import segmentation as seg
from segmentation.methods.otsu import best_thresholds
from segmentation.reference import otsu as reference
from tests.pictures import sample, small_pictures

COINS = np.ascontiguousarray(sample("coins")[..., 0])


def picture_with(counts):
    return np.repeat(np.arange(len(counts), dtype=np.uint8), counts)[None]


@given(st.lists(st.integers(0, 4), min_size=1, max_size=10).filter(any), st.integers(2, 6))
def test_equals_brute_force_even_in_ties(counts, classes):
    found = seg.otsu(picture_with(counts), classes).details["thresholds"]
    assert tuple(found) == reference.otsu(counts, classes)


@given(st.lists(st.integers(1, 10**7), min_size=2, max_size=4), st.integers(2, 6))
def test_a_mirrored_histogram_takes_the_lower_of_its_two_answers(half, classes):
    counts = [*half, 7, *half[::-1]]
    assert tuple(best_thresholds(np.array(counts), classes)) == reference.otsu(counts, classes)


def test_counts_four_one_one_split_after_level_zero():
    assert seg.otsu(picture_with([4, 1, 1])).details["threshold"] == 0


def test_agrees_with_scikit_image_on_a_photo():
    assert seg.otsu(COINS).details["threshold"] == filters.threshold_otsu(COINS)


@given(small_pictures(largest=40, colour=False), st.integers(2, 6))
def test_labels_and_their_details_follow_the_thresholds(image, classes):
    result = seg.otsu(image, classes)
    below = np.searchsorted(result.details["thresholds"], image)
    np.testing.assert_array_equal(result.labels, below)
    assert result.details["ranks"] == list(range(result.count))
    assert result.details["classes"] == result.count == min(classes, len(np.unique(image)))
    for label in range(result.count):
        members = result.labels == label
        assert result.details["means"][label] == pytest.approx(image[members].mean())
        assert result.details["shares"][label] == pytest.approx(members.mean())


@pytest.mark.parametrize("corner", [20, 200])
def test_dark_is_zero_whatever_comes_first(corner):
    image = np.full((50, 50), 20, np.uint8)
    image[20:30, 20:30], image[0, 0] = 200, corner
    np.testing.assert_array_equal(seg.otsu(image).labels, image == 200)


def test_colour_is_read_as_rounded_luma():
    photo = sample("coffee", (60, 40))
    levels = seg.otsu(photo, trace=True).trace["levels"]
    assert np.abs(levels - photo @ [0.299, 0.587, 0.114]).max() <= 0.5001


@pytest.mark.parametrize(
    ("threshold", "labels"), [(0, [0, 0, 0]), (10, [1, 0, 1]), (20, [1, 0, 0]), (255, [0, 0, 0])]
)
def test_a_manual_threshold_belongs_to_the_lower_class(threshold, labels):
    result = seg.otsu(np.array([[30, 10, 20]], np.uint8), threshold=threshold)
    assert result.labels.tolist() == [labels]
    assert result.details["threshold"] == threshold


def test_a_manual_threshold_cannot_make_three_classes():
    with pytest.raises(seg.InputError, match="manual threshold"):
        seg.otsu(COINS, classes=3, threshold=100)


@pytest.mark.parametrize("t", [40, 107, 200])
def test_the_variance_identities(t):
    result = seg.otsu(COINS, threshold=t, trace=True)
    lower, upper = COINS[t >= COINS], COINS[t < COINS]
    p_1, p_2, m_g = lower.size / COINS.size, upper.size / COINS.size, COINS.mean()
    between, m = result.trace["between"][t], lower.sum() / COINS.size
    assert between == pytest.approx(
        p_1 * (lower.mean() - m_g) ** 2 + p_2 * (upper.mean() - m_g) ** 2
    )
    assert between == pytest.approx((m_g * p_1 - m) ** 2 / (p_1 * p_2))
    assert result.trace["within"][t] == pytest.approx(p_1 * lower.var() + p_2 * upper.var())
    assert result.details["separability"] == pytest.approx(between / COINS.var())


def test_separability_runs_from_flat_to_two_levels():
    assert seg.otsu(picture_with([0, 5])).details["separability"] == 0
    assert seg.otsu(picture_with([3, 0, 5])).details["separability"] == pytest.approx(1)
