"""A nested hierarchy of regions, from cues at three scales."""

from segmentation.methods.multiscale.multiscale import multiscale

__all__ = ["multiscale"]
