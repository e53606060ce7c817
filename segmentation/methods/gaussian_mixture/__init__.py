"""Gaussian mixtures: `image` is the method, `em` its loop, and `expectation` the E step."""

from segmentation.methods.gaussian_mixture.em import Mixture, expectation_maximisation
from segmentation.methods.gaussian_mixture.gaussian_mixture import gaussian_mixture

__all__ = ["Mixture", "expectation_maximisation", "gaussian_mixture"]
