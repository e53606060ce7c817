"""Counting objects that touch: a threshold, its distance transform, and a watershed of that."""

from segmentation.methods.distance_watershed.distance_watershed import distance_watershed

__all__ = ["distance_watershed"]
