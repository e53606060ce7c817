import io
import pickle
import struct
import zlib

import imagecodecs
import numpy as np
import pytest
from PIL import Image

import segmentation as seg
from server.export.views import ExportInput
from server.export.writers import WRITERS
from server.images.arrays import as_png
from server.images.decoded import DecodedImage
from server.images.label_files import read_labels
from server.images.label_maps import as_npy
from tests.pictures import sample

SIZE = (90, 60)
PHOTO = sample("coffee", SIZE)
LABELS = (np.indices((60, 90)) // 15).sum(axis=0).astype(np.int32)


def read(file, sizes=(SIZE,)):
    return seg.Result.from_labels(read_labels(file, sizes)[0]).labels


def palette_png():
    image, file = Image.fromarray(LABELS.astype(np.uint8)), io.BytesIO()
    image.putpalette([7, 7, 7] * 256)  # The numbers count, and not their colours.
    image.save(file, "PNG")
    return file.getvalue()


def npy_declaring(shape):
    file = io.BytesIO()
    header = {"descr": "<i4", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, header)
    return file.getvalue()


def png_declaring(width, height):
    file = as_png(LABELS.astype(np.uint8))
    chunk = b"IHDR" + struct.pack(">II", width, height) + file[24:29]
    return file[:12] + chunk + struct.pack(">I", zlib.crc32(chunk)) + file[33:]


def download(form, labels):
    source = ExportInput(DecodedImage(PHOTO, *SIZE), labels, int(labels.max()) + 1)
    return WRITERS[form].write(source)


FILES = {
    "npy": as_npy(LABELS),
    "negative and big-endian": as_npy((LABELS - 3).astype(">i8")),
    "Fortran floats": as_npy(np.asfortranarray(LABELS, np.float32)),
    "a batch of one": as_npy(LABELS[None]),
    "one channel": as_npy(LABELS[..., None]),
    "8-bit": as_png(LABELS.astype(np.uint8)),
    "8-bit from black to white": as_png((LABELS * 255 // 8).astype(np.uint8)),
    "16-bit": as_png((LABELS + 60_000).astype(np.uint16)),
    "palette": palette_png(),
    "colours": as_png(np.dstack([LABELS // 3, LABELS % 3, 0 * LABELS]).astype(np.uint8)),
    "16-bit colours": imagecodecs.png_encode(np.dstack([LABELS] * 3).astype(np.uint16)),
    "transparent for 0": as_png(
        np.dstack([(LABELS - 1).clip(0)] * 3 + [255 * (LABELS > 0)]).astype(np.uint8)
    ),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_kind_of_file_gives_the_same_labels(kind):
    np.testing.assert_array_equal(read(FILES[kind]), LABELS)


@pytest.mark.parametrize("form", ["npy", "png16", "distinct", "mean"])
def test_our_own_label_maps_are_read_back(form):
    found = read(download(form, LABELS))
    assert seg.metrics.variation_of_information(found, LABELS) == 0


@pytest.mark.parametrize("form", ["mask", "cutout"])
def test_our_own_soft_edges_are_read_as_two_labels(form):
    mask = seg.grabcut(PHOTO, box=(2, 20, 50, 70)).labels
    found = read(download(form, mask))
    assert found.max() == 1
    assert seg.metrics.iou(found, mask) > 0.9


def test_a_map_of_another_allowed_size_is_resized_without_new_labels():
    large = as_png((LABELS * 9).astype(np.uint8).repeat(3, 0).repeat(3, 1))
    np.testing.assert_array_equal(read(large, [SIZE, (270, 180)]), LABELS)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (as_npy(LABELS[1:]), "is 90 × 59, and must be 90 × 60.$"),
        (as_npy(LABELS.T), "rows and columns may be swapped"),
        (npy_declaring((10**6, 10**6)), "is 1,000,000 × 1,000,000"),
        (png_declaring(10**6, 10**6), "is 1,000,000 × 1,000,000"),
        (as_npy(LABELS.astype(object)), "holds object"),
        (as_npy(LABELS.reshape(-1)), r"this has \(5400,\)"),
        (as_npy(np.dstack([LABELS] * 5)), r"this has \(60, 90, 5\)"),
        (as_npy(LABELS / 7), "whole numbers"),
        (as_npy(LABELS)[:-1], "cut short"),
        (as_npy(LABELS)[:20], "cut short"),
        (FILES["8-bit"][:60], "cut short"),
        (as_png(PHOTO), "looks like a photo"),
        (pickle.dumps(LABELS), "must be a .npy file or a PNG"),
        (b"", "must be a .npy file or a PNG"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_is_refused_with_its_cause(file, cause):
    with pytest.raises(seg.InputError, match=cause):
        read(file)
