"""Hierarchical clustering: `hierarchical` is the method, and the other modules are its steps."""

from segmentation.clustering.tree import cut
from segmentation.methods.hierarchical.agglomerative import agglomerate
from segmentation.methods.hierarchical.divisive import divide
from segmentation.methods.hierarchical.hierarchical import hierarchical

__all__ = ["agglomerate", "cut", "divide", "hierarchical"]
