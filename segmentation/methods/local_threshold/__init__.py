"""Thresholds that follow the light: each pixel's comes from the window around it."""

from segmentation.methods.local_threshold.local_threshold import local_threshold

__all__ = ["local_threshold"]
