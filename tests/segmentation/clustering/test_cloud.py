import numpy as np
import pytest
from hypothesis import given

from segmentation.clustering.cloud import pixel_cloud
from segmentation.clustering.preview import shown_steps
from segmentation.core.colour import to_lab
from segmentation.core.image import as_pixels
from tests.pictures import sample, small_pictures


@pytest.mark.parametrize("deep", [False, True], ids=["8 bits", "16 bits"])
@given(picture=small_pictures())
def test_each_distinct_colour_is_one_point(picture, deep):
    pixels = as_pixels(picture.astype(np.uint16) * 3 + 64000 if deep else picture)
    cloud = pixel_cloud(pixels)
    np.testing.assert_array_equal(cloud.points.T[cloud.point_of], pixels)
    assert len(cloud.weights) == len(np.unique(pixels.reshape(-1, pixels.shape[2]), axis=0))
    np.testing.assert_array_equal(cloud.weights, np.bincount(cloud.point_of.reshape(-1)))


def test_points_follow_the_z_curve():
    colours = [[0, 0, 1], [0, 1, 0], [1, 0, 0], [1, 1, 1], [0, 0, 2], [255, 255, 255]]
    cloud = pixel_cloud(as_pixels(np.array([colours[::-1]], np.uint8)))
    assert cloud.points.T.tolist() == colours


@pytest.mark.parametrize("position", [0, 60])
def test_lab_and_position(position):
    pixels = as_pixels(sample("coffee", (30, 20)))
    cloud = pixel_cloud(pixels, "lab", position)
    np.testing.assert_array_equal(cloud.points[:3, cloud.point_of], to_lab(pixels))
    assert cloud.points[3:, cloud.point_of[5, 7]].tolist() == ([10, 14] if position else [])


@pytest.mark.parametrize("last", [0, 39, 40, 41, 1000])
def test_a_trace_shows_the_first_steps_and_the_last(last):
    steps = shown_steps(last)
    assert len(steps) == min(last + 1, 40)
    assert steps == sorted(set(steps))
    assert steps[:5] == list(range(last + 1))[:5]
    assert steps[-1] == last
