"""A Gaussian mixture for the object's colours, and one for the background's."""

from typing import NamedTuple

import numpy as np

from segmentation.core.arrays import F32, F64, Mask
from segmentation.core.image import Pixels
from segmentation.methods.gaussian_mixture.em import (
    Mixture,
    expectation_maximisation,
    kmeans_start,
    log_density,
)
from segmentation.methods.grabcut.graph import colours_at
from segmentation.spec.clock import Stopwatch

_MOST_SAMPLES = 2048
_EM_STEPS = 2
_VARIANCE_FLOOR = 1.0


class ColourModels(NamedTuple):
    object: Mixture
    background: Mixture

    def log_odds(self, colours: F32) -> F64:
        """The unary cost of calling each colour background, less that of calling it object."""
        return log_density(colours, self.object) - log_density(colours, self.background)


def fit_models(
    pixels: Pixels, labels: Mask, components: int, last: ColourModels | None
) -> ColourModels:
    """A few steps of EM for each side, from the `last` models or else from k-means."""
    mixtures = []
    for side, start in zip((labels, ~labels), last or (None, None), strict=True):
        places = np.flatnonzero(side)
        count = min(len(places), _MOST_SAMPLES)
        colours = colours_at(pixels, places[np.arange(count) * len(places) // count])
        start = start or kmeans_start(colours, np.ones(count), components, 0, Stopwatch())
        fit = expectation_maximisation(colours, start, _EM_STEPS, floor=_VARIANCE_FLOOR)
        mixtures.append(fit.path[-1])
    return ColourModels(*mixtures)
