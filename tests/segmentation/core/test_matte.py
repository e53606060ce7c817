import numpy as np
import pytest

from segmentation.core import matte
from segmentation.core.matte import cut_out

RED, GREEN = np.array([220, 40, 60]), np.array([20, 190, 40])


def disc(side=120, radius=40.3):
    """A red disc on green, and how much of each pixel it covers."""
    y, x = (np.indices((4 * side, 4 * side)) + 0.5) / 4 - side / 2
    cover = (np.hypot(y, x) < radius).reshape(side, 4, side, 4).mean(axis=(1, 3))
    mixed = cover[..., None] * RED + (1 - cover[..., None]) * GREEN
    return np.rint(mixed).astype(np.uint8), cover


@pytest.mark.parametrize("block", [1, 4])
def test_a_staircase_becomes_the_true_edge_with_none_of_the_backgrounds_colour(block):
    photo, cover = disc()
    stairs = (cover[block // 2 :: block, block // 2 :: block] > 0.5).repeat(block, 0)
    stairs = stairs.repeat(block, 1)
    rgba = cut_out(photo, stairs, block)
    alpha = rgba[..., 3] / 255
    assert np.abs(alpha - cover).sum() < np.abs(stairs - cover).sum() / 4
    assert np.abs(photo[stairs] - RED).max() > 60
    assert (np.abs(rgba[..., :3] - RED) * alpha[..., None]).max() < 20
    assert (rgba[45:75, 45:75] == [*RED, 255]).all()
    assert not rgba[alpha == 0].any()


def test_with_no_contrast_the_masks_outline_is_smoothed():
    _, cover = disc()
    alpha = cut_out(np.full((120, 120, 3), 90, np.uint8), cover > 0.5)[..., 3] / 255
    assert np.abs(alpha - cover).sum() < np.abs((cover > 0.5) - cover).sum()


def test_a_line_of_one_pixel_survives():
    mask = np.zeros((30, 30), bool)
    mask[15] = True
    rgba = cut_out(np.where(mask[..., None], RED, GREEN).astype(np.uint8), mask)
    np.testing.assert_array_equal(rgba[..., 3], 255 * mask)


def test_tiles_leave_no_seam(monkeypatch):
    photo, cover = disc()
    photo = photo + np.random.default_rng(0).integers(0, 30, photo.shape, np.uint8)
    whole = cut_out(photo, cover > 0.5, 2)
    monkeypatch.setattr(matte, "_TILE", 17)
    assert np.abs(cut_out(photo, cover > 0.5, 2).astype(int) - whole).max() <= 1


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 2), (40, 40)])
def test_any_mask_of_any_image_gives_finite_values(shape):
    random = np.random.default_rng(1)
    photo = random.integers(0, 256, (*shape, 3), np.uint8)
    with np.errstate(all="raise"):
        assert cut_out(photo, random.random(shape) > 0.5).shape == (*shape, 4)
    assert not cut_out(photo, np.zeros(shape, bool)).any()
    np.testing.assert_array_equal(cut_out(photo, np.ones(shape, bool))[..., :3], photo)
