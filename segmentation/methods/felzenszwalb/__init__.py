"""Felzenszwalb and Huttenlocher's graph-based segmentation.

Start with `felzenszwalb.py` for the steps, `predicate.py` for the rule that merges two components,
and `merging.py` for the two passes that apply it.
"""

from segmentation.methods.felzenszwalb.felzenszwalb import felzenszwalb
from segmentation.methods.felzenszwalb.graph import segment_graph
from segmentation.methods.felzenszwalb.stream import FelzenszwalbStill, FelzenszwalbStream

__all__ = ["FelzenszwalbStill", "FelzenszwalbStream", "felzenszwalb", "segment_graph"]
