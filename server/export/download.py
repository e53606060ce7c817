"""What a worker does for POST /api/export: check the labels, then write the file."""

import math
from dataclasses import replace

import numpy as np
from PIL import Image

from segmentation import InputError
from segmentation.core.enlarge import check_same_shape, enlarge
from segmentation.spec.clock import Deadline

from ..images.decoded import DecodedImage
from ..images.label_maps import DeflatedRuns
from ..run_method import Call, run_method
from .views import ExportInput
from .writers import WRITERS

MOST_DESCRIBED = 2**21
"""The most labels to find colours or a table for: more than any live frame has pixels."""
_PIXELS_TO_A_LINE = 2000  # Of the longer side. A thinner line vanishes when the whole is shown.


def export(
    form: str,
    image: DecodedImage,
    packed: DeflatedRuns,
    call: Call | None,
    wipe: float,
    highlight: int | None,
    enlarged: bool,
    *,
    deadline: Deadline,
) -> bytes:
    check_same_shape((packed.height, packed.width), image.pixels.shape)
    if not enlarged:
        image = image.at_size((packed.width, packed.height))
    labels, count, ids, edges = packed.unpack()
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
    source = ExportInput(image, labels, count, call, ids, wipe, highlight, edges)
    return WRITERS[form].write(_at_full_size(source) if enlarged else source)


def _at_full_size(source: ExportInput) -> ExportInput:
    image, edges = source.image, source.edges
    if edges is not None:  # Just under a half, so that a diagonal line holds together.
        smooth = Image.fromarray(edges).convert("L")
        edges = (
            np.asarray(smooth.resize((image.width, image.height), Image.Resampling.BILINEAR)) > 110
        )
    labels = enlarge(source.labels, image.as_pixels())
    line_width = math.ceil(max(labels.shape) / _PIXELS_TO_A_LINE)
    block = max(labels.shape) / max(source.labels.shape)
    return replace(source, labels=labels, edges=edges, line_width=line_width, block=block)
