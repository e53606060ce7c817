import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import segmentation as seg
from segmentation.methods.distance_watershed.distance import distance_transform
from segmentation.methods.distance_watershed.foreground import HALO_RADIUS, above_half_maximum
from segmentation.reference import distance_watershed as reference
from segmentation.reference.postprocess import in_order_of_appearance
from tests.pictures import sample, small_pictures

ROWS, COLUMNS = np.indices((120, 160))


def disc(row, column, radius):
    return np.hypot(ROWS - row, COLUMNS - column) < radius


def scene(objects, background=40):
    noise = np.random.default_rng(0).normal(0, 3, objects.shape)
    return (background + 110 * objects + noise).clip(0, 255).astype(np.uint8)


@given(st.integers(1, 30), st.integers(1, 70), st.sampled_from([0, 0.02, 0.5]), st.integers(0, 99))
def test_distances_equal_the_references(height, width, share, seed):
    random = np.random.default_rng(seed)
    mask = random.random((height, width)) >= share
    mask.flat[random.integers(mask.size)] = False
    np.testing.assert_allclose(distance_transform(mask), reference.distance_transform(mask), 1e-6)


@given(small_pictures(largest=30, colour=False), st.sampled_from([1.0, 100.0]))
def test_the_half_maximum_rule_equals_the_references(grey, threshold):
    contrast = grey.astype(np.float32) - 3
    expected = reference.above_half_maximum(contrast, threshold, HALO_RADIUS)
    np.testing.assert_array_equal(above_half_maximum(contrast, threshold), expected)


@pytest.mark.parametrize("depth", [0, 0.5, 2])
@pytest.mark.parametrize("seed", range(3))
def test_objects_are_split_as_the_reference_splits_them(seed, depth):
    blobs = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(30, 40)), 2) > 0.02
    result = seg.distance_watershed(scene(blobs), "bright", depth=depth, min_size=1, trace=True)
    expected = reference.split(result.trace["mask"], depth)
    assert expected.max() > 1
    np.testing.assert_array_equal(
        result.labels.ravel(), in_order_of_appearance(np.append(0, expected))[1:]
    )


@pytest.mark.parametrize("objects", ["bright", "dark"])
@pytest.mark.parametrize("size", [(192, 152), None, (576, 454)])
def test_there_are_24_coins(objects, size):
    coins = sample("coins", size)
    result = seg.distance_watershed(coins if objects == "bright" else 255 - coins)
    assert (result.details["found"], result.count, result.details["objects"]) == (24, 25, objects)


def test_touching_discs_are_split_under_uneven_light_and_their_gap_stays_background():
    centres = [(0, 0), (45, 60), (45, 99), (79, 80)]
    discs = [disc(*centre, 20) for centre in centres]
    labels = seg.distance_watershed(scene(np.any(discs, axis=0), 10 + 0.8 * COLUMNS)).labels
    assert labels.max() == 4
    assert labels[56, 80] == labels[110, 150] == 0
    for label, truth in enumerate(discs, 1):
        assert ((labels == label) != truth).sum() < 0.1 * truth.sum()


def test_one_large_object_is_not_taken_for_uneven_light():
    truth = disc(60, 80, 45)
    assert (seg.distance_watershed(scene(truth)).labels != truth).mean() < 0.01


def test_a_ring_is_one_object_if_objects_are_hollow():
    ring = scene(disc(60, 80, 30) & ~disc(60, 80, 24))
    assert seg.distance_watershed(ring).labels[60, 80] == 0
    assert (seg.distance_watershed(ring, hollow=True).labels != disc(60, 80, 30)).mean() < 0.01


def test_specks_are_dropped_unless_min_size_keeps_them():
    image = scene(disc(60, 50, 25) | disc(20, 120, 3) | disc(90, 130, 3))
    assert seg.distance_watershed(image).details["found"] == 1
    assert seg.distance_watershed(image, min_size=5).details["found"] == 3


def test_a_given_threshold_leaves_out_faint_objects():
    image = scene(disc(60, 40, 20) + 0.6 * disc(60, 120, 20))
    assert [seg.distance_watershed(image, threshold=t).details["found"] for t in (30, 90)] == [2, 1]
