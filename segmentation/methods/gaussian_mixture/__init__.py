"""`gaussian_mixture` is the method, `em` its loop, `expectation` the E step."""

from segmentation.methods.gaussian_mixture.em import Mixture, expectation_maximisation
from segmentation.methods.gaussian_mixture.gaussian_mixture import gaussian_mixture

__all__ = ["Mixture", "expectation_maximisation", "gaussian_mixture"]
