"""GrabCut at full size, with each minimum cut found by shortest augmenting paths."""

from collections import defaultdict, deque
from collections.abc import Hashable

import numpy as np

from segmentation.core.arrays import F64, Mask
from segmentation.reference.gaussian_mixture import e_step, log_normal, m_step
from segmentation.reference.grid import Pixel, neighbours

Arcs = dict[Hashable, dict[Hashable, float]]
Mixture = tuple[F64, F64, F64]


def minimum_cut(residual: Arcs) -> tuple[set[Hashable], float]:
    """The nodes that "source" still reaches once no more can flow to "sink", and that flow."""
    flow = 0.0
    while True:
        came_from: dict[Hashable, Hashable] = {"source": None}
        queue: deque[Hashable] = deque(came_from)
        while queue and "sink" not in came_from:
            p = queue.popleft()
            for q, capacity in residual[p].items():
                if capacity > 0 and q not in came_from:
                    came_from[q] = p
                    queue.append(q)
        if "sink" not in came_from:
            return set(came_from), flow
        path: list[tuple[Hashable, Hashable]] = [(came_from["sink"], "sink")]
        while path[-1][0] != "source":
            path.append((came_from[path[-1][0]], path[-1][0]))
        bottleneck = min(residual[p][q] for p, q in path)
        for p, q in path:
            residual[p][q] -= bottleneck
            residual[q][p] = residual[q].get(p, 0) + bottleneck
        flow += bottleneck


def pairwise_costs(x: F64, gamma: float) -> dict[tuple[Pixel, Pixel], float]:
    """γ exp(−β ‖x_p − x_q‖²) / ‖p − q‖ for the 8-neighbours of an (H, W, C) image, both ways."""
    pixels = [(y, column) for y, column in np.ndindex(x.shape[:2])]
    squares = {
        (p, q): np.sum((x[p] - x[q]) ** 2) for p in pixels for q in neighbours(p, x.shape, 8)
    }
    beta = 1 / (2 * np.mean(list(squares.values()))) if any(squares.values()) else 0
    return {
        (p, q): gamma * np.exp(-beta * square) / np.hypot(p[0] - q[0], p[1] - q[1])
        for (p, q), square in squares.items()
    }


def graph_cut(x: F64, as_object: F64, as_background: F64, gamma: float) -> Mask:
    """The labels of least energy, given each pixel's two unary costs. A cost may be infinite."""
    arcs: Arcs = defaultdict(dict)
    for (p, q), cost in pairwise_costs(x, gamma).items():
        arcs[p][q] = cost
    for pixel in np.ndindex(as_object.shape):
        least = min(as_object[pixel], as_background[pixel])
        arcs["source"][pixel] = float(as_background[pixel] - least)
        arcs[pixel]["sink"] = float(as_object[pixel] - least)
    reached, _ = minimum_cut(arcs)
    return np.reshape([pixel in reached for pixel in np.ndindex(x.shape[:2])], x.shape[:2])


def grabcut(
    x: F64, trimap: F64, labels: Mask, mixtures: list[Mixture], gamma: float, iterations: int
) -> Mask:
    """From a guess, and mixtures for object and background. `trimap` fixes those by 1 and 2."""
    for _ in range(iterations):
        costs = []
        for side, (members, ruled_out) in enumerate([(labels, 2), (~labels, 1)]):
            for _ in range(2):
                responsibilities, _ = e_step(x[members], *mixtures[side])
                mixtures[side] = m_step(x[members], responsibilities, floor=1)
            colours = x.reshape(-1, x.shape[2])
            terms = [
                np.log(pi) + log_normal(colours, mu, sigma)
                for pi, mu, sigma in zip(*mixtures[side], strict=True)
            ]
            cost = -np.logaddexp.reduce(terms).reshape(labels.shape)
            costs.append(np.where(trimap == ruled_out, np.inf, cost))
        labels = graph_cut(x, costs[0], costs[1], gamma)
    return labels
