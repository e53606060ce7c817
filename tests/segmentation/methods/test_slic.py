import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import segmentation as seg
from segmentation.core.colour import to_lab
from segmentation.core.image import as_pixels
from segmentation.core.labels import connected_regions
from segmentation.methods.slic.centres import assign, grid, iterate, lab_rows
from segmentation.reference import slic as reference
from tests.pictures import sample, small_pictures


@pytest.mark.parametrize("stride", [1, 3])
@pytest.mark.parametrize(
    ("shape", "count"),
    [((30, 41, 3), 12), ((25, 7), 9), ((3, 90, 3), 5), ((9, 9, 3), 81), ((20, 1203, 3), 200)],
)
def test_each_step_equals_the_references(shape, count, stride):
    pixels = as_pixels(np.random.default_rng(0).integers(0, 2**16, shape, np.uint16))
    points = np.zeros((5, *shape[:2]))
    points[: pixels.shape[2]], points[3:] = to_lab(pixels), np.indices(shape[:2])
    centres, search = grid(pixels, count, 30)
    window = (search.down, search.across), float(search.weight)
    rows, chosen = lab_rows(pixels, 1, shape[0], stride), points[:, 1::stride].reshape(5, -1).T
    for _ in range(2):
        expected = reference.iterate(chosen, centres, *window)
        centres = iterate(rows, centres, search)
        np.testing.assert_allclose(centres, expected, atol=1e-3)
    expected = reference.assign(points.reshape(5, -1).T, centres, *window)
    np.testing.assert_array_equal(assign(pixels, centres, search).ravel(), expected)


@pytest.mark.parametrize("name", ["coffee", "coins", "page"])
@pytest.mark.parametrize("regions", [1, 2, 7, 400, 3000])
def test_there_are_as_many_connected_regions_as_asked_for(name, regions):
    result = seg.slic(sample(name, (240, 160)), regions)
    assert result.count == len(connected_regions(result.labels, 4)[1]) == regions


@given(small_pictures(), st.integers(1, 200))
def test_tiny_images_never_have_more(image, regions):
    result = seg.slic(image, regions)
    assert result.count == len(connected_regions(result.labels, 4)[1]) <= regions


def test_no_superpixel_crosses_a_clear_edge():
    disc = np.hypot(*np.indices((120, 160)) - 55) < 40
    labels = seg.slic(np.where(disc, 200, 60).astype(np.uint8), 50).labels
    assert not set(labels[disc]) & set(labels[~disc])


def test_more_compactness_shortens_the_boundaries():
    photo = sample("cat", (240, 160))
    loose, usual, tight = (seg.slic(photo, 100, m).boundaries().sum() for m in (1, 10, 100))
    assert loose > usual > tight
