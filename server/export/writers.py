"""Every kind of file that a result can become. None carries any metadata of the original."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass

from segmentation import InputError
from segmentation.compiler.threads import spans
from segmentation.core.image import as_pixels
from segmentation.core.regions import region_table

from ..images.arrays import as_png
from ..images.label_maps import as_npy, as_png16
from .views import (
    ExportInput,
    Rgb,
    boundaries_view,
    distinct_view,
    highlighted,
    mean_view,
    wipe_view,
)

_SCRIPT = '''\
"""Runs the segmentation again on its exact input. It needs segscope installed."""

from pathlib import Path

import numpy as np
from PIL import Image

import segmentation as seg

here = Path(__file__).parent
image = np.array(Image.open(here / "input.png"))

result = seg.{method}(
    image,
{arguments}){connected}

print(result)
if not np.array_equal(result.labels, np.load(here / "labels.npy")):
    raise SystemExit("The labels differ from those in labels.npy.")
print("The labels are the same as those in labels.npy.")
'''


@dataclass(frozen=True)
class Writer:
    ending: str
    """Follows the picture's name in the file's."""
    media_type: str
    write: Callable[[ExportInput], bytes]
    """Raises `InputError`, in words for the user, if the result does not fit the format."""


def _view(name: str, view: Callable[[ExportInput], Rgb]) -> Writer:
    return Writer(
        f"-{name}.png", "image/png", lambda source: as_png(highlighted(view(source), source))
    )


def _csv(source: ExportInput) -> bytes:
    table = region_table(as_pixels(source.image.pixels), source.labels, source.count)
    names = table.dtype.names or ()
    row = ",".join("%.3f" if table.dtype[name].kind == "f" else "%d" for name in names) + "\n"
    file = io.BytesIO()
    file.write(f"{','.join(names)}\n".encode())
    for start, stop in spans(len(table), 2**14):  # As tuples, rows are several times as large.
        file.write("".join(row % values for values in table[start:stop].tolist()).encode())
    return file.getvalue()


def _python(source: ExportInput) -> bytes:
    if source.call is None:
        raise InputError(
            "No plain call gives these labels, so there is no script. Steady video, a run that "
            "met its deadline, and other parameters or another picture all cause this."
        )
    script = _SCRIPT.format(
        method=source.call.name,
        arguments="".join(f"    {name}={at!r},\n" for name, at in source.call.parameters.items()),
        connected=".connected()" if source.call.connected else "",
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("reproduce.py", script)
        archive.writestr("input.png", as_png(source.image.pixels), zipfile.ZIP_STORED)
        archive.writestr("labels.npy", as_npy(source.labels))
    return file.getvalue()


WRITERS = {
    "mean": _view("mean", mean_view),
    "distinct": _view("distinct", distinct_view),
    "boundaries": _view("boundaries", boundaries_view),
    "wipe": _view("wipe", wipe_view),
    "npy": Writer("-labels.npy", "application/octet-stream", lambda each: as_npy(each.labels)),
    "png16": Writer("-labels.png", "image/png", lambda each: as_png16(each.labels, each.count)),
    "csv": Writer("-regions.csv", "text/csv", _csv),
    "python": Writer("-python.zip", "application/zip", _python),
}
