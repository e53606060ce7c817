"""Canny's edges, and the regions that they enclose.

The slow, obvious version is `segmentation/reference/canny.py`.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.threads import parallel_map, row_bands
from segmentation.core.arrays import F32, Mask
from segmentation.core.blur import gaussian_blur
from segmentation.core.colour import to_grey
from segmentation.core.fill_unlabelled import fill_unlabelled
from segmentation.core.gradient import gradient, gradient_magnitude, row_magnitude
from segmentation.core.image import Image, Planes, as_pixels
from segmentation.core.labels import regions_between
from segmentation.core.union_find import Indices
from segmentation.result import Result
from segmentation.spec.clock import Deadline, Stopwatch
from segmentation.spec.method import method
from segmentation.spec.parameters import Integer, Number

Grades = NDArray[np.uint8]

NONE, FAINT, WEAK, STRONG = range(4)
"""A pixel's grade: no ridge, or a ridge under `low`, under `high`, or at least `high`."""

SIGMA = Number(
    label="Blur σ",
    unit="px",
    help="The scale of the edges. More blur ignores texture, and rounds corners.",
    minimum=0,
    maximum=20,
    slider=(0, 6),
    step=0.1,
)
_SLOPES: dict[str, Any] = {"minimum": 0, "maximum": 255, "slider": (0, 30), "step": 0.1}
LOW = Number(
    label="Low threshold",
    unit="levels/px",
    help="An edge carries on while its slope is at least this.",
    **_SLOPES,
)
HIGH = Number(
    label="High threshold",
    unit="levels/px",
    help="An edge is kept only if its slope reaches this somewhere.",
    **_SLOPES,
)
CLOSE = Integer(
    label="Close gaps",
    unit="px",
    help="Thicken edges by this much on each side before finding regions, to seal small gaps.",
    minimum=0,
    maximum=10,
    slider=(0, 5),
)


@method(
    title="Canny",
    summary="Traces thin edges along the gradient's ridges; regions are what they enclose.",
    labels="regions",
    bytes_per_pixel=20,
    pixel_budget=1920 * 1080,
    live=True,
    at_most={"low": "high"},
)
def canny(
    image: Image,
    sigma: Annotated[float, SIGMA] = 1.4,
    low: Annotated[float, LOW] = 1.0,
    high: Annotated[float, HIGH] = 3.0,
    close: Annotated[int, CLOSE] = 1,
    *,
    deadline: Deadline = None,
    trace: bool = False,
) -> Result:
    """Find the edges of an (H, W) or (H, W, 3) image's grey, then the regions between them.

    `low` and `high` are slopes in grey levels a pixel. No edge is ever under `low`, so a `high`
    below it acts as equal to it.

    details: `edge_pixels`.
    arrays: `edges`, bool (H, W), before any dilation.
    trace, each (H, W): `blurred`, `magnitude`, `direction`, `grades` (NONE to STRONG), `edges`,
        `walls` (the dilated edges), and `enclosed` (the regions, with −1 on those).
        Also `followed`: the weak pixels that hysteresis kept, in order, as flat indices.

    Canny, "A computational approach to edge detection", 1986.
    """
    watch = Stopwatch(deadline)

    # 1. Blur.
    grey = to_grey(as_pixels(image))
    blurred = gaussian_blur(grey[None], sigma)
    watch.lap("blur")

    # 2. Take the gradient, and keep only the pixels at which its magnitude peaks.
    grades = suppress_non_maxima(blurred, low, high)
    watch.lap("ridges")

    # 3. Two thresholds: keep the strong pixels, and the weak ones that are joined to them.
    edges, followed = hysteresis(grades)
    watch.lap("hysteresis")

    # 4. Close small gaps, and label the regions between the edges.
    dilated = dilate(edges, close)
    labels, count = regions_between(dilated)
    steps = None
    if trace:
        steps = {
            "blurred": blurred[0],
            "magnitude": gradient_magnitude(blurred),
            "direction": np.arctan2(*gradient(blurred[0])),
            "grades": grades,
            "followed": _unpadded(followed, grey.shape[1]),
            "edges": edges,
            "walls": dilated,
            "enclosed": labels.copy(),
        }
    watch.lap("regions")

    # 5. Give the edge pixels to the regions beside them.
    count = fill_unlabelled(labels, count, grey)
    watch.lap("edge pixels")
    details = {"edge_pixels": int(np.count_nonzero(edges))}
    return Result(labels, count, "finished", watch.timings, details, {"edges": edges}, steps)


def suppress_non_maxima(blurred: Planes, low: float, high: float) -> Grades:
    """Grade the pixels of a (1, H, W) image at which the magnitude peaks along the gradient."""
    grades = np.empty(blurred.shape[1:], np.uint8)
    limits = np.float32(low), np.float32(max(low, high))
    parallel_map(lambda band: _grade_band(blurred, *band, *limits, grades), row_bands(grades.shape))
    return grades


@kernel
def _grade_band(
    blurred: Planes, top: int, bottom: int, low: np.float32, high: np.float32, grades: Grades
) -> None:
    """Only three rows of the gradient exist at a time, so they stay in the nearest cache."""
    height, width = grades.shape
    slopes = np.empty((3, 2, width), np.float32)
    magnitude = np.empty((3, width + 2), np.float32)
    for y in range(top - 2, bottom):
        if 0 <= y + 1 < height:
            row = magnitude[(y + 1) % 3]
            row_magnitude(blurred, y + 1, slopes[(y + 1) % 3], row[1:-1])
            row[0], row[-1] = row[1], row[-2]
        if y >= top:
            above, below = magnitude[max(y - 1, 0) % 3], magnitude[min(y + 1, height - 1) % 3]
            _grade_row(above, magnitude[y % 3], below, slopes[y % 3], low, high, grades[y])


@inline
def _grade_row(
    above: F32,
    row: F32,
    below: F32,
    slopes: F32,
    low: np.float32,
    high: np.float32,
    grades: Grades,
) -> None:
    """Every neighbour is loaded and then chosen from, so the loop has no branch and vectorises."""
    downs, acrosses = slopes[0], slopes[1]
    for x in range(len(grades)):
        north_west, north, north_east = above[x], above[x + 1], above[x + 2]
        west, own, east = row[x], row[x + 1], row[x + 2]
        south_west, south, south_east = below[x], below[x + 1], below[x + 2]
        down, across = abs(downs[x]), abs(acrosses[x])
        steep, falling = down > across, (downs[x] > 0) == (acrosses[x] > 0)
        # The gradient's line passes between a side neighbour and a corner one, at this share.
        share = (across if steep else down) / (down if steep else across)
        corner = north_west if falling else north_east if steep else south_west
        before = _interpolate(north if steep else west, corner, share)
        corner = south_east if falling else south_west if steep else north_east
        after = _interpolate(south if steep else east, corner, share)
        peak = (own > before) & (own >= after)  # Of two equal pixels, the first is the edge.
        grade = STRONG if own >= high else WEAK if own >= low else FAINT
        grades[x] = grade if peak else NONE


@inline
def _interpolate(side: np.float32, corner: np.float32, share: np.float32) -> np.float32:
    return side + share * (corner - side)


def hysteresis(grades: Grades) -> tuple[Mask, Indices]:
    """The strong pixels, and the weak ones joined to them through 8 neighbours.

    Also returns those weak ones in the order reached, as indices into the image padded by 1.
    """
    padded = np.zeros((grades.shape[0] + 2, grades.shape[1] + 2), np.uint8)
    padded[1:-1, 1:-1] = grades
    followed = _track_edges(padded.reshape(-1), padded.shape[1])
    return padded[1:-1, 1:-1] == STRONG, followed


def _unpadded(indices: Indices, width: int) -> Indices:
    rows, columns = np.divmod(indices, width + 2)
    return (rows - 1) * width + columns - 1


@kernel
def _track_edges(grades: Grades, width: int) -> Indices:
    """Start from the few weak pixels that touch a strong one, found in vector steps."""
    above, row, below = grades, grades[width:], grades[2 * width :]
    touching = np.zeros((len(below) + 7) // 8 * 8, np.uint8)
    for i in range(len(below) - 2):
        strongest = max(above[i], above[i + 1], above[i + 2], row[i], row[i + 2])
        strongest = max(strongest, below[i], below[i + 1], below[i + 2])
        touching[i] = (row[i + 1] == WEAK) & (strongest == STRONG)
    queue = np.empty(len(grades), np.uint32)
    tail = 0
    for word, eight in enumerate(touching.view(np.uint64)):
        if eight:
            for i in range(8 * word, 8 * word + 8):
                queue[np.uint64(tail)] = i + width + 1
                tail += touching[np.uint64(i)]
    for head in range(tail):
        grades[queue[head]] = STRONG
    head = 0
    while head < tail:
        for down in (-width, 0, width):
            for across in range(-1, 2):
                other = np.uint64(queue[np.uint64(head)] + down + across)
                weak = grades[other] == WEAK
                grades[other] += weak
                queue[np.uint64(tail)] = other
                tail += weak
        head += 1
    return queue[:tail]


def dilate(edges: Mask, radius: int) -> Mask:
    """Every pixel within `radius` rows and columns of an edge."""
    for _ in range(radius):
        taller = edges.copy()
        taller[1:] |= edges[:-1]
        taller[:-1] |= edges[1:]
        edges = taller.copy()
        edges[:, 1:] |= taller[:, :-1]
        edges[:, :-1] |= taller[:, 1:]
    return edges
