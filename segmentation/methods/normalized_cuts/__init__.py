"""Shi and Malik's normalised cuts."""

from segmentation.methods.normalized_cuts.normalized_cuts import normalized_cuts
from segmentation.methods.normalized_cuts.toy import cut_graph, cut_values, pixel_affinities

__all__ = ["cut_graph", "cut_values", "normalized_cuts", "pixel_affinities"]
