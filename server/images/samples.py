"""The bundled sample pictures and their credits."""

import functools
import json
from dataclasses import dataclass
from pathlib import Path

from segmentation import InputError

from ..resources import resource_folder
from .decode import decode
from .decoded import DecodedImage

_FOLDER = resource_folder("static") / "samples"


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


@functools.lru_cache(maxsize=32)
def sample_image(name: str, max_pixels: int | None = None) -> DecodedImage:
    if name not in SAMPLES:
        raise InputError(f"sample must be one of {', '.join(SAMPLES)}; got {name!r:.60}")
    return decode(SAMPLES[name].path.read_bytes(), max_pixels)
