"""Every kind of file that a result can become. None carries any metadata of the original."""

import io
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from segmentation import InputError
from segmentation.compiler.threads import spans
from segmentation.core.overlay import draw_highlight
from segmentation.core.paint import Picture
from segmentation.core.region_table import region_table

from ..images.arrays import as_png
from ..images.label_maps import as_npy, as_png16
from ..resources import resource_folder
from .views import VIEWS, ExportInput, cutout_view

_READING_EIGHT_BITS = {
    "input": "input.png",
    "imports": "import numpy as np\nfrom PIL import Image, ImageOps",
    "read_input": 'np.array(Image.open(here / "input.png"))',
    "read_original": 'np.array(ImageOps.exif_transpose(Image.open(sys.argv[1])).convert("RGB"))',
}
_READING_DEEP = {
    "input": "input.npy",
    "imports": "import imagecodecs\nimport numpy as np",
    "read_input": 'np.load(here / "input.npy")',
    "read_original": "imagecodecs.imread(sys.argv[1]).astype(image.dtype)",
}


@dataclass(frozen=True)
class Writer:
    ending: str
    """Follows the picture's name in the file's."""
    media_type: str
    write: Callable[[ExportInput], bytes]
    """Raises `InputError`, in words for the user, if the result does not fit the format."""


def _view(name: str, paint: Callable[[ExportInput], Picture]) -> Writer:
    def write(source: ExportInput) -> bytes:
        view, label = paint(source), source.highlight
        if label is not None:
            draw_highlight(view, source.labels == label, source.line_width)
        return as_png(view)

    return Writer(f"-{name}.png", "image/png", write)


def _csv(source: ExportInput) -> bytes:
    table = region_table(source.image.pixels, source.labels, source.count)
    file = io.BytesIO()
    file.write(f"{','.join(table.dtype.names or ())}\n".encode())
    file.writelines(csv_rows(table, float_image=source.image.pixels.dtype.kind == "f"))
    return file.getvalue()


def csv_rows(
    table: NDArray[np.void], opening: str = "", float_image: bool = False
) -> Iterator[bytes]:
    """The table's lines in batches, each line after `opening`."""
    names = table.dtype.names or ()
    forms = {name: "%.3f" if table.dtype[name].kind == "f" else "%d" for name in names}
    if float_image:  # Its values may be of any magnitude.
        forms |= {name: "%.9g" for name in names if name.startswith("mean_")}
    row = opening + ",".join(forms.values()) + "\n"
    for start, stop in spans(len(table), 2**14):  # As tuples, rows are several times as large.
        yield "".join(row % values for values in table[start:stop].tolist()).encode()


def _python(source: ExportInput) -> bytes:
    if source.call is None:
        raise InputError(
            "No plain call gives these labels, so there is no script. Steady video, a run that "
            "met its deadline, and other parameters or another picture all cause this."
        )
    template = (resource_folder("templates") / "reproduce.py.txt").read_text(encoding="utf-8")
    image, arguments = source.image, dict(source.call.parameters)
    if not image.is_plain:
        arguments["in_range"] = image.in_range
    is_deep = image.pixels.dtype != np.uint8
    reading = _READING_DEEP if is_deep else _READING_EIGHT_BITS
    script = template.format(
        **reading,
        width=image.width,
        height=image.height,
        method=source.call.name,
        arguments="".join(f"    {name}={at!r},\n" for name, at in arguments.items()),
        connected=".connected()" if source.call.connected else "",
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("reproduce.py", script)
        archive.writestr(reading["input"], (as_npy if is_deep else as_png)(image.pixels))
        archive.writestr("labels.npy", as_npy(source.labels))
    return file.getvalue()


WRITERS = {
    **{name: _view(name, paint) for name, paint in VIEWS.items()},
    "cutout": Writer("-cutout.png", "image/png", lambda each: as_png(cutout_view(each))),
    "mask": Writer("-mask.png", "image/png", lambda each: as_png(cutout_view(each)[..., 3])),
    "npy": Writer("-labels.npy", "application/octet-stream", lambda each: as_npy(each.labels)),
    "png16": Writer("-labels.png", "image/png", lambda each: as_png16(each.labels, each.count)),
    "csv": Writer("-regions.csv", "text/csv", _csv),
    "python": Writer("-python.zip", "application/zip", _python),
}
