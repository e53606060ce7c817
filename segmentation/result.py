"""What every method returns."""

import io
import math
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import Mask
from segmentation.core.enlarge import enlarge
from segmentation.core.image import Image, Labels, Pixels, as_pixels, checked_image, chosen_range
from segmentation.core.intensity import Range
from segmentation.core.labels import connected_regions
from segmentation.core.paint import boundaries, distinct_picture, mean_picture
from segmentation.core.regions import region_table
from segmentation.spec.errors import InputError

Stopped = Literal["finished", "converged", "iteration limit", "deadline"]

_NOTEBOOK_SIDE = 1024


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A label map and how it was found.

    It keeps no hold on the image: a copy would slow the fastest methods, and the caller's own
    array may change. So whatever needs the image's colours takes the image as an argument.
    """

    labels: Labels
    """int32 (H, W), 0..count-1: from dark to bright for thresholds, else in raster order."""
    count: int
    stopped: Stopped
    timings: dict[str, float]
    """Seconds by stage, compilation aside."""
    details: dict[str, Any] = field(default_factory=dict)
    """Small and JSON-safe. Entries named in `per_label` are lists indexed by label."""
    arrays: dict[str, NDArray[Any]] = field(default_factory=dict)
    """Per-pixel findings."""
    trace: dict[str, Any] | None = None
    """The steps taken, as arrays and JSON-safe values, if `trace=True` was passed."""
    per_label: tuple[str, ...] = ()
    image_type: np.dtype[Any] | None = None
    """Of the image that was segmented, to which `details["in_range"]` applies."""

    def read_over(self, in_range: Range, image_type: np.dtype[Any]) -> "Result":
        """The same result, with a record of how its image was read."""
        details = self.details | {"in_range": list(in_range)}
        return replace(self, details=details, image_type=image_type)

    def connected(self) -> "Result":
        """The same result with each label split into its 8-connected regions."""
        regions, sources = connected_regions(self._grid("connected"))
        split = {
            name: [self.details[name][label] for label in sources.tolist()]
            for name in self.per_label
        }
        return replace(self, labels=regions, count=len(sources), details=self.details | split)

    def enlarged(self, image: Image) -> "Result":
        """The same regions on a larger copy of the image, with boundaries refitted to its detail.

        Labels keep their numbers. `arrays` and `trace` belong to the small image, and are dropped.
        """
        labels = enlarge(self._grid("enlarged"), self._pixels(image))
        return replace(self, labels=labels, arrays={}, trace=None)

    def mean_colours(self, image: Image, in_range: Range | None = None) -> NDArray[np.uint8]:
        """`image` with each label painted in its mean colour: uint8, in the image's shape."""
        painted = mean_picture(
            self._pixels(image, in_range), self._grid("mean_colours"), self.count
        )
        return painted.reshape(np.shape(image))

    def distinct_colours(self) -> NDArray[np.uint8]:
        """(H, W, 3): a colour for each label, or for its identity in a steady stream."""
        return distinct_picture(self._grid("distinct_colours"), self._identities())

    def boundaries(self) -> Mask:
        """(H, W): true where the pixel to the right or the one below has another label."""
        return boundaries(self._grid("boundaries"))

    def regions(self, image: Image) -> NDArray[np.void]:
        """A structured array with a row for each label, which `pandas.DataFrame` accepts.

        Its columns are label, area, centroid_row, centroid_column, the box as top, left, height
        and width, and mean_red, mean_green and mean_blue in the units of `image`.
        """
        return region_table(checked_image(image), self._grid("regions"), self.count)

    def _pixels(self, image: Image, in_range: Range | None = None) -> Pixels:
        """An image of the type that was segmented is read over the same range."""
        values = checked_image(image)
        if in_range is None and self.image_type is not None and values.dtype == self.image_type:
            in_range = self.details["in_range"]
        return as_pixels(values, chosen_range(values, in_range))

    def _grid(self, caller: str) -> Labels:
        if self.labels.ndim != 2:
            raise InputError(f"{caller}() needs the labels of an image, not of a graph")
        return self.labels

    def _identities(self) -> NDArray[np.int64]:
        return np.array(self.details.get("ids", range(self.count)), np.int64)

    def _repr_png_(self) -> bytes | None:
        """What a notebook shows: distinct colours, thinned to a size that fits its page."""
        from PIL.Image import fromarray

        if self.labels.ndim != 2:
            return None
        step = math.ceil(max(self.labels.shape) / _NOTEBOOK_SIDE)
        painted = distinct_picture(self.labels[::step, ::step], self._identities())
        file = io.BytesIO()
        fromarray(painted).save(file, "PNG")
        return file.getvalue()

    def __repr__(self) -> str:
        seconds = sum(self.timings.values())
        return (
            f"<Result: {self.count} labels on {self.labels.shape}, "
            f"{self.stopped} in {seconds * 1000:.1f} ms>"
        )
