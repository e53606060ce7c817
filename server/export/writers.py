"""Every kind of file that a result can become. None carries any metadata of the original."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from segmentation.compiler.threads import spans
from segmentation.core.image import as_pixels
from segmentation.core.regions import region_table

from ..array_files import as_npy, as_png
from .shown import Rgb, Shown, boundaries_view, distinct_view, mean_view, spotlit, wipe_view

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
    write: Callable[[Shown], bytes]
    """Raises `ValueError`, in words for the user, if the result does not fit the format."""


def _picture(name: str, view: Callable[[Shown], Rgb]) -> Writer:
    return Writer(f"-{name}.png", "image/png", lambda shown: as_png(spotlit(view(shown), shown)))


def _png16(shown: Shown) -> bytes:
    if shown.count > 2**16:
        raise ValueError(f"{shown.count:,} labels do not fit a 16-bit PNG. Use npy instead.")
    return as_png(shown.labels.astype(np.uint16))


def _csv(shown: Shown) -> bytes:
    table = region_table(as_pixels(shown.picture.pixels), shown.labels, shown.count)
    names = table.dtype.names or ()
    row = ",".join("%.3f" if table.dtype[name].kind == "f" else "%d" for name in names) + "\n"
    file = io.BytesIO()
    file.write(f"{','.join(names)}\n".encode())
    for start, stop in spans(len(table), 2**14):  # As tuples, rows are several times as large.
        file.write("".join(row % values for values in table[start:stop].tolist()).encode())
    return file.getvalue()


def _python(shown: Shown) -> bytes:
    if shown.call is None:
        raise ValueError(
            "No plain call gives these labels, so there is no script. Steady video, a run that "
            "met its deadline, and other parameters or another picture all cause this."
        )
    script = _SCRIPT.format(
        method=shown.call.method,
        arguments="".join(f"    {name}={at!r},\n" for name, at in shown.call.parameters.items()),
        connected=".connected()" if shown.call.connected else "",
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("reproduce.py", script)
        archive.writestr("input.png", as_png(shown.picture.pixels), zipfile.ZIP_STORED)
        archive.writestr("labels.npy", as_npy(shown.labels))
    return file.getvalue()


WRITERS = {
    "mean": _picture("mean", mean_view),
    "distinct": _picture("distinct", distinct_view),
    "boundaries": _picture("boundaries", boundaries_view),
    "wipe": _picture("wipe", wipe_view),
    "npy": Writer("-labels.npy", "application/octet-stream", lambda shown: as_npy(shown.labels)),
    "png16": Writer("-labels.png", "image/png", _png16),
    "csv": Writer("-regions.csv", "text/csv", _csv),
    "python": Writer("-python.zip", "application/zip", _python),
}
