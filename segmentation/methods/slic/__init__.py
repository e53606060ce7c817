"""SLIC superpixels: k-means in colour and position, with each centre searching only near itself."""

from segmentation.methods.slic.slic import slic

__all__ = ["slic"]
