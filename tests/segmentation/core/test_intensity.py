import inspect

import numpy as np
import pytest
from PIL import Image
from skimage import filters

import segmentation as seg
from segmentation.core.intensity import automatic_range
from tests.pictures import discs, sample

NOISE = np.random.default_rng(0).integers(0, 9, discs().shape, np.uint16)


@pytest.mark.parametrize(
    ("ground", "disc", "dtype", "expected"),
    [
        (10, 20, "u1", (0, 255)),
        (500, 600, "u2", (500, 600)),
        (800, 2900, ">u2", (800, 2900)),
        (1000, 17_383, "u2", (1000, 17_383)),
        (1000, 17_384, "u2", (0, 65535)),
        (10 * 257, 20 * 257, "u2", (0, 65535)),
        (700, 700, "u2", (0, 65535)),
        (0.25, 0.5, "f2", (0.25, 0.5)),
        (0.25, 0.75, "f4", (0, 1)),
        (10 / 255, 20 / 255, "f4", (0, 1)),
        (1e-9, 2e-9, "f8", (1e-9, 2e-9)),
        (288, 291, "f4", (288, 291)),
        (290, 290, "f4", (0, 290)),
        (-100, 100, "i1", (-100, 100)),
        (-1000, 30_000, "i2", (-1000, 30_000)),
        (5, 2**32 - 1, "u4", (5, 2**32 - 1)),
        (np.nan, np.inf, "f4", (0, 1)),
    ],
)
def test_the_range(ground, disc, dtype, expected):
    assert automatic_range(discs(ground, disc, dtype)) == expected


@pytest.mark.parametrize(
    ("dtype", "stray"), [("u2", 65535), ("u2", 0), ("f4", np.nan), ("f4", -np.inf), ("f8", 1e300)]
)
def test_strays_do_not_set_the_range(dtype, stray):
    image = (discs(500, 600, "u2") + NOISE).astype(dtype)
    image[3, 3] = image[100:102, 7:9] = image[0, -1] = stray
    assert automatic_range(image) == (500, 608)


@pytest.mark.parametrize("where", [np.s_[50:53, 50:53], np.s_[50]], ids=["bead", "line"])
def test_small_and_thin_objects_are_not_strays(where):
    image = 100 + NOISE
    image[where] = 3000
    assert automatic_range(image) == (100, 3000)


def test_otsu_agrees_with_scikit_image_on_twelve_bits():
    image = 100 + 13 * sample("coins")[..., 0].astype(np.uint16) + 5
    ours, theirs = seg.otsu(image).labels == 1, image > filters.threshold_otsu(image)
    assert (ours & theirs).sum() / (ours | theirs).sum() > 0.98  # We count in 256 bins.


def test_rounding_errors_pass_and_real_excess_is_named():
    np.testing.assert_array_equal(seg.otsu(discs(-1e-9, 1 + 2e-7, "f4")).labels, discs())
    with pytest.raises(seg.InputError, match=r"from 0\.1 to 1\.0001;.*in_range=\(0\.1, 1\.0001\)"):
        seg.otsu(discs(0.1, 1.0001, "f8"))


def test_with_a_range_missing_values_are_black_and_in_no_mean():
    image = discs(288, 291, "f4")
    image[0, 0] = np.nan
    result = seg.otsu(image, in_range=np.array([288, 291]))
    np.testing.assert_array_equal(result.labels, discs())
    assert result.regions(image)["mean_red"].tolist() == [288, 291]


@pytest.mark.parametrize("given", [(1, 1), (2, 1), (0, np.nan), (0, np.inf), 5, "01", (0, 1, 2)])
def test_a_bad_range_is_refused_by_name(given):
    with pytest.raises(seg.InputError, match="in_range must be"):
        seg.otsu(discs(0, 9, "u1"), in_range=given)


def test_what_an_array_would_lose_is_refused_by_name():
    image = discs(0, 9, "u1")
    with pytest.raises(seg.InputError, match="masked array"):
        seg.otsu(np.ma.masked_equal(image, 9))
    with pytest.raises(seg.InputError, match="palette"):
        seg.otsu(Image.fromarray(image).convert("P"))
    assert seg.otsu(np.ma.array(image)).count == seg.otsu(Image.fromarray(image)).count == 2


def test_painters_use_the_results_range_and_tables_the_images_units():
    image = discs(500, 913, "u2")
    assert np.unique(seg.otsu(image).mean_colours(image)).tolist() == [0, 255]
    result = seg.otsu(image, in_range=(0, 2550))
    assert np.unique(result.mean_colours(image)).tolist() == [50, 91]
    assert np.unique(result.mean_colours(discs(3, 7, "u1"))).tolist() == [3, 7]
    assert result.regions(image)["mean_red"].tolist() == [500, 913]


@pytest.mark.parametrize("in_range", [None, (0, 1e9)])
def test_stills_and_streams_follow_the_rule(in_range):
    image = discs(500, 600, "u2")
    expected = seg.felzenszwalb(image, in_range=in_range)
    assert (expected.count == 1) == bool(in_range)
    for result in (
        seg.FelzenszwalbStill(image, in_range=in_range).segment(),
        seg.FelzenszwalbStream().segment(image, in_range=in_range),
    ):
        np.testing.assert_array_equal(result.labels, expected.labels)
        assert result.details == expected.details


def test_help_shows_the_argument():
    assert "in_range" in inspect.signature(seg.otsu).parameters
