import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import segmentation as seg
from segmentation.core import enlarge as enlarging
from segmentation.core.enlarge import NOISE, block_centres, enlarge
from segmentation.core.image import as_pixels
from segmentation.core.labels import connected_regions
from segmentation.reference.enlarge import label_scores
from tests.pictures import sample


@st.composite
def cases(draw):
    rows, columns = draw(st.integers(1, 6)), draw(st.integers(1, 6))
    scale, random = draw(st.floats(1, 5)), np.random.default_rng(draw(st.integers(0, 999)))
    shape = round(rows * scale), round(columns * scale), *draw(st.sampled_from([(), (3,)]))
    return random.integers(0, 3, (rows, columns), np.int32), random.integers(
        0, 256, shape, np.uint8
    )


def centres(small, large):
    return np.ix_(*map(block_centres, small.shape, large.shape))


@given(cases())
def test_each_pixel_takes_the_label_that_the_reference_scores_best(case):
    labels, image = case
    pixels, large = as_pixels(image), np.empty(image.shape[:2], np.int32)
    colours = np.zeros((*labels.shape, 3), np.float32)
    rows, columns = map(block_centres, labels.shape, image.shape)
    enlarging._block_means(pixels, 0, len(rows), colours)
    enlarging._fit_cells(pixels, labels, colours, rows, columns, 0, len(rows), large)
    scores = label_scores(labels, pixels.astype(float), NOISE * pixels.shape[2] / 3)
    for label, score in zip(large.flat, scores, strict=True):
        assert score[label] >= 0.999 * max(score.values())


@given(cases())
def test_every_region_survives_in_one_piece(case):
    classes, image = case
    regions, sources = connected_regions(classes)
    large = enlarge(regions, as_pixels(image))
    np.testing.assert_array_equal(large[centres(regions, large)], regions)
    assert len(connected_regions(large)[1]) == len(sources)


def test_a_boundary_is_refitted_to_the_large_image():
    y, x = np.indices((600, 800))
    disc = np.hypot(y - 290, x - 410) < 200
    image = np.where(disc, 200, 60) + np.random.default_rng(0).normal(0, 5, disc.shape)
    image = image.astype(np.uint8)
    small = seg.otsu(np.asarray(Image.fromarray(image).reduce(8)))
    blocky = small.labels.repeat(8, 0).repeat(8, 1)
    assert np.count_nonzero(blocky != disc) > 1500
    assert np.count_nonzero(small.enlarged(image).labels != disc) < 150


def test_a_result_keeps_its_numbers_and_findings():
    small, photo = seg.kmeans(sample("coffee", (60, 40))), sample("coffee", (330, 220))
    large = small.enlarged(photo)
    assert (large.count, large.details) == (small.count, small.details)
    np.testing.assert_array_equal(large.labels[centres(small.labels, large.labels)], small.labels)


@pytest.mark.parametrize("size", [(30, 20), (220, 330)])
def test_a_smaller_or_turned_image_is_refused(size):
    with pytest.raises(seg.InputError, match="60 × 40 do not fit"):
        seg.otsu(sample("coffee", (60, 40))).enlarged(sample("coffee", size))
