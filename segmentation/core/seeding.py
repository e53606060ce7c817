"""The public name of k-means seeding on any points: see docs/methods/kmeans.md."""

from segmentation.clustering.seeding import choose_start

__all__ = ["choose_start"]
