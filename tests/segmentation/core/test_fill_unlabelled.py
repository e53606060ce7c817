import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from segmentation.core.fill_unlabelled import fill_unlabelled
from segmentation.core.labels import renumber
from segmentation.reference.grid import neighbours
from tests.pictures import small_pictures


def filled_slowly(labels, grey):
    while (labels < 0).any():
        before, labels = labels, labels.copy()
        for p in map(tuple, np.argwhere(before < 0)):
            if beside := [q for q in neighbours(p, grey.shape) if before[q] >= 0]:
                labels[p] = before[beside[np.argmin([abs(grey[q] - grey[p]) for q in beside])]]
    return labels


@given(small_pictures(largest=20, colour=False), st.integers(1, 200))
def test_pixels_join_their_most_alike_neighbour_in_rounds(picture, count):
    grey, labels = picture.astype(np.float32), np.full(picture.shape, -1, np.int32)
    labels.flat[np.random.default_rng(count).integers(0, labels.size, count)] = np.arange(count)
    expected = filled_slowly(labels.copy(), grey)
    assert fill_unlabelled(labels, count, grey) == len(renumber(expected, count))
    np.testing.assert_array_equal(labels, expected)


def test_with_no_label_the_picture_is_one_region():
    labels = np.full((2, 3), -1, np.int32)
    assert fill_unlabelled(labels, 0, np.zeros((2, 3), np.float32)) == 1
    assert not labels.any()
