import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage.segmentation import flood

import segmentation as seg
from segmentation.reference import region_growing as reference
from tests.pictures import sample, small_pictures

connectivities = st.sampled_from([4, 8])
tolerances = st.sampled_from([0, 1, 2, 40, 130, 260])
comparisons = st.sampled_from(["seed", "mean"])


def points_in(image):
    return st.tuples(st.integers(0, image.shape[0] - 1), st.integers(0, image.shape[1] - 1))


def region_of(result, seed=0):
    return result.labels == result.details["seed_labels"][seed]


@pytest.mark.parametrize("name", ["coins", "cameraman", "handwriting"])
@pytest.mark.parametrize("connectivity", [4, 8])
def test_one_seed_on_grey_equals_scikit_image(name, connectivity):
    grey = sample(name)[..., 0]
    for seed, tolerance in [((0, 0), 20), ((100, 200), 5), ((150, 31), 60), ((9, 9), 255)]:
        expected = flood(grey, seed, tolerance=tolerance, connectivity=connectivity // 4)
        result = seg.region_growing(grey, [seed], tolerance, connectivity)
        np.testing.assert_array_equal(region_of(result), expected)


@given(small_pictures(largest=40), st.data(), tolerances, connectivities)
def test_spans_and_fronts_find_the_same_region(image, data, tolerance, connectivity):
    seeds = [data.draw(points_in(image))]
    spans = seg.region_growing(image, seeds, tolerance, connectivity)
    fronts = seg.region_growing(image, seeds, tolerance, connectivity, trace=True)
    np.testing.assert_array_equal(spans.labels, fronts.labels)
    assert (spans.count, spans.details) == (fronts.count, fronts.details)
    part_of_mask = flood(fronts.trace["mask"], seeds[0], connectivity=connectivity // 4)
    np.testing.assert_array_equal(region_of(spans), part_of_mask)


@given(small_pictures(), st.data(), tolerances, connectivities, comparisons)
def test_competing_seeds_equal_the_reference(image, data, tolerance, connectivity, compare):
    seeds = data.draw(st.lists(points_in(image), min_size=1, max_size=5))
    rule = (connectivity, compare)
    result = seg.region_growing(image, seeds, tolerance, *rule, trace=True)
    seed_of = reference.region_growing(image.astype(float), seeds, tolerance + 1e-4, *rule)
    assert [result.trace["order"][p] for p in seed_of] == list(range(len(seed_of)))
    for p in np.ndindex(image.shape[:2]):
        expected = result.labels[seed_of[p]] if p in seed_of else result.details["unreached"]
        assert result.labels[p] == expected
    assert result.count == len(set(seeds)) + (len(seed_of) < result.labels.size)


def test_two_fronts_meet_midway():
    result = seg.region_growing(np.zeros((1, 6), np.uint8), [[0, 5], [0, 0]], trace=True)
    assert result.labels.tolist() == [[0, 0, 0, 1, 1, 1]]
    assert result.trace["steps"].tolist() == [[0, 1, 2, 2, 1, 0]]
    assert result.details == {"seed_labels": [1, 0], "unreached": None, "in_range": [0, 255]}


def test_the_running_mean_follows_a_ramp_further():
    ramp = np.arange(30, dtype=np.uint8)[None]
    assert region_of(seg.region_growing(ramp, [(0, 0)], 5)).sum() == 6
    assert region_of(seg.region_growing(ramp, [(0, 0)], 5, compare="mean")).sum() == 10


def test_sixteen_bit_levels_exactly_the_tolerance_apart_join():
    for level in range(1, 60_000, 997):
        image = np.array([[level, level + 20 * 257, level + 20 * 257 + 1]], np.uint16)
        result = seg.region_growing(image, [(0, 0)], 20, in_range=(0, 65535))
        assert result.labels.tolist() == [[0, 0, 1]]


def test_without_seeds_each_free_pixel_starts_a_region():
    ramp = np.arange(0, 80, 10, dtype=np.uint8)[None]
    assert seg.region_growing(ramp, min_size=0).labels.tolist() == [[0, 0, 0, 1, 1, 1, 2, 2]]
    assert seg.region_growing(ramp, min_size=3).labels.tolist() == [[0, 0, 0, 1, 1, 1, 1, 1]]


def test_no_region_is_under_the_minimum_size():
    result = seg.region_growing(sample("coffee", (120, 80)), min_size=80)
    assert result.count > 5
    assert np.bincount(result.labels.ravel()).min() >= 80


@pytest.mark.parametrize("seeds", [[[-1, 0]], [[0, 4]], [[3, 0]], [[0.5, 1]], [1, 1]])
def test_bad_seeds_are_refused_by_name(seeds):
    with pytest.raises(seg.InputError, match="seeds"):
        seg.region_growing(np.zeros((3, 4), np.uint8), seeds)
