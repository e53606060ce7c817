import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage
from skimage import filters

import segmentation as seg
from segmentation.reference import local_threshold as reference
from tests.pictures import sample, small_pictures

PAGE = np.ascontiguousarray(sample("page")[..., 1])


@given(small_pictures(colour=False), st.sampled_from([3, 5, 11, 41]), st.floats(0, 1))
def test_thresholds_equal_the_references(grey, window, k):
    found = seg.local_threshold(grey, window, k).arrays["threshold"]
    np.testing.assert_allclose(found, reference.sauvola(grey.astype(float), window, k), atol=1e-3)


@pytest.mark.parametrize(("window", "k"), [(25, 0.2), (7, 0.1), (101, 0.5)])
def test_labels_equal_scikit_images_sauvola(window, k):
    expected = filters.threshold_sauvola(PAGE, window, k) < PAGE
    assert (seg.local_threshold(PAGE, window, k).labels == expected).mean() > 0.9999


def test_the_mean_rule_equals_scikit_images():
    expected = filters.threshold_local(PAGE, 15, "mean", offset=7, mode="mirror")
    found = seg.local_threshold(PAGE, 15, rule="mean", offset=7).arrays["threshold"]
    np.testing.assert_allclose(found, expected, atol=1e-3)


def test_an_even_window_is_the_next_odd_one():
    np.testing.assert_array_equal(*(seg.local_threshold(PAGE, side).labels for side in (14, 15)))


@pytest.mark.parametrize(("level", "rank"), [(0, 0), (200, 1)])
def test_a_lone_class_says_which_it_is(level, rank):
    assert seg.local_threshold(np.full((5, 5), level, np.uint8)).details["ranks"] == [rank]


@pytest.mark.parametrize("letter_height", [20, 60])
def test_the_defaults_find_the_ink_in_a_blurred_and_shadowed_photo(letter_height):
    sheet, font = Image.new("L", (900, 400)), ImageFont.load_default(letter_height)
    ImageDraw.Draw(sheet).text((10, 10), "The quick brown fox jumps\n" * 5, 255, font)
    ink = np.array(sheet) > 127
    light = np.interp(np.arange(900), [0, 150, 200, 900], [70, 80, 190, 230])
    photo = ndimage.gaussian_filter(np.where(ink, 0.2, 1), letter_height / 40) * light
    photo = (photo + np.random.default_rng(0).normal(0, 3, ink.shape)).astype(np.uint8)
    assert seg.metrics.dice(seg.local_threshold(photo).labels == 0, ink) > 0.9
    assert seg.metrics.dice(seg.otsu(photo).labels == 0, ink) < 0.6
