"""Thresholding, by hand or by Otsu's method."""

from segmentation.methods.otsu.levels import Levels
from segmentation.methods.otsu.otsu import CLASSES, otsu
from segmentation.methods.otsu.thresholds import best_thresholds, variance_curves

__all__ = ["CLASSES", "Levels", "best_thresholds", "otsu", "variance_curves"]
