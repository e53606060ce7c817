"""Image files for tests, and the small ICC profiles that go in them."""

import io
import struct
import zlib

import numpy as np
import tifffile
from PIL import Image

FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP", "GIF"]
_D50 = (0.9642, 1.0, 0.8249)


def saved(picture, format="PNG", **options):
    file = io.BytesIO()
    image = picture if isinstance(picture, Image.Image) else Image.fromarray(picture)
    image.save(file, format, **options)
    return file.getvalue()


def tiff(values, **options):
    file = io.BytesIO()
    tifffile.imwrite(file, values, **options)
    return file.getvalue()


def jpeg_of_many_scans(scans=40_000):
    """A few hundred kilobytes, which take minutes to decode."""
    file = saved(np.zeros((700, 700), np.uint8), "JPEG", progressive=True)
    last_scan = file[file.rindex(b"\xff\xda") : -2]
    return file[:-2] + last_scan * scans + file[-2:]


def avif_cropped(file, width, height, across, down):
    """The file with a crop box as its image's last property."""
    clap = struct.pack(">I4s8i", 40, b"clap", width, 1, height, 1, across, 1, down, 1)
    data, links = bytearray(file), file.index(b"ipma") - 4

    def grow(at, by):
        struct.pack_into(">I", data, at, struct.unpack_from(">I", data, at)[0] + by)

    end = links + int.from_bytes(file[links : links + 4])
    for name, by in {b"meta": 41, b"iprp": 41, b"ipco": 40, b"ipma": 1}.items():
        grow(file.index(name) - 4, by)
    grow(file.index(b"iloc") + 18, 41)  # Where the coded image starts.
    data[links + 18] += 1
    return bytes(
        data[:links] + clap + data[links:end] + bytes([128 + data[links + 18]]) + data[end:]
    )


def quadrants(width=64, height=48):
    """Red, green / blue, yellow: every turn and flip gives another picture."""
    colours = np.array([[[200, 40, 40], [40, 200, 40]], [[40, 40, 200], [220, 220, 40]]], np.uint8)
    return colours.repeat(height // 2, axis=0).repeat(width // 2, axis=1)


def noise(width, height):
    return np.random.default_rng(0).integers(0, 256, (height, width, 3), np.uint8)


def png_declaring(width, height):
    """A few dozen bytes that claim to be a picture of this size."""
    file = bytearray(saved(np.zeros((1, 1), np.uint8)))
    file[16:24] = struct.pack(">II", width, height)
    file[29:33] = struct.pack(">I", zlib.crc32(file[12:29]))
    return bytes(file)


def display_p3_profile():
    srgb_curve = b"para\0\0\0\0\0\3\0\0" + _fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
    primaries = {
        b"rXYZ": _xyz(0.5151, 0.2412, -0.0011),
        b"gXYZ": _xyz(0.2920, 0.6922, 0.0419),
        b"bXYZ": _xyz(0.1571, 0.0666, 0.7841),
    }
    curves = dict.fromkeys([b"rTRC", b"gTRC", b"bTRC"], srgb_curve)
    return _profile(b"mntrRGB XYZ ", primaries | curves)


def linear_grey_profile():
    return _profile(b"mntrGRAYXYZ ", {b"kTRC": b"curv" + bytes(8)})


def grey_ink_profile():
    """A press on which any one ink prints neutral grey of lightness 50."""
    ramp = bytes(range(256))
    lightness = [255] + [128 if inks.bit_count() == 1 else 0 for inks in range(1, 16)]
    grid = b"".join(bytes([value, 128, 128]) for value in lightness)
    table = b"mft1\0\0\0\0\4\3\2\0" + _fixed(*np.eye(3).flat) + ramp * 4 + grid + ramp * 3
    return _profile(b"prtrCMYKLab ", {b"A2B0": table})


def _fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def _xyz(*numbers):
    return b"XYZ \0\0\0\0" + _fixed(*numbers)


def _profile(class_and_spaces, tags):
    tags = tags | {b"wtpt": _xyz(*_D50)}
    start = 132 + 12 * len(tags)
    index = data = b""
    for name, value in tags.items():
        index += name + struct.pack(">II", start + len(data), len(value))
        data += value
    header = struct.pack(">I4xI12s12x4s28x", start + len(data), 2 << 24, class_and_spaces, b"acsp")
    return (header + _fixed(*_D50)).ljust(128, b"\0") + struct.pack(">I", len(tags)) + index + data
