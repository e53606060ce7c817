import contextlib
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms

from server.errors import ImageError, TooLargeError, UnsupportedError
from server.images.decode import decode
from server.images.decoded import fit
from tests.server import files
from tests.server.files import FORMATS, noise, quadrants, saved

# What a camera stores, given the upright picture, for each EXIF orientation.
STORED = {
    1: lambda a: a,
    2: np.fliplr,
    3: lambda a: np.rot90(a, 2),
    4: np.flipud,
    5: lambda a: a.swapaxes(0, 1),
    6: np.rot90,
    7: lambda a: np.rot90(a, 2).swapaxes(0, 1),
    8: lambda a: np.rot90(a, -1),
}


def assert_looks_like(pixels, expected):
    assert pixels.shape == expected.shape
    assert np.abs(pixels.astype(int) - expected).mean() < 6


def flat(colour, mode="RGB"):
    return Image.new(mode, (16, 16), colour)


@pytest.mark.parametrize("format", FORMATS)
def test_reads_every_format(format):
    assert_looks_like(decode(saved(quadrants(), format)).pixels, quadrants())


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF"])
@pytest.mark.parametrize("orientation", STORED)
def test_turns_the_picture_upright_once(format, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    file = saved(STORED[orientation](quadrants(128, 96)), format, exif=exif.tobytes())
    picture = decode(file, max_pixels=64 * 48)
    assert (picture.input_width, picture.input_height) == (128, 96)
    assert_looks_like(picture.pixels, quadrants())


@pytest.mark.parametrize("metadata", [{"exif": b"Exif\0\0junk"}, {"icc_profile": b"junk" * 50}])
def test_ignores_broken_metadata(metadata):
    clean = decode(saved(quadrants(), "JPEG")).pixels
    assert np.array_equal(decode(saved(quadrants(), "JPEG", **metadata)).pixels, clean)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF"])
def test_converts_display_p3(format):
    # sRGB's pure red is (234, 51, 35) in Display P3.
    file = saved(flat((234, 51, 35)), format, icc_profile=files.display_p3_profile())
    assert decode(file).pixels[8, 8] == pytest.approx(np.array([255, 0, 0]), abs=12)


def test_an_srgb_profile_changes_nothing():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    assert np.array_equal(decode(saved(noise(64, 64), icc_profile=profile)).pixels, noise(64, 64))


@pytest.mark.parametrize("format", ["JPEG", "TIFF"])
def test_cmyk_follows_its_profile(format):
    cyan = flat((255, 0, 0, 0), "CMYK")
    assert decode(saved(cyan, format)).pixels[8, 8].tolist() == [0, 255, 255]
    printed = decode(saved(cyan, format, icc_profile=files.grey_ink_profile())).pixels[8, 8]
    assert printed == pytest.approx(np.full(3, 119), abs=2)


@pytest.mark.parametrize(("dtype", "step"), [(np.uint8, 1), (np.uint16, 257)])
def test_grey_follows_its_profile_and_stays_grey(dtype, step):
    file = saved(np.full((4, 4), 128 * step, dtype), icc_profile=files.linear_grey_profile())
    assert decode(file).pixels / step == pytest.approx(np.full((4, 4), 188), abs=1)


@pytest.mark.parametrize(("format", "dtype"), [("PNG", "<u2"), ("TIFF", "<u2"), ("TIFF", ">u2")])
def test_keeps_all_sixteen_bits_of_grey(format, dtype):
    ramp = np.arange(65536).reshape(256, 256).astype(dtype)
    picture = decode(saved(ramp, format))
    assert picture.pixels.dtype == np.uint16
    assert np.array_equal(picture.pixels, ramp)
    assert picture.rgb()[128, 128].tolist() == [128] * 3


def test_shrinking_sixteen_bits_does_not_wrap_round_at_an_edge():
    edge = np.array([[0, 65535]], np.uint16).repeat(40, axis=0).repeat(20, axis=1)
    pixels = decode(saved(edge), max_pixels=400).pixels
    assert pixels[:, :9].max() < 2000
    assert pixels[:, 11:].min() > 63000


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (np.float32([[0, 0.2, np.nan]]), [0, 13107, 0]),
        (np.float32([[-5, 0, 20]]), [0, 13107, 65535]),
        (np.int32([[0, 7, 60000]]), [0, 7, 60000]),
    ],
)
def test_scales_scientific_tiffs(values, expected):
    assert decode(saved(values, "TIFF")).pixels.tolist() == [expected]


def test_transparency_is_laid_over_white():
    colour = np.uint8([[[255, 0, 0, 0], [0, 0, 0, 128], [9, 8, 7, 255]]])
    assert decode(saved(colour)).pixels.tolist() == [[[255] * 3, [127] * 3, [9, 8, 7]]]
    assert decode(saved(colour[..., 2:])).pixels.tolist() == [[255, 127, 7]]
    assert decode(saved(np.uint16([[5, 6]]), transparency=5)).pixels.tolist() == [[65535, 6]]
    gif = saved(Image.fromarray(quadrants()).quantize(4), "GIF", transparency=0)
    assert [255] * 3 in decode(gif).pixels.reshape(-1, 3).tolist()


@pytest.mark.parametrize("mode", ["P", "1"])
def test_palette_and_bilevel_pictures_are_averaged_when_shrunk(mode):
    checks = Image.fromarray((np.indices((64, 64)).sum(axis=0) % 2 * 255).astype(np.uint8))
    pixels = decode(saved(checks.convert(mode)), max_pixels=256).pixels
    assert pixels == pytest.approx(np.full((16, 16), 128), abs=2)


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP", "TIFF", "MPO"])
def test_takes_the_first_frame(format):
    file = saved(flat((250, 0, 0)), format, save_all=True, append_images=[flat((0, 0, 250))])
    assert_looks_like(decode(file).pixels, np.asarray(flat((250, 0, 0))))


@given(st.integers(1, 70_000), st.integers(1, 70_000), st.integers(1, 2_000_000))
def test_a_fitted_size_keeps_to_the_budget_and_the_shape(width, height, budget):
    across, down = fit((width, height), budget)
    assert 1 <= across <= width
    assert 1 <= down <= height
    assert across * down <= budget
    assert min(across, down) == 1 or abs(across * height - down * width) <= max(width, height)
    assert fit((height, width), budget) == (down, across)


def test_shrinks_a_strip():
    assert decode(saved(noise(60_000, 1)), max_pixels=100).pixels.shape == (1, 100, 3)


@pytest.mark.parametrize("file", [b"", b"<svg/>", b"%PDF-1.7", saved(noise(4, 4), "EPS")])
def test_refuses_other_files(file):
    with pytest.raises(UnsupportedError, match="JPEG, PNG"):
        decode(file)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("share", [0.01, 0.6])
def test_refuses_a_truncated_file(format, share):
    file = saved(noise(96, 96), format)
    with pytest.raises(ImageError, match=f"{format} file is damaged"):
        decode(file[: int(len(file) * share)])


@pytest.mark.parametrize("side", [11_000, 60_000, 2**31 - 1])
def test_refuses_a_huge_picture_from_its_header(side):
    with pytest.raises(TooLargeError, match="120,000,000"):
        decode(files.png_declaring(side, side))


def test_refuses_a_gif_whose_frame_outgrows_its_header():
    file = saved(flat(0, "P"), "GIF")
    frame = b",\0\0\0\0" + struct.pack("<HH", 16, 16)
    with pytest.raises(TooLargeError):
        decode(file.replace(frame, frame[:5] + b"\xff" * 4))


def test_a_hundred_megapixels_are_within_the_limit():
    with pytest.raises(ImageError, match="damaged"):  # It gets as far as missing its pixels.
        decode(files.png_declaring(10_000, 10_000))


@pytest.mark.parametrize("format", FORMATS)
def test_a_corrupted_file_gives_a_picture_or_our_own_error(format):
    generator = np.random.default_rng(0)
    clean = np.frombuffer(saved(quadrants(), format), np.uint8)
    for _ in range(40):
        file = clean.copy()
        file[generator.integers(0, len(file), 3)] = generator.integers(0, 256, 3)
        with contextlib.suppress(ImageError):
            assert 1 <= decode(file.tobytes(), 1000, limit=10**6).rgb().size <= 3000
