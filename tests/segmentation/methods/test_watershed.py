import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage import morphology, segmentation

import segmentation as seg
from segmentation.core.labels import renumber
from segmentation.methods.watershed.minima import minima_and_depths
from segmentation.methods.watershed.relief import given_relief
from segmentation.reference import watershed as reference
from tests.pictures import sample, small_pictures

PHOTO = sample("coffee", (240, 160))


def flooded(relief, markers=None, **options):
    relief = np.atleast_2d(relief)
    markers = None if markers is None else np.atleast_2d(markers)
    return seg.watershed(np.zeros(relief.shape, np.uint8), markers, relief=relief, **options)


def marker_numbers(result):
    return np.array(result.details["markers"])[result.labels]


def scattered_markers(shape, count, seed=0):
    generator, markers = np.random.default_rng(seed), np.zeros(shape, np.int32)
    markers.flat[generator.integers(0, markers.size, count)] = generator.integers(1, 50, count)
    return markers


@given(small_pictures(largest=30, colour=False), st.integers(1, 400), st.sampled_from([1, -0.37]))
def test_flooding_equals_the_reference(picture, count, scale):
    relief, markers = picture.astype(int) * scale, scattered_markers(picture.shape, count)
    expected = reference.flood(relief, markers)
    np.testing.assert_array_equal(marker_numbers(flooded(relief, markers)), expected)


@given(small_pictures(colour=False), st.sampled_from([0, 1, 2, 36, 100]))
def test_flooding_from_minima_equals_the_reference(relief, depth):
    expected = reference.watershed(relief.astype(float), depth)
    renumber(expected, expected.max() + 1)
    np.testing.assert_array_equal(flooded(relief, depth=depth).labels, expected)


@pytest.mark.parametrize("jitter", [0, 0.05])
def test_agrees_with_scikit_image_on_the_same_relief_and_markers(jitter):
    relief = seg.watershed(PHOTO).arrays["relief"]
    relief = relief + jitter * np.random.default_rng(0).random(relief.shape)
    markers = scattered_markers(relief.shape, 40)
    ours = marker_numbers(seg.watershed(PHOTO, markers, relief=relief))
    assert (ours == segmentation.watershed(relief, markers)).mean() >= 0.99


@pytest.mark.parametrize("spread", [3, 2**12, 2**60], ids=["few bits", "lost bits", "all bits"])
@pytest.mark.parametrize("clusters", [1, 500])
def test_a_given_relief_is_ranked_exactly(spread, clusters):
    generator = np.random.default_rng(0)
    centres = generator.choice(generator.normal(size=clusters) * 1e-30, (40, 50))
    values = (centres.view(np.int64) + generator.integers(0, spread, (40, 50))).view(np.float64)
    values[0, :2] = 0.0, -0.0
    relief = given_relief(values, values.shape)
    np.testing.assert_array_equal(relief.heights, np.unique(values))
    np.testing.assert_array_equal(relief.heights[relief.levels], values)


def test_the_returned_relief_is_the_one_that_was_flooded():
    first = seg.watershed(PHOTO)
    np.testing.assert_array_equal(flooded(first.arrays["relief"]).labels, first.labels)


def test_depth_zero_keeps_every_minimum():
    result = seg.watershed(PHOTO, depth=0)
    minima = morphology.local_minima(result.arrays["relief"], connectivity=1)
    assert result.count == morphology.label(minima, connectivity=1).max()
    assert result.count > 3 * seg.watershed(PHOTO).count


def test_depths_on_a_profile():
    profile = np.array([[3, 1, 4, 2, 2, 6, 0, 5]])
    pixels, depths = minima_and_depths(given_relief(profile, profile.shape))
    assert (pixels.tolist(), depths.tolist()) == ([1, 3, 6], [5, 2, np.inf])
    assert [flooded(profile, depth=depth).count for depth in (2, 2.1, 5, 5.1)] == [3, 2, 2, 1]


def test_a_plateau_is_split_midway():
    assert flooded([0, 5, 5, 5, 5, 0]).labels.tolist() == [[0, 0, 0, 1, 1, 1]]
    assert flooded([5] * 6, [1, 0, 0, 0, 0, 2]).labels.tolist() == [[0, 0, 0, 1, 1, 1]]


def test_markers_off_the_minima_touching_or_on_the_border_keep_their_regions():
    result = flooded([9, 0, 0, 8, 9, 1], [7, 0, 0, 2**31 - 1, 3, 0])
    assert marker_numbers(result).tolist() == [[7, 2**31 - 1, 2**31 - 1, 2**31 - 1, 3, 3]]


def test_strokes_mark_regions_and_none_means_minima():
    image = (np.indices((20, 30))[1] >= 12) * np.uint8(200)
    strokes = [
        {"points": [[2, 25], [17, 28]], "label": 4, "radius": 1.5},
        {"points": [[10, 1]], "label": 9},
    ]
    result = seg.watershed(image, strokes)
    np.testing.assert_array_equal(marker_numbers(result), np.where(image, 4, 9))
    np.testing.assert_array_equal(seg.watershed(image, []).labels, seg.watershed(image).labels)


def test_markers_and_relief_are_not_modified_whatever_their_layout():
    markers = np.asfortranarray(scattered_markers(PHOTO.shape[:2], 9))
    relief = np.asfortranarray(PHOTO[..., 0].astype(">i2") - 100)
    markers.flags.writeable = relief.flags.writeable = False
    expected = flooded(PHOTO[..., 0], markers.astype(np.uint8, order="C")).labels
    np.testing.assert_array_equal(flooded(relief, markers).labels, expected)


@pytest.mark.parametrize("relief", [[[0, np.nan]], [[0, np.inf]], [[0, 1, 2]], [["a", "b"]]])
def test_a_bad_relief_is_refused_by_name(relief):
    with pytest.raises(seg.InputError, match="relief"):
        seg.watershed(np.zeros((1, 2), np.uint8), relief=relief)


def test_the_trace_shows_the_water_rising():
    trace = flooded([0, 3, 1, 4, 2], [1, 0, 0, 0, 2], trace=True).trace
    assert trace["order"].tolist() == [[0, 2, 3, 4, 1]]
    assert trace["water"].tolist() == [[0, 3, 3, 4, 2]]
    assert trace["sources"].tolist() == [[0, -1, -1, -1, 1]]


@given(small_pictures(colour=False), st.integers(0, 2**32 - 1))
def test_water_stays_inside_a_mask_and_the_rest_is_0(relief, seed):
    random = np.random.default_rng(seed)
    mask = random.random(relief.shape) < 0.7
    markers = random.choice([0] * 9 + [1, 2, 10**6], relief.shape)
    markers[-1, -1] = 3
    result = seg.watershed(relief, markers, relief=relief, mask=mask, trace=True)
    expected = reference.flood(relief, np.where(mask, markers, -1)).clip(0)
    assert result.details["markers"][0] == 0
    np.testing.assert_array_equal(np.array(result.details["markers"])[result.labels], expected)
    np.testing.assert_array_equal(result.trace["order"] >= 0, expected > 0)


def test_without_markers_each_part_of_a_mask_keeps_a_minimum():
    relief, mask = np.array([[3, 4, 0, 5, 9, 1, 2, 1]]), np.array([[1, 1, 0, 1, 1, 1, 1, 1]])
    blank = np.zeros(relief.shape, np.uint8)
    found = [seg.watershed(blank, depth=d, relief=relief, mask=mask).labels for d in (2, 99)]
    assert np.vstack(found).tolist() == [[1, 1, 0, 2, 3, 3, 3, 3], [1, 1, 0, 2, 2, 2, 2, 2]]
    assert seg.watershed(blank, mask=blank).count == 1
    assert seg.watershed(blank, mask=blank + 1).labels.tolist() == [[1] * 8]


@pytest.mark.parametrize("mask", [np.ones((3, 2), bool), np.ones((2, 3)), "all"])
def test_a_bad_mask_is_refused_by_name(mask):
    with pytest.raises(seg.InputError, match="mask must be"):
        seg.watershed(np.zeros((2, 3), np.uint8), mask=mask)
