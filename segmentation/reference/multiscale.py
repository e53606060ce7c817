"""The multi-scale hierarchy, with every cost worked out afresh from the pixels."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import F32, Mask


def soft_bins(share: F32, bins: int) -> F32:
    """Each value in 0..1, shared between its two nearest bins: (H, W, bins)."""
    return np.maximum(1 - abs(share[..., None] * (bins - 1) - np.arange(bins)), 0)


def votes(lab: F32, texture: F32) -> tuple[F32, F32]:
    """What each pixel adds to the colour histogram, and to the texture histogram."""
    a, b = (soft_bins((1 + c / (abs(c) + 10)) / 2, 8) for c in (p - p.mean() for p in lab[1:]))
    colour = np.einsum("yxi,yxj,yxk->yxijk", soft_bins(lab[0] / 100, 6), a, b)
    return colour.reshape(*texture.shape, -1), soft_bins(texture / (texture + 3), 8)


def squared_hellinger(vote: F32, r: Mask, s: Mask) -> float:
    """The squared Hellinger distance between the two regions' histograms."""
    return 1 - np.sqrt(vote[r].mean(axis=0) * vote[s].mean(axis=0)).sum()


def border(edges: F32, r: Mask, s: Mask) -> F32:
    """The edge strength at each side that a pixel of r shares with a pixel of s."""
    strengths = []
    for e, p, q in (edges, r, s), (edges.T, r.T, s.T):
        strengths.append((e[:-1] + e[1:])[(p[:-1] & q[1:]) | (q[:-1] & p[1:])] / 2)
    return np.concatenate(strengths)


def multiscale(
    leaves: NDArray[np.int32],
    lab: F32,
    texture: F32,
    edges: F32,
    alpha: float,
    beta: float,
    texture_share: float,
    unit: float,
) -> list[tuple[Mask, float]]:
    """Each region that a merge makes, in order, with its level."""
    colours, textures = votes(lab, texture)

    def cost(r: Mask, s: Mask) -> float:
        sides = border(edges, r, s)
        if len(sides) == 0:
            return np.inf
        d = (1 - texture_share) * squared_hellinger(colours, r, s)
        d += texture_share * squared_hellinger(textures, r, s)
        m = r.sum() * s.sum() / (r.sum() + s.sum()) / len(sides) / np.sqrt(leaves.size)
        return d * sides.mean() ** beta * m**alpha / unit

    regions = [leaves == leaf for leaf in np.unique(leaves)]
    made, level = [], 0.0
    while len(regions) > 1:
        r, s = min(combinations(regions, 2), key=lambda pair: cost(*pair))
        level = max(level, cost(r, s))
        regions = [other for other in regions if other is not r and other is not s] + [r | s]
        made.append((r | s, level))
    return made
