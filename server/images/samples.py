"""The bundled sample pictures and clip, and their credits."""

import functools
import io
import json
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageOps

from segmentation import InputError

from ..resources import resource_folder
from .decode import decode
from .decoded import DecodedImage

_FOLDER = resource_folder("static") / "samples"
_THUMBNAIL_SIDE = 96


@dataclass(frozen=True)
class Sample:
    id: str
    title: str
    credit: str
    licence: str
    width: int
    height: int

    @property
    def path(self) -> Path:
        return _FOLDER / f"{self.id}.webp"


SAMPLES = {
    entry["id"]: Sample(**entry)
    for entry in json.loads((_FOLDER / "samples.json").read_text(encoding="utf-8"))
}
OPENING_SAMPLE = "flower"
CLIP = Sample("bunny", "Video: Big Buck Bunny", "Blender Foundation", "CC BY 3.0", 600, 400)
"""The browser alone plays it, from its `.mp4` or its `.webm`."""


@functools.lru_cache(maxsize=32)
def sample_image(name: str, max_pixels: int | None = None) -> DecodedImage:
    if name not in SAMPLES:
        raise InputError(f"sample must be one of {', '.join(SAMPLES)}; got {name!r:.60}")
    return decode(SAMPLES[name].path.read_bytes(), max_pixels)


@functools.cache
def thumbnails(*paths: Path) -> bytes:
    """A square of each picture, side by side, as JPEG."""
    side = _THUMBNAIL_SIDE
    strip, file = Image.new("RGB", (side * len(paths), side)), io.BytesIO()
    for index, path in enumerate(paths):
        with Image.open(path) as picture:
            strip.paste(ImageOps.fit(picture, (side, side)), (index * side, 0))
    strip.save(file, "JPEG", quality=80)
    return file.getvalue()
