"""What every method returns."""

import io
import math
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segmentation.core.adjacency import Adjacency, adjacency
from segmentation.core.arrays import Mask, as_array
from segmentation.core.enlarge import enlarge
from segmentation.core.image import Image, Labels, Pixels, as_pixels, checked_image, chosen_range
from segmentation.core.intensity import Range
from segmentation.core.labels import connected_regions, run_lengths
from segmentation.core.overlay import draw_boundaries
from segmentation.core.paint import boundaries, distinct_picture, mean_picture
from segmentation.core.region_table import region_table
from segmentation.core.regions import check_shape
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

    @classmethod
    def from_labels(cls, labels: ArrayLike) -> "Result":
        """Any (H, W) array of whole numbers, such as another library's result or a ground truth.

        Its values are numbered from 0 in ascending order, and kept in `details["values"]`.
        """
        array = as_array("labels", labels)
        if array.ndim != 2 or array.size == 0:
            raise InputError(f"labels must have shape (H, W), and a pixel; got {array.shape}")
        is_float = array.dtype.kind == "f" and np.isfinite(array).all()
        if not (array.dtype.kind in "biu" or (is_float and np.array_equal(array, np.rint(array)))):
            raise InputError(f"labels must be whole numbers; got other values, of {array.dtype}")
        runs, lengths = run_lengths(array)
        values, ranks = np.unique(runs, return_inverse=True)
        numbered = ranks.astype(np.int32).repeat(lengths).reshape(array.shape)
        details = {"values": [int(value) for value in values.tolist()]}
        return cls(numbered, len(values), "finished", {}, details, per_label=("values",))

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

    def overlay(self, image: Image) -> NDArray[np.uint8]:
        """(H, W, 3): `image` with lines between the labels, which show on any colour."""
        labels, pixels = self._grid("overlay"), self._pixels(image)
        check_shape(labels, pixels)
        rgb = np.broadcast_to(
            pixels if pixels.dtype == np.uint8 else np.rint(pixels), (*labels.shape, 3)
        )
        return draw_boundaries(rgb.astype(np.uint8, order="C"), labels)

    def adjacency(self) -> Adjacency:
        """`edges`, the pairs of neighbouring labels as `segment_graph` takes them, and `lengths`,
        how many sides of pixels each pair shares."""
        return adjacency(self._grid("adjacency"), self.count)

    def regions(self, image: Image) -> NDArray[np.void]:
        """A structured array with a row for each label, which `pandas.DataFrame` accepts.

        Its columns are label, area, the centroid, the box, the mean of each channel in the units of
        `image`, and the perimeter and shape. `image` may have any number of channels. A steady
        stream's result has a last column, id.
        """
        values = checked_image(image, any_channels=True)
        table = region_table(values, self._grid("regions"), self.count)
        return _with_ids(table, self._identities()) if "ids" in self.details else table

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


def _with_ids(table: NDArray[np.void], ids: NDArray[np.int64]) -> NDArray[np.void]:
    wider = np.empty(len(table), [*table.dtype.descr, ("id", np.int64)])
    wider[list(table.dtype.names or ())], wider["id"] = table, ids[table["label"]]
    return wider
