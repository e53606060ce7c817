"""Each label's perimeter, and the ellipse that has its second moments."""

import numpy as np

from segmentation.compiler.jit import kernel
from segmentation.core.arrays import F64
from segmentation.core.image import Labels


def shape_columns(labels: Labels, areas: F64, centroids: F64) -> dict[str, F64]:
    """By label, from (count,) areas and (count, 2) centroids. Names are scikit-image's."""
    labels = np.require(labels, np.int32, ["C", "W"])
    crossings, moments = _crossings_and_moments(labels, np.ascontiguousarray(centroids))
    # Crofton's formula: a curve's length is proportional to how often straight lines cross it.
    perimeter = np.pi / 4 * (crossings[:, 0] + crossings[:, 1] / np.sqrt(2))
    down, across, both = (moments / np.maximum(areas, 1)[:, None]).T
    mean, spread = (down + across) / 2, np.hypot((down - across) / 2, both)
    major, minor = mean + spread, np.maximum(mean - spread, 0)
    return {
        "perimeter": perimeter,
        "circularity": np.minimum(4 * np.pi * areas / np.maximum(perimeter, 1) ** 2, 1),
        "axis_major_length": 4 * np.sqrt(major),
        "axis_minor_length": 4 * np.sqrt(minor),
        "eccentricity": np.sqrt(
            np.divide(major - minor, major, np.zeros(len(major)), where=major > 0)
        ),
        "orientation": np.arctan2(2 * both, down - across) / 2,
    }


@kernel
def _crossings_and_moments(labels: Labels, centroids: F64) -> tuple[F64, F64]:
    """How often upright and level lines enter each label, and how often diagonal ones do; and its
    sums of dy², dx² and dy·dx about the centroid. A run is summed in registers."""
    height, width = labels.shape
    crossings, moments = np.zeros((len(centroids), 2)), np.zeros((len(centroids), 3))
    for y in range(height):
        row, above = labels[y], labels[max(y - 1, 0)]
        x = 0
        while x < width:
            label, first = row[x], x
            straight, diagonal = 1, 0
            while x < width and row[x] == label:
                straight += (y == 0) | (above[x] != label)
                diagonal += (y == 0) | (x == 0) | (above[max(x - 1, 0)] != label)
                diagonal += (y == 0) | (x == width - 1) | (above[min(x + 1, width - 1)] != label)
                x += 1
            length = x - first
            dy, dx = y - centroids[label, 0], (first + x - 1) / 2 - centroids[label, 1]
            crossings[label, 0] += straight
            crossings[label, 1] += diagonal
            moments[label, 0] += length * dy * dy
            moments[label, 1] += length * (dx * dx + (length * length - 1) / 12)
            moments[label, 2] += length * dy * dx
    return crossings, moments
