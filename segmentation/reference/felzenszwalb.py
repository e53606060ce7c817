"""Felzenszwalb and Huttenlocher's method, one edge at a time."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import F32
from segmentation.reference.blur import gaussian_blur

Edge = tuple[float, int, int]
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))  # right, down, down-right, down-left


def merge(vertex_count: int, edges: Iterable[Edge], k: float) -> list[set[int]]:
    """Each vertex's component after the main pass over edges (w, u, v)."""
    component = [{vertex} for vertex in range(vertex_count)]
    limit = [k] * vertex_count  # Int(C) + k/|C|, and Int is 0 for one vertex
    for w, u, v in sorted(edges, key=lambda edge: edge[0]):
        if component[u] is not component[v] and w <= min(limit[u], limit[v]):
            joined = component[u] | component[v]
            for vertex in joined:
                component[vertex] = joined
                limit[vertex] = w + k / len(joined)
    return component


def absorb_small(component: list[set[int]], edges: Iterable[Edge], min_size: int) -> None:
    """The second pass: join across any edge that touches a component under `min_size`."""
    for _, u, v in sorted(edges, key=lambda edge: edge[0]):
        small = min(len(component[u]), len(component[v])) < min_size
        if component[u] is not component[v] and small:
            joined = component[u] | component[v]
            for vertex in joined:
                component[vertex] = joined


def segment_graph(vertex_count: int, edges: list[Edge], k: float, min_size: int = 0) -> list[int]:
    component = merge(vertex_count, edges, k)
    absorb_small(component, edges, min_size)
    labels: dict[int, int] = {}
    return [labels.setdefault(id(members), len(labels)) for members in component]


def pixel_edges(image: F32) -> list[Edge]:
    """The edges of an (H, W, C) image in raster order, weighted by colour distance."""
    height, width, _ = image.shape
    edges = []
    for y, x in np.ndindex(height, width):
        for down, across in DIRECTIONS:
            if y + down < height and 0 <= x + across < width:
                difference = image[y, x] - image[y + down, x + across]
                w = np.sqrt(sum(difference**2)) if len(difference) > 1 else abs(difference[0])
                edges.append((float(w), y * width + x, (y + down) * width + x + across))
    return edges


def felzenszwalb(
    image: NDArray[np.uint8], sigma: float = 0.8, k: float = 300, min_size: int = 50
) -> NDArray[np.int32]:
    height, width = image.shape[:2]
    blurred = gaussian_blur(np.atleast_3d(image).astype(np.float32), sigma)
    labels = segment_graph(height * width, pixel_edges(blurred), k, min_size)
    return np.array(labels, np.int32).reshape(height, width)
