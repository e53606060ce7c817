"""Felzenszwalb and Huttenlocher's graph-based segmentation."""

from segmentation.methods.felzenszwalb.felzenszwalb import felzenszwalb
from segmentation.methods.felzenszwalb.graph import segment_graph

__all__ = ["felzenszwalb", "segment_graph"]
