"""Normalised cuts with the whole of W written out, and a dense eigensolver."""

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import F64, Mask


def affinities(
    image: NDArray[np.uint8], radius: float = 5, sigma_i: float = 10, sigma_x: float = 4
) -> F64:
    """W. The colour term has a floor, or every highlight would be isolated."""
    from scipy.spatial.distance import cdist

    places = np.indices(image.shape[:2]).reshape(2, -1).T
    colours = image.reshape(len(places), -1)
    distance = cdist(places, places)
    alike = np.maximum(np.exp(-((cdist(colours, colours) / sigma_i) ** 2)), 1e-4)
    near = np.exp(-((distance / sigma_x) ** 2))
    return alike * near * ((distance > 0) & (distance <= radius))


def ncut(w: F64, a: Mask) -> float:
    cut = w[a][:, ~a].sum()
    return cut / w[a].sum() + cut / w[~a].sum() if cut > 0 else 0.0


def eigenvectors(w: F64, count: int) -> tuple[F64, F64]:
    """(D − W) y = λ D y: the `count` smallest λ after the first, and their y."""
    from scipy.linalg import eigh

    d = np.diag(w.sum(axis=1))
    return eigh(d - w, d, subset_by_index=(1, count))


def cut_in_two(w: F64) -> Mask:
    """Side A, at the threshold on the second eigenvector that gives the least Ncut."""
    y = eigenvectors(w, 1)[1][:, 0]
    return min((y <= threshold for threshold in np.sort(y)[:-1]), key=lambda a: ncut(w, a))


def normalized_cuts(w: F64, regions: int) -> list[NDArray[np.int64]]:
    """Groups of vertices, got by always cutting the group that is cheapest to cut."""
    groups = [np.arange(len(w))]
    while len(groups) < regions:
        inner = {i: w[group][:, group] for i, group in enumerate(groups) if len(group) > 1}
        sides = {i: cut_in_two(inner[i]) for i in inner}
        cheapest = min(inner, key=lambda i: ncut(inner[i], sides[i]))
        group, a = groups.pop(cheapest), sides[cheapest]
        groups += [group[a], group[~a]]
    return groups
