"""What a worker does for POST /api/export: check the labels, then write the file."""

import numpy as np

from segmentation import InputError
from segmentation.spec.clock import Deadline

from ..images.decoded import DecodedImage
from ..images.label_maps import DeflatedRuns
from ..run_method import Call, run_method
from .views import ExportInput
from .writers import WRITERS

MOST_DESCRIBED = 2**21
"""The most labels to find colours or a table for: more than any live frame has pixels."""


def export(
    form: str,
    image: DecodedImage,
    packed: DeflatedRuns,
    call: Call | None,
    wipe: float,
    highlight: int | None,
    *,
    deadline: Deadline,
) -> bytes:
    _check_fit(image, packed.width, packed.height)
    image = image.at_size((packed.width, packed.height))
    labels, count, ids = packed.unpack()
    if count > MOST_DESCRIBED and form not in ("npy", "python"):
        raise InputError(
            f"The server describes up to {MOST_DESCRIBED:,} labels; this map has {count:,}. "
            "Take the npy file, or use the command line."
        )
    if highlight is not None and highlight >= count:
        raise InputError(f"highlight must be a label from 0 to {count - 1:,}; got {highlight:,}")
    if call:  # Only running it shows that a call from outside is the one that made the labels.
        _, call, result = run_method(call, image, deadline)
        if result.stopped == "deadline" or not np.array_equal(result.labels, labels):
            call = None
    return WRITERS[form].write(ExportInput(image, labels, count, call, ids, wipe, highlight))


def _check_fit(image: DecodedImage, width: int, height: int) -> None:
    """Shrinking for the method rounded each side, so shapes agree only to a pixel."""
    skew = abs(width * image.height - height * image.width)
    if width > image.width or height > image.height or skew > max(image.pixels.shape[:2]):
        raise InputError(
            f"Labels of {width:,} × {height:,} do not fit a picture of {image.width:,} × "
            f"{image.height:,}. Send the picture that was segmented."
        )
