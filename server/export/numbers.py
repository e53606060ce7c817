"""Writing each region's number on it, so that a row of a table can be found in the image."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from segmentation.core.image import Labels
from segmentation.core.paint import Picture
from segmentation.core.region_table import region_table

_MOST_NUMBERS = 5000  # More could not be read, so the smallest regions go without.


def draw_numbers(rgb: Picture, labels: Labels, names: Sequence[str]) -> Picture:
    """`names` is by label. An empty one is left out."""
    table = region_table(rgb, labels, len(names))
    table = table[np.argsort(table["area"], kind="stable")[-_MOST_NUMBERS:]]
    size = int(np.clip(0.6 * np.sqrt(np.median(table["area"])), 10, 10 + max(labels.shape) / 80))
    image, font = Image.fromarray(rgb), ImageFont.load_default(size)
    canvas = ImageDraw.Draw(image)
    for region in table:
        if name := names[region["label"]]:
            row, column = _place(labels, region)
            margin = canvas.textlength(name, font) / 2 + 1, size / 2
            at = np.clip((column, row), margin, np.subtract(image.size, margin)).tolist()
            canvas.text(
                at, name, "white", font, "mm", stroke_width=size // 16 + 1, stroke_fill="black"
            )
    return np.array(image)


def _place(labels: Labels, region: NDArray[np.void]) -> tuple[int, int]:
    """The region's own pixel nearest its centroid, which for a ring lies outside it."""
    top, left, height, width = region[["top", "left", "height", "width"]].tolist()
    centre = round(float(region["centroid_row"])), round(float(region["centroid_column"]))
    if labels[centre] == region["label"]:
        return centre
    box = labels[top : top + height, left : left + width]
    inside = np.argwhere(box == region["label"]) + np.array([top, left])
    row, column = inside[np.square(inside - centre).sum(axis=1).argmin()]
    return row, column
