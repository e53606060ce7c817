"""The front page's opening: one sample's regions as they grow, and as a link's preview."""

import functools
import gzip
import io
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from .export.views import ExportInput, wipe_view
from .images.arrays import to_json
from .images.samples import OPENING_SAMPLE, sample_image
from .run_method import Call, run_method

PREVIEW_SIZE = (1200, 630)
_SMALLEST_DRAWN = 30


@functools.cache
def growth() -> bytes:
    """Gzipped JSON, for static/js/live/opening.js."""
    run = run_method(Call("felzenszwalb", trace=True), sample_image(OPENING_SAMPLE))
    assert run.result.trace
    return gzip.compress(to_json(_without_small_components(run.result.trace)), mtime=0)


def _without_small_components(trace: Any) -> dict[str, Any]:
    """The merge forest of those components that are large enough to draw: a tenth of the bytes.

    A pixel is first drawn at step `appears_at`, in component `appears_in`.
    """
    joined_to, joined_at = trace["joined_to"], trace["joined_at"]
    steps = len(trace["steps"]["count"])
    root = np.arange(len(joined_to))
    appears_in, appears_at = root.copy(), np.full(len(root), steps, np.uint8)
    for step in range(steps):
        root = np.where(joined_at[root] == step, joined_to[root], root)
        new = (appears_at == steps) & (np.bincount(root)[root] >= _SMALLEST_DRAWN)
        appears_in[new], appears_at[new] = root[new], step
    drawn, appears_in = np.unique(appears_in, return_inverse=True)
    return {
        "steps": steps,
        "appears_at": appears_at,
        "appears_in": appears_in.astype(np.min_scalar_type(len(drawn))),
        "joined_to": np.searchsorted(drawn, joined_to[drawn]),
        "joined_at": joined_at[drawn],
    }


@functools.cache
def preview() -> bytes:
    """A JPEG of the wipe in which the opening comes to rest."""
    image, _, result = run_method(Call("felzenszwalb"), sample_image(OPENING_SAMPLE))
    view = Image.fromarray(wipe_view(ExportInput(image, result.labels, result.count)))
    file = io.BytesIO()
    ImageOps.fit(view, PREVIEW_SIZE, Image.Resampling.LANCZOS).save(file, "JPEG", quality=88)
    return file.getvalue()
