"""Segmenting a coloured point cloud: `python -m segmentation.examples.voxels`."""

import itertools

import numpy as np
from numpy.typing import NDArray

import segmentation as seg
from segmentation.core.arrays import F64

Indices = NDArray[np.integer]

FORWARD = [step for step in itertools.product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]
"""Half of a voxel's 26 neighbours, so that each edge is made once."""
MIN_VOXELS = 40
SURFACES = ("floor", "wall", "rug", "ball")


def voxel_graph(points: F64, size: float) -> tuple[Indices, Indices]:
    """Each point's voxel, and the (E, 2) edges between occupied voxels that touch."""
    numbers: dict[tuple[int, ...], int] = {}
    cells = np.floor(points / size).astype(int).tolist()
    voxel = [numbers.setdefault(tuple(cell), len(numbers)) for cell in cells]
    edges = [
        (u, numbers[other])
        for (x, y, z), u in numbers.items()
        for dx, dy, dz in FORWARD
        if (other := (x + dx, y + dy, z + dz)) in numbers
    ]
    return np.array(voxel), np.array(edges, int).reshape(-1, 2)


def gaussians(values: F64, voxel: Indices, floor: float) -> tuple[F64, F64]:
    """Each voxel's mean and covariance. No deviation is under `floor`."""
    counts = np.bincount(voxel)
    means = np.column_stack([np.bincount(voxel, column) / counts for column in values.T])
    offsets = (values - means[voxel]).T
    products = [np.bincount(voxel, a * b) / counts for a in offsets for b in offsets]
    return means, np.column_stack(products).reshape(-1, 3, 3) + floor**2 * np.eye(3)


def bhattacharyya(means: F64, covariances: F64, edges: Indices) -> tuple[F64, F64]:
    """For each edge, how its two Gaussians differ in mean, and how in spread."""
    u, v = edges.T
    gap = (means[u] - means[v])[..., None]
    shared = (covariances[u] + covariances[v]) / 2
    own = np.log(np.linalg.det(covariances))
    of_means = (gap * np.linalg.solve(shared, gap)).sum(axis=(1, 2)) / 8
    of_spreads = (np.log(np.linalg.det(shared)) - (own[u] + own[v]) / 2) / 2
    return of_means, of_spreads.clip(min=0)  # Rounding can dip under 0.


def edge_distances(points: F64, colours: F64, size: float) -> tuple[Indices, Indices, F64]:
    """The voxel graph, and three rows of evidence: mean colour, spread of colour, and shape."""
    voxel, edges = voxel_graph(points, size)
    mean, spread = bhattacharyya(*gaussians(colours, voxel, floor=8), edges)
    # Neighbours' mean positions always differ, so only the spread of positions is evidence.
    _, shape = bhattacharyya(*gaussians(points, voxel, floor=size / 20), edges)
    return voxel, edges, np.array([mean, spread, shape])


def segment_cloud(
    points: F64, colours: F64, size: float = 0.1, k: float = 4, min_size: int = MIN_VOXELS
) -> Indices:
    """A label for each of (N, 3) points, whose colours are (N, 3) on 0..255."""
    voxel, edges, evidence = edge_distances(points, colours, size)
    result = seg.segment_graph(voxel.max() + 1, edges, evidence.sum(axis=0), k, min_size)
    return result.labels[voxel]


def made_up_room(seed: int = 0) -> tuple[F64, F64, Indices]:
    """Points in metres, their colours, and which of `SURFACES` each lies on.

    Floor and wall have the same paint, and the speckled rug has it too on average.
    """
    random = np.random.default_rng(seed)
    floor = random.uniform((0, 0, 0.03), (2, 1.6, 0.03), (12_000, 3))
    wall = random.uniform((0, 1.57, 0.03), (2, 1.57, 1), (7_500, 3))
    directions = random.normal(size=(3_500, 3))
    ball = (1.55, 0.7, 0.31) + 0.28 * directions / np.linalg.norm(directions, axis=1)[:, None]
    points = np.vstack([floor, wall, ball])
    surface = np.repeat([0, 1, 3], [len(floor), len(wall), len(ball)])
    surface[(np.abs(points - (0.62, 0.68, 0)) < (0.42, 0.42, 0.1)).all(axis=1)] = 2
    paint = np.array([(170, 150, 120)] * 3 + [(200, 60, 50)])[surface]
    speckle = np.array([6, 6, 40, 6])[surface, None] * random.normal(size=paint.shape)
    return points + random.normal(0, 0.003, points.shape), (paint + speckle).clip(0, 255), surface


if __name__ == "__main__":
    points, colours, surface = made_up_room()
    labels = segment_cloud(points, colours)
    print(f"{len(points):,} points in {labels.max() + 1} segments")
    print(f"covering of the true surfaces: {seg.metrics.covering(labels, surface):.2f}")
