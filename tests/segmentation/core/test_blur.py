import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from segmentation.core.blur import gaussian_blur
from segmentation.core.image import as_pixels, as_planes
from segmentation.reference import blur as reference
from tests.pictures import sample, small_pictures


@given(small_pictures(largest=30), st.sampled_from([0, 0.005, 0.3, 0.8, 2, 9]))
def test_equals_the_reference_bit_for_bit(image, sigma):
    expected = reference.gaussian_blur(np.atleast_3d(image).astype(np.float32), sigma)
    blurred = gaussian_blur(as_planes(as_pixels(image)), sigma)
    np.testing.assert_array_equal(blurred.transpose(1, 2, 0), expected)


def test_the_reference_is_a_gaussian_with_a_repeated_border():
    image = sample("cat", (40, 30)).astype(np.float32)
    expected = ndimage.gaussian_filter(image, 1.3, mode="nearest", radius=6, axes=(0, 1))
    np.testing.assert_allclose(reference.gaussian_blur(image, 1.3), expected, atol=1e-3)


@pytest.mark.parametrize("shape", [(9000, 1, 3), (4200, 5, 1), (40, 70, 3), (2, 5000, 3)])
def test_a_strip_in_several_bands_equals_the_reference(shape):
    image = np.random.default_rng(0).integers(0, 256, shape).astype(np.float32)
    blurred = gaussian_blur(np.ascontiguousarray(image.transpose(2, 0, 1)), 3)
    np.testing.assert_array_equal(blurred.transpose(1, 2, 0), reference.gaussian_blur(image, 3))
