"""Pixels as a cloud of points, which is how the clustering methods see an image."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segmentation.clustering.distinct import distinct_colours
from segmentation.compiler.jit import kernel
from segmentation.core.arrays import F32, F64, as_array
from segmentation.core.colour import to_lab
from segmentation.core.image import Labels, Pixels, as_planes
from segmentation.core.union_find import Indices
from segmentation.spec.errors import InputError
from segmentation.spec.parameters import Choice, Integer, Number

Features = F32
"""(D, N) and C-contiguous: N points, with a row for each of their D coordinates."""


_LARGEST_GIVEN = 1e12

# For the functions that take any points. The methods on images have narrower ranges.
CLUSTER_COUNT = Integer(label="Clusters", help="How many.", minimum=1, maximum=2**31 - 1)
ITERATIONS = Integer(label="Iteration limit", help="The most.", minimum=0, maximum=2**63 - 1)

Space = Annotated[
    str,
    Choice(
        label="Colour space",
        help="In Lab, equal distances look about equally different. In RGB they do not.",
        options=("rgb", "lab"),
    ),
]
Position = Annotated[
    float,
    Number(
        label="Weight of position",
        help="The colour difference that the image's longer side counts for. 0 is colour alone.",
        minimum=0,
        maximum=10_000,
        slider=(0, 500),
        step=1,
    ),
]
Seed = Annotated[
    int,
    Integer(
        label="Seed",
        help="Picks the random start. Another start may end in another answer.",
        minimum=0,
        maximum=2**32 - 1,
        slider=(0, 20),
    ),
]


@dataclass(frozen=True)
class Cloud:
    points: Features
    """Without position, pixels of one colour share a point."""
    weights: F64
    """How many pixels each point stands for."""
    point_of: Indices
    """Each pixel's point, (H, W)."""

    def label_pixels(self, label_of_point: Labels, bound: int) -> tuple[Labels, Labels]:
        """The label map, numbered by first appearance, and each new label's old one."""
        labels = np.empty(self.point_of.shape, np.int32)
        old_of = _label_pixels(self.point_of.reshape(-1), label_of_point, bound, labels.reshape(-1))
        return labels, old_of


def pixel_cloud(pixels: Pixels, space: str = "rgb", position: float = 0) -> Cloud:
    """Coordinates are the colour's, then row and column if `position` is above 0."""
    height, width, _ = pixels.shape
    convert = to_lab if space == "lab" else as_planes
    if position == 0:
        colours, weights, point_of = distinct_colours(pixels)
        return Cloud(convert(colours)[:, 0], weights, point_of.reshape(height, width))
    places = np.indices((height, width), np.float32) * np.float32(position / max(height, width))
    points = np.concatenate([convert(pixels), places]).reshape(-1, height * width)
    point_of = np.arange(height * width, dtype=np.uint32).reshape(height, width)
    return Cloud(points, np.ones(height * width), point_of)


@kernel
def _label_pixels(point_of: Indices, label_of_point: Labels, bound: int, labels: Labels) -> Labels:
    """Looks up and renumbers in one pass."""
    new_of, old_of = np.full(bound, -1, np.int32), np.empty(bound, np.int32)
    count = 0
    for i in range(len(labels)):
        old = np.uint32(label_of_point[point_of[i]])
        if new_of[old] < 0:
            new_of[old], old_of[count] = count, old
            count += 1
        labels[i] = new_of[old]
    return old_of[:count].copy()


def padded(array: NDArray[Any], multiple: int, fill: ArrayLike) -> NDArray[Any]:
    """The array, with its rows filled out to a whole number of blocks."""
    extra = np.full((*array.shape[:-1], -array.shape[-1] % multiple), fill, array.dtype)
    return np.ascontiguousarray(np.concatenate([array, extra], axis=-1) if extra.size else array)


def checked_points(points: ArrayLike, weights: ArrayLike | None) -> tuple[Features, F64]:
    """A caller's points and their weights, as kernels take them. Without weights, each is 1."""
    x = as_array("points", points, np.float32)
    if x.ndim != 2 or x.size == 0 or not np.isfinite(x).all():
        raise InputError(f"points must be finite numbers of shape (D, N); got shape {x.shape}")
    w = np.ones(x.shape[1]) if weights is None else as_array("weights", weights, np.float64)
    if w.shape != x.shape[1:] or not (w.min() >= 0 and 0 < w.max() < np.inf):
        wanted = f"{x.shape[1]} finite numbers, none negative and not all 0"
        raise InputError(f"weights must be {wanted}; got {weights!r:.60}")
    return np.ascontiguousarray(x), np.ascontiguousarray(w)


def given_numbers(name: str, value: Any, shape: tuple[int | None, ...], most: int) -> F64:
    """Part of a caller's start, checked. None in `shape` is any length from 1 to `most`.

    For a grey image, the axes of length 1 may be left out.
    """
    wanted = f"{name} must have shape {shape}".replace("None", f"1..{most}")
    array = as_array(name, value, np.float64).copy()
    if array.ndim == 1 and set(shape[1:]) == {1}:
        array = array.reshape(-1, *[1] * len(shape[1:]))
    count = len(array) if array.ndim else 0
    if array.shape != (shape[0] or count, *shape[1:]) or not 1 <= count <= most:
        raise InputError(f"{wanted}; got {array.shape}")
    if (outside := array[~(np.abs(array) <= _LARGEST_GIVEN)]).size:
        raise InputError(f"{name} must lie within ±{_LARGEST_GIVEN:g}; got {outside[0]}")
    return array


def with_unused(used: Labels, bound: int) -> Labels:
    """The clusters in the order of their labels, then those that no pixel belongs to."""
    return np.append(used, np.flatnonzero(np.bincount(used, minlength=bound) == 0))
