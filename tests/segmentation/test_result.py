import io

import numpy as np
import pytest
from hypothesis import given
from PIL import Image
from skimage.measure import regionprops

import segmentation as seg
from segmentation.core.labels import renumber
from tests.pictures import small_pictures

GREY = np.array([[10, 20, 200], [30, 90, 210]], np.uint8)
LABELS = [[0, 0, 1], [0, 2, 1]]


def result_of(labels, **details):
    labels = np.array(labels, np.int32)
    return seg.Result(labels, int(labels.max()) + 1, "finished", {}, details)


def shown(result):
    return np.array(Image.open(io.BytesIO(result._repr_png_())))


def test_mean_colours_keep_the_images_shape_whatever_its_type():
    expected = np.array([[20, 20, 205], [20, 90, 205]], np.uint8)
    for image in (GREY, GREY / 255, GREY.astype(np.uint16) * 257):
        np.testing.assert_array_equal(result_of(LABELS).mean_colours(image), expected, strict=True)
    colour = result_of(LABELS).mean_colours(np.dstack([GREY, 255 - GREY, GREY]))
    np.testing.assert_array_equal(colour, np.dstack([expected, 255 - expected, expected]))


def test_boundaries_are_one_pixel_wide():
    assert result_of(LABELS).boundaries().tolist() == [[False, True, False], [True, True, False]]


@given(small_pictures())
def test_the_region_table_agrees_with_scikit_image(image):
    labels = (np.atleast_3d(image)[..., 0] % 3).astype(np.int32)
    renumber(labels, 3)
    table = result_of(labels).regions(image)
    for row, peer in zip(table.tolist(), regionprops(labels + 1, image), strict=True):
        top, left, bottom, right = peer.bbox
        box = (top, left, bottom - top, right - left)
        colour = np.broadcast_to(peer.intensity_mean, 3)
        assert row[:11] == pytest.approx((peer.label - 1, peer.area, *peer.centroid, *box, *colour))


@pytest.mark.parametrize("name", ["mean_colours", "regions"])
def test_another_picture_or_spoilt_labels_are_refused(name):
    result = result_of(LABELS)
    with pytest.raises(seg.InputError, match="shape"):
        getattr(result, name)(GREY.T)
    result.labels[0, 0] = 7
    with pytest.raises(seg.InputError, match="labels must lie in"):
        getattr(result, name)(GREY)


def test_a_notebook_shows_the_labels_whatever_becomes_of_the_image():
    image = np.kron([[0, 255]], np.ones((20, 10))).astype(np.uint8)
    result = seg.felzenszwalb(image, sigma=0)
    before = shown(result)
    image[:] = 0
    np.testing.assert_array_equal(shown(result), before)
    np.testing.assert_array_equal(before, result.distinct_colours())
    assert len(np.unique(before.reshape(-1, 3), axis=0)) == 2


def test_a_large_result_is_thinned_for_a_notebook():
    assert shown(result_of(np.zeros((1, 3000)))).shape == (1, 1000, 3)


def test_colours_follow_a_streams_identities():
    plain = result_of([[0, 1]]).distinct_colours()
    swapped = result_of([[0, 1]], ids=[1, 0]).distinct_colours()
    np.testing.assert_array_equal(swapped, plain[:, ::-1])


def test_a_graphs_result_has_no_picture():
    result = result_of([0, 0, 1])
    assert result._repr_png_() is None
    with pytest.raises(seg.InputError, match="not of a graph"):
        result.boundaries()


@pytest.mark.parametrize("dtype", [np.int16, np.int64, np.float32])
def test_anyones_labels_are_numbered_in_ascending_order(dtype):
    result = seg.Result.from_labels(np.array([[700, 700, -1], [0, 9, -1]], dtype).T)
    assert result.labels.T.tolist() == [[3, 3, 0], [1, 2, 0]]
    assert (result.count, result.details["values"]) == (4, [-1, 0, 9, 700])
    assert seg.Result.from_labels([[5, 1, 5]]).connected().details["values"] == [5, 1, 5]


@pytest.mark.parametrize(
    "labels", [[[0.5]], [[np.nan]], [["a"]], [1, 2], [[]], np.zeros((2, 2, 3))]
)
def test_what_is_no_label_map_is_refused(labels):
    with pytest.raises(seg.InputError, match="labels must"):
        seg.Result.from_labels(labels)


def test_the_adjacency_goes_into_segment_graph():
    edges, lengths = result_of([[0, 0, 1], [2, 2, 1], [2, 2, 3]]).adjacency()
    assert edges.tolist() == [[0, 1], [0, 2], [1, 2], [1, 3], [2, 3]]
    assert lengths.tolist() == [1, 2, 1, 1, 1]
    assert seg.segment_graph(4, edges, 1 / lengths, k=0.6).labels.tolist() == [0, 1, 0, 2]
    assert result_of([[0]]).adjacency().edges.shape == (0, 2)


def test_an_overlay_draws_the_boundaries_and_leaves_the_rest():
    grey, result = np.full((3, 6), 100, np.uint8), result_of([[0, 0, 0, 1, 1, 1]] * 3)
    overlay = result.overlay(grey)
    assert (overlay[:, [0, 1, 4, 5]] == 100).all()
    assert overlay[:, 2].sum() > 900 > overlay[:, 3].sum()
    assert (grey == 100).all()


@given(small_pictures())
def test_perimeter_and_shape_equal_scikit_images(image):
    result = seg.Result.from_labels(np.atleast_3d(image)[..., 0] // 90)
    for row, region in zip(result.regions(image), regionprops(result.labels + 1), strict=True):
        assert row["perimeter"] == pytest.approx(region.perimeter_crofton)
        for name in ("axis_major_length", "axis_minor_length", "eccentricity"):
            assert row[name] == pytest.approx(region[name], abs=1e-3)
        if region.eccentricity > 0.01:
            assert abs(np.sin(row["orientation"] - region.orientation)) < 1e-6


def test_a_disc_is_circular_and_a_bar_is_not():
    y, x = np.indices((100, 200))
    labels = (np.hypot(y - 50, x - 50) < 40) + 2 * ((abs(y - 50) < 3) & (abs(x - 150) < 40))
    _, disc, bar = seg.Result.from_labels(labels).regions(labels.astype(np.uint8))
    assert disc["perimeter"] == pytest.approx(2 * np.pi * 40, rel=0.01)
    assert disc["circularity"] > 0.98 > 0.25 > bar["circularity"]


@pytest.mark.parametrize(("channels", "dtype"), [(2, np.uint8), (5, np.uint16), (4, float)])
def test_a_table_has_a_mean_for_each_channel(channels, dtype):
    image = (np.dstack([GREY] * channels) + np.arange(channels)).astype(dtype)
    table = result_of(LABELS).regions(image)
    assert [table[f"mean_{i}"].tolist() for i in range(channels)] == [
        [20 + i, 205 + i, 90 + i] for i in range(channels)
    ]
