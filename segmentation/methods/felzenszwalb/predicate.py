"""Felzenszwalb and Huttenlocher's predicate: whether an edge merges its two components.

An edge of weight w merges Cu and Cv when

    w ≤ min(Int(Cu) + k/|Cu|, Int(Cv) + k/|Cv|)

Int(C), the internal difference, is the heaviest edge of C's minimum spanning tree. Edges are taken
in ascending order, so that is the edge that last merged into C. Each component keeps the whole of
Int(C) + k/|C|, its *limit*.
"""

from segmentation.compiler.jit import inline


@inline
def should_merge(weight: float, limit_u: float, limit_v: float) -> bool:
    return weight <= min(limit_u, limit_v)


@inline
def limit_of(internal_difference: float, k: float, size: int) -> float:
    """Int(C) + k/|C|. For a single vertex, that is k."""
    return internal_difference + k / size
