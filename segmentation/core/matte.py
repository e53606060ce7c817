"""Border matting: a soft edge for a hard mask, and the object's own colours along that edge.

A pixel near the boundary is taken to be a mixture, C = αF + (1 − α)B, where F and B are the mean
colours a little farther inside and outside. The mask's own smoothed outline is the prior on α.
F is then corrected as in Forte and Pitié, "Approximate fast foreground colour estimation", 2021.
"""

import math
from itertools import product

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.threads import parallel_map, spans
from segmentation.core.arrays import F32, Mask

_TILE = 256
_NOISE = 200.0  # Squared colour distances below about this say little, and the prior decides.
_TEXTURE = 2.0  # So do those below this many times the two sides' own variance.
_CLEAR, _MOST_CLEAR = 0.06, 0.3  # An α this near to 0 or 1 is noise, on plain and rough ground.


def cut_out(rgb: NDArray[np.uint8], mask: Mask, block: float = 1) -> NDArray[np.uint8]:
    """(H, W, 4): the object, with straight alpha. What is wholly transparent is black.

    `block` is the side in pixels of one of the mask's own, if it was enlarged from a smaller one.
    """
    radius = math.ceil(1 + 1.5 * block)
    margin = 3 * radius + 3  # All that a pixel's filters reach, so that tiles leave no seam.
    rgba = np.empty((*mask.shape, 4), np.uint8)

    def fill(tile: tuple[tuple[int, int], ...]) -> None:
        (top, bottom), (left, right) = tile
        y, x = max(top - margin, 0), max(left - margin, 0)
        around = np.s_[y : bottom + margin, x : right + margin]
        matted = _matted(rgb[around], mask[around], radius)
        rgba[top:bottom, left:right] = matted[top - y : bottom - y, left - x : right - x]

    parallel_map(fill, list(product(*(spans(side, _TILE) for side in mask.shape))))
    return rgba


def _matted(rgb: NDArray[np.uint8], mask: Mask, radius: int) -> NDArray[np.uint8]:
    from scipy.ndimage import gaussian_filter, uniform_filter  # Slow to import.

    rgba = np.dstack([rgb, np.full(mask.shape, 255, np.uint8)]) * mask[..., None]
    if mask.all() or not mask.any():
        return rgba

    # 1. The band is what lies within `radius` of the other side. Only there is α unknown.
    hard = mask.astype(np.float32)
    inside = uniform_filter(hard, 2 * radius + 1)
    band = np.abs(inside - 0.5) < 0.5 - 0.5 / (2 * radius + 1) ** 2
    planes = np.moveaxis(rgb, 2, 0).astype(np.float32)
    moments = np.stack([np.ones_like(hard), *planes, np.square(planes).sum(axis=0)])

    def local_colour(side: Mask) -> tuple[F32, F32]:
        """Its mean and variance. A part too thin to reach out of the band still has a colour."""
        weights = np.where(band, np.float32(0.002), np.float32(1)) * side
        sums = uniform_filter(moments * weights, (1, 4 * radius + 1, 4 * radius + 1))[:, band]
        means = sums[1:] / sums[0]
        return means[:3], np.maximum(means[3] - np.square(means[:3]).sum(axis=0), 0)

    (front, front_variance), (back, back_variance) = local_colour(mask), local_colour(~mask)

    # 2. α is the colour's place on the line from B to F, drawn towards the prior by least squares.
    colour, line = planes[:, band], front - back
    smooth = gaussian_filter(hard, radius / 2.5)[band]
    prior = np.clip(0.5 + 0.75 * radius * (smooth - 0.5), 0, 1)
    doubt = _NOISE + _TEXTURE * (front_variance + back_variance)
    evidence, contrast = ((colour - back) * line).sum(axis=0), np.square(line).sum(axis=0)
    share = (evidence + doubt * prior) / (contrast + doubt)
    # Texture along the line lightens or darkens a pixel, and must not count as a mixture.
    spreads = np.sqrt(np.array([back_variance, front_variance]) / (contrast + doubt))
    low, high = np.minimum(_CLEAR + 1.5 * spreads, _MOST_CLEAR)
    alpha = (share - low) / (1 - low - high)
    reach = 4 * inside[band]  # It meets the hard mask at both sides of the band.
    alpha = np.clip(alpha, np.maximum(reach - 3.5, 0) * 2, np.minimum(2 * reach, 1))

    # 3. Take the background's share out of the colour, which would otherwise be a fringe.
    share = np.clip(share, 0, 1)
    own = front + share * (colour - share * front - (1 - share) * back)
    own += np.clip(4 * alpha - 3, 0, 1) * np.square(share) * (colour - own)
    found = np.rint([*own.clip(0, 255), 255 * alpha]).astype(np.uint8)
    rgba[band] = (found * (found[3] > 0)).T
    return rgba
