import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from segmentation.core.postprocess import fuse_alike, merge_small_regions
from segmentation.reference import postprocess as reference
from tests.pictures import small_pictures


@given(small_pictures(), st.sampled_from([0, 1, 2, 60]))
def test_fusing_equals_the_reference(image, within):
    colours = np.atleast_3d(image).astype(np.float32)
    labels, count = fuse_alike(colours, within)
    np.testing.assert_array_equal(labels, reference.fuse_alike(colours.astype(float), within))
    assert count == labels.max() + 1


@given(st.integers(1, 12), st.integers(1, 12), st.integers(0, 40), st.integers(0, 999))
def test_absorbing_equals_the_reference(height, width, min_size, seed):
    colours = np.random.default_rng(seed).uniform(0, 255, (height, width, 3)).astype(np.float32)
    fused, count = fuse_alike(colours, 70)
    labels, count = merge_small_regions(colours, fused, count, lambda areas: areas < min_size)
    expected = reference.merge_small_regions(
        colours.astype(float), fused, lambda areas: areas < min_size
    )
    np.testing.assert_array_equal(labels, expected)
    assert count == 1 or np.bincount(labels.flat).min() >= min_size


def test_a_small_region_joins_the_nearer_colour_not_the_larger_region():
    colours = np.array([[0, 0, 0, 0, 150, 200, 200]], np.float32)[..., None]
    labels, _ = merge_small_regions(colours, *fuse_alike(colours, 0), lambda areas: areas < 2)
    assert labels.tolist() == [[0, 0, 0, 0, 1, 1, 1]]
