"""The public name of Lloyd's algorithm on any points: see docs/methods/kmeans.md."""

from segmentation.clustering.lloyd import lloyd

__all__ = ["lloyd"]
