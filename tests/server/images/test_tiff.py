import io
import itertools
import struct
import tracemalloc

import imagecodecs
import numpy as np
import pytest
import tifffile
from PIL import Image

import segmentation as seg
from server.errors import ImageError, TooLargeError, UnsupportedError
from server.images.decode import ImageFile, decode
from tests.pictures import discs
from tests.server import files
from tests.server.files import noise, quadrants, saved, tiff

GROUND_AND_DISC = {
    "u1": (30, 200),
    "i1": (-100, 100),
    "u2": (500, 600),
    "i2": (-1000, 400),
    "u4": (7, 2**31 + 5),
    "i4": (-70_000, 70_000),
    "u8": (7, 2**40),
    "f2": (0.25, 0.375),
    "f4": (288.5, 291.25),
    "f8": (1e-9, 3e-9),
}
LAYOUTS = {"strips": {"rowsperstrip": 25}, "tiles": {"tile": (48, 48)}, "big": {"bigtiff": True}}


@pytest.mark.parametrize("dtype", GROUND_AND_DISC)
@pytest.mark.parametrize("photometric", ["minisblack", "miniswhite", "rgb", "planar"])
def test_every_way_to_store_a_picture_gives_that_picture(dtype, photometric):
    grey = discs(*GROUND_AND_DISC[dtype], dtype)[:60, :90]
    inside, picture = discs()[:60, :90], grey
    stored, options = grey, {"photometric": photometric}
    if photometric in ("rgb", "planar"):
        stored = picture = np.dstack([grey, grey, np.full_like(grey, grey.min())])
    if photometric == "planar":
        stored, options = np.moveaxis(picture, 2, 0), {"photometric": "rgb", "planarconfig": 2}
    if photometric == "miniswhite":
        stored = np.where(inside, grey.min(), grey.max()) if grey.dtype.kind == "f" else ~grey
    compressions = [(None, None), ("lzw", None), ("zlib", dtype != "u8"), ("packbits", None)]
    for order, layout, (compression, predictor) in itertools.product("<>", LAYOUTS, compressions):
        how = {"byteorder": order, "compression": compression, "predictor": predictor}
        image = decode(tiff(stored, **how, **LAYOUTS[layout], **options))
        np.testing.assert_allclose(image.pixels, picture, rtol=1e-12, err_msg=f"{how} {layout}")
    np.testing.assert_array_equal(seg.otsu(image.pixels, in_range=image.in_range).labels, inside)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "CMYK", "YCbCr", "LAB"])
@pytest.mark.parametrize("compression", ["raw", "tiff_lzw"])
def test_eight_bits_are_read_as_pillow_reads_them(mode, compression):
    picture = Image.fromarray(quadrants()).convert(mode)
    file = saved(picture, "TIFF", compression=compression)
    expected = Image.open(io.BytesIO(file)).convert("L" if mode in ("1", "L", "LA") else "RGB")
    np.testing.assert_array_equal(decode(file).pixels, np.asarray(expected), strict=True)


@pytest.mark.parametrize("compression", ["jpeg", "png", "webp", "jpeg2000", "zstd", "lzma"])
def test_other_compressions(compression):
    pixels = decode(tiff(quadrants(), compression=compression)).pixels
    assert np.abs(pixels.astype(int) - quadrants()).mean() < 6


def test_a_fax_is_turned_upright():
    stored = Image.fromarray(np.rot90(discs()))
    file = saved(stored, "TIFF", compression="group4", tiffinfo={274: 6})
    np.testing.assert_array_equal(decode(file).pixels, discs(0, 255, "u1"))


@pytest.mark.parametrize("options", [{}, {"compression": "jpeg"}])
def test_twelve_bit_colour(options):
    picture = quadrants().astype(np.uint16) * 16
    pixels = decode(tiff(picture, bitspersample=12, **options)).pixels
    assert np.abs(pixels.astype(int) - picture).mean() <= (96 if options else 0)


@pytest.mark.parametrize(("dtype", "gap"), [("f4", np.nan), ("f4", -9999), ("i2", -9999)])
def test_missing_values_set_neither_range_nor_mean(dtype, gap):
    values = discs(288, 291, dtype)
    values[:7] = values[60, 80] = gap
    file = tiff(values, extratags=[(42113, "s", 0, str(gap))])
    whole, small = decode(file), decode(file, 80 * 60)
    assert whole.in_range == small.in_range == (288, 291)
    assert np.isfinite(small.pixels[4:]).all()
    result = seg.otsu(whole.pixels, in_range=whole.in_range)
    np.testing.assert_array_equal(result.labels, discs())
    assert result.regions(whole.pixels)["mean_red"].tolist() == [288, 291]


def pages_of(data):
    file, found = ImageFile(data), []
    for page in range(file.pages):
        file.seek(page)
        found.append(file.decode().pixels)
    return found


@pytest.mark.parametrize("thumbnail", [{"shape": (60, 80), "subfiletype": 1}, {"shape": (24, 24)}])
def test_thumbnails_are_not_pages(thumbnail):
    file, stack = io.BytesIO(), [discs(500, 600 + page, "u2") for page in range(2)]
    with tifffile.TiffWriter(file) as writer:
        writer.write(dtype="u1", **thumbnail)
        for page in stack:
            writer.write(page)
    np.testing.assert_array_equal(pages_of(file.getvalue()), stack)
    assert ImageFile(file.getvalue()).thumbnails == 1


@pytest.mark.parametrize("layout", ["contig", "separate", "volume", "long"])
def test_bands_and_slices_are_pages(layout):
    stack = np.random.default_rng(0).integers(0, 999, (300 if layout == "long" else 5, 6, 7), "u2")
    options = {"volume": {"volumetric": True}, "long": {}}.get(layout, {"planarconfig": layout})
    stored = np.moveaxis(stack, 0, 2) if layout == "contig" else stack
    np.testing.assert_array_equal(pages_of(tiff(stored, photometric=1, **options)), stack)


def test_a_stack_that_is_cut_short_does_not_pass_for_a_shorter_one():
    data = tiff(np.zeros((5, 40, 40), np.uint16), photometric=1, compression="zlib")
    with tifffile.TiffFile(io.BytesIO(data)) as stack:
        cut = data[: stack.pages[3].offset]
    with pytest.raises(ImageError, match="cut short"):
        pages_of(cut)


def retagged(data, **tags):
    file = io.BytesIO(data)
    with tifffile.TiffFile(file) as opened:
        for name, value in tags.items():
            opened.pages.first.tags[name].overwrite(value)
    return file.getvalue()


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (tiff(np.zeros((4, 4), np.complex64)), "complex numbers"),
        (tiff(np.zeros((4, 4), np.uint16), photometric="cfa"), "colour model CFA"),
        (retagged(tiff(np.zeros((4, 4), np.uint8)), Compression=34661), "compression JBIG"),
        (tiff(np.zeros((5, 4, 6), np.uint8), imagej=True, truncate=True), "ImageJ stack"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_kind_that_we_do_not_read_is_named(file, cause):
    with pytest.raises(UnsupportedError, match=cause):
        decode(file)


@pytest.mark.parametrize(
    "tags",
    [
        {"ImageWidth": 60_000, "ImageLength": 60_000},
        {"TileWidth": 60_000, "TileLength": 60_000},
        {"SamplesPerPixel": 60_000},
    ],
)
def test_what_a_header_declares_is_held_to_the_limit(tags):
    file = tiff(np.zeros((32, 32), np.uint16), tile=(32, 32), compression="zlib")
    with pytest.raises(TooLargeError):
        ImageFile(retagged(file, **tags), limit=10**6)


def test_a_strip_may_not_outgrow_its_page():
    file = tiff(np.zeros((16, 16), np.uint8), compression="jpeg")
    size = b"\x08" + struct.pack(">HH", 16, 16)
    tracemalloc.start()
    with pytest.raises(ImageError, match="damaged"):
        decode(file.replace(size, b"\x08" + struct.pack(">HH", 9000, 9000)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**7


DEEP = noise(600, 500).astype(np.uint16) * 9
WITH_ALPHA = np.dstack([DEEP, DEEP[..., 0]])


@pytest.mark.parametrize(
    "make",
    [
        lambda: tiff(DEEP[..., 0]),
        lambda: tiff(DEEP, compression="zlib", rowsperstrip=500),
        lambda: tiff(DEEP[..., 0] / np.float32(1e5), tile=(256, 256)),
        lambda: tiff(DEEP / 7, photometric="rgb"),
        lambda: tiff(DEEP.astype("i2"), photometric="rgb", extratags=[(42113, "s", 0, "9")]),
        lambda: tiff(WITH_ALPHA),
        lambda: tiff(DEEP, iccprofile=files.display_p3_profile()),
        lambda: imagecodecs.png_encode(DEEP),
        lambda: imagecodecs.png_encode(WITH_ALPHA[..., 2:].copy()),
    ],
)
def test_decoding_keeps_within_the_memory_that_it_declares(make):
    file = ImageFile(make())
    tracemalloc.start()
    file.decode(10_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak <= file.memory
