import contextlib
import io
import struct
import subprocess
import sys
from unittest.mock import Mock

import imagecodecs
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms

from server.errors import ImageError, TooLargeError, TooSlowError, UnsupportedError
from server.images.decode import ImageFile, decode
from server.images.decoded import DecodedImage, fit
from server.images.deep_png import as_deep_png
from tests.pictures import discs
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


@pytest.mark.parametrize("channels", [1, 3])
def test_a_deep_png_keeps_its_values_and_its_range_at_any_size(channels):
    values = np.dstack([discs(500, 600, "u2")] * channels).squeeze()
    values[5, 5] = 65535
    file = imagecodecs.png_encode(values)
    np.testing.assert_array_equal(decode(file).pixels, values, strict=True)
    assert decode(file).in_range == decode(file, 300).in_range == (500, 600)
    assert decode(file, 300).pixels.min() == 500


def test_deep_colour_follows_its_profile():
    red = np.full((4, 4, 3), [234 * 257, 51 * 257, 35 * 257], np.uint16)
    pixels = decode(files.tiff(red, iccprofile=files.display_p3_profile())).pixels
    assert pixels[0, 0] / 257 == pytest.approx(np.array([255, 0, 0]), abs=12)


@pytest.mark.parametrize("dtype", ["u1", "u2", "i2", "f8"])
def test_the_pages_png_shows_eight_bits_and_carries_all(dtype):
    image = DecodedImage(discs(100, 120, dtype), 160, 120, (100, 120))
    file = as_deep_png(image)
    np.testing.assert_array_equal(Image.open(io.BytesIO(file)), discs(0, 255, "u1"))
    np.testing.assert_array_equal(decode(file).pixels, image.pixels, strict=True)
    assert decode(file, 100).in_range == (100, 120)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.parametrize(("left", "right", "backdrop"), [(1, 1, 0), (0, 0, 255), (0, 1, 128)])
def test_shapes_that_exist_only_in_alpha_stand_out(dtype, left, right, backdrop):
    white = np.iinfo(dtype).max
    layers = np.dstack([discs(left * white, left * white, dtype), discs(0, white, dtype)])
    layers[:, 80:, 0] = right * white
    shown = decode(imagecodecs.png_encode(layers)).eight_bit()
    np.testing.assert_array_equal(shown == backdrop, ~discs())


def test_an_avif_is_cropped_as_it_asks():
    whole = saved(quadrants(), "AVIF")
    pixels = decode(files.avif_cropped(whole, 32, 24, across=16, down=-12)).pixels
    assert_looks_like(pixels, quadrants()[:24, 32:])


def test_display_p3_may_be_named_by_number():
    heic = saved(flat((234, 51, 35)), "HEIF", color_primaries=12, transfer_characteristics=13)
    avif = saved(flat((234, 51, 35)), "AVIF").replace(b"nclx\0\1", b"nclx\0\x0c")
    for file in (heic, avif):
        assert decode(file).pixels[8, 8] == pytest.approx(np.array([255, 0, 0]), abs=12)


def test_a_kind_that_we_do_not_read_is_not_called_damaged():
    masks = struct.pack("<3I", 0x3FF00000, 0xFFC00, 0x3FF)
    header = struct.pack("<2sI4xI3I2H2I16x", b"BM", 70, 66, 40, 1, 1, 1, 32, 3, 4)
    with pytest.raises(UnsupportedError, match="bitfields"):
        decode(header + masks + bytes(4))
    with pytest.raises(UnsupportedError, match="12-bit"):
        decode(imagecodecs.jpeg8_encode(np.zeros((8, 8), np.uint16), bitspersample=12))


@pytest.mark.parametrize(
    "file",
    [files.jpeg_of_many_scans(), files.tiff(noise(600, 600), compression="lzw", rowsperstrip=2)],
    ids=["JPEG", "TIFF"],
)
def test_decoding_stops_at_its_deadline_between_small_steps(file):
    asked = Mock(side_effect=[False] * 2000)
    ImageFile(file, deadline=asked)
    deadline = Mock(side_effect=[False] * (asked.call_count + 20) + [True])
    with pytest.raises(TooSlowError):
        decode(file, deadline=deadline)


def test_an_ordinary_photo_does_not_load_the_deep_readers():
    program = (
        "import sys, server.batch.command; from server.images.samples import sample_image; "
        "sample_image('coffee'); assert not {'tifffile', 'imagecodecs'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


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


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP", "TIFF", "MPO", "AVIF", "HEIF"])
def test_takes_the_first_frame(format):
    file = saved(flat((250, 0, 0)), format, save_all=True, append_images=[flat((0, 0, 250))])
    assert_looks_like(decode(file).pixels, np.asarray(flat((250, 0, 0))))
    assert decode(file).pages == (1 if format == "MPO" else 2)
    if format != "MPO":
        (opened := ImageFile(file)).seek(1)
        assert_looks_like(opened.decode().pixels, np.asarray(flat((0, 0, 250))))


def test_every_frame_of_a_grey_gif_is_grey():
    file = ImageFile(saved(flat(9, "L"), "GIF", save_all=True, append_images=[flat(99, "L")]))
    file.seek(1)
    np.testing.assert_array_equal(file.decode().pixels, np.asarray(flat(99, "L")), strict=True)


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
