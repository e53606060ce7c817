"""What a chapter's module needs in order to write a figure's function."""

from .kinds import Attempt, BrushPaths, Numbers, Spot, Spots, strokes_of
from .registry import Photo, Reply, figure, run_figure, trace_of

__all__ = [
    "Attempt",
    "BrushPaths",
    "Numbers",
    "Photo",
    "Reply",
    "Spot",
    "Spots",
    "figure",
    "run_figure",
    "strokes_of",
    "trace_of",
]
