"""The crop box and colour codes of an AVIF file, which Pillow does not report (ISO 23008-12)."""

import struct
from collections.abc import Iterator

from .decoded import Size

Properties = dict[bytes, bytes]

_UNSPECIFIED = 2


def of_primary_image(data: bytes) -> Properties:
    """By box type. The codec has checked the file's structure already."""
    meta = dict(_boxes(next((body for kind, body in _boxes(data) if kind == b"meta"), b"")[4:]))
    if b"pitm" not in meta or b"iprp" not in meta:
        return {}
    primary, parts = int.from_bytes(meta[b"pitm"][4:]), dict(_boxes(meta[b"iprp"]))
    properties, links = list(_boxes(parts[b"ipco"])), parts[b"ipma"]
    id_bytes, index_bytes, at = 4 if links[0] else 2, 1 + links[3] % 2, 8
    while at < len(links):
        item, count = int.from_bytes(links[at : at + id_bytes]), links[at + id_bytes]
        start = at + id_bytes + 1
        at = start + count * index_bytes
        if item == primary:
            indices = (  # From 1, under a bit that marks the property as essential.
                int.from_bytes(links[i : i + index_bytes]) % 2 ** (8 * index_bytes - 1)
                for i in range(start, at, index_bytes)
            )
            return dict(properties[index - 1] for index in indices if index)
    return {}


def crop_box(properties: Properties, size: Size) -> tuple[int, int, int, int] | None:
    """The clean aperture, which is stored as fractions: its size, and its offset from centre."""
    if b"clap" not in properties:
        return None
    numbers = struct.unpack_from(">8i", properties[b"clap"])
    if not all(numbers[1::2]):
        return None
    width, height, across, down = (numbers[i] / numbers[i + 1] for i in range(0, 8, 2))
    left, top = round((size[0] - width) / 2 + across), round((size[1] - height) / 2 + down)
    right, bottom = left + round(width), top + round(height)
    is_inside = 0 <= left < right <= size[0] and 0 <= top < bottom <= size[1]
    return (left, top, right, bottom) if is_inside else None


def colour_codes(properties: Properties) -> tuple[int, int]:
    """The primaries and the transfer curve, as ITU-T H.273 numbers them."""
    colour = properties.get(b"colr", b"")
    if not colour.startswith(b"nclx"):
        return _UNSPECIFIED, _UNSPECIFIED
    return int.from_bytes(colour[4:6]), int.from_bytes(colour[6:8])


def _boxes(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = 0
    while at + 8 <= len(data):
        (size, kind), header = struct.unpack_from(">I4s", data, at), 8
        if size == 1:
            size, header = int.from_bytes(data[at + 8 : at + 16]), 16
        end = at + size if size >= header else len(data)
        yield kind, data[at + header : end]
        at = end
