"""Recording the two passes for figures, by running them a few edges at a time.

A trace has, for step 0 (nothing done) up to the last:

- `steps`: arrays `weight` (of the last edge of the main pass), `edges_taken` (by the main pass) and
  `count` (of components). Steps after `main_steps` belong to the second pass.
- `joined_to`, `joined_at`: for each vertex, the root that it was attached to and the step at which
  that happened, or itself and `NEVER`. Its component at step s is found by following `joined_to`
  while `joined_at` ≤ s.
- `edges`, for graphs of at most `EDGE_BY_EDGE` edges, where a step is one edge: entry s - 1 is step
  s, with `u`, `v`, `weight`, the `limit_u`, `limit_v`, `size_u` and `size_v` that it met, and an
  `outcome`: "joined", "refused" or "inside", and in the second pass "absorbed" or "kept". Limits
  play no part in the second pass, which lists only edges that were refused.
"""

from typing import Any

import numpy as np

from segmentation.core.union_find import roots
from segmentation.methods.felzenszwalb.merging import (
    Edges,
    main_pass,
    second_pass,
    singleton_forest,
)

EDGE_BY_EDGE = 1000
NEVER = 65535
_MAIN_STEPS, _SECOND_STEPS = 90, 10


def record_merges(vertex_count: int, edges: Edges, k: float, min_size: int) -> dict[str, Any]:
    """The trace of both passes over sorted edges."""
    ends, weights = edges
    one_by_one = len(ends) <= EDGE_BY_EDGE
    forest = singleton_forest(vertex_count, k)
    joined_to = np.arange(vertex_count, dtype=np.int32)
    joined_at = np.full(vertex_count, NEVER, np.uint16)
    remaining = joined_to.copy()
    steps = [(0.0, 0, vertex_count)]
    records: list[dict[str, Any]] = []

    def record_edge(edge: int) -> None:
        u, v = ends[edge].tolist()
        a, b = roots(forest.parent, ends[edge])
        sizes = {"size_u": int(forest.size[a]), "size_v": int(forest.size[b])}
        limits = {"limit_u": float(forest.limit[a]), "limit_v": float(forest.limit[b])}
        outcome = "inside" if a == b else None
        records.append({"u": u, "v": v, "weight": float(weights[edge]), "outcome": outcome})
        records[-1] |= sizes | limits

    def end_step(taken: int, if_joined: str, if_not: str) -> None:
        nonlocal remaining
        root = roots(forest.parent, remaining.astype(np.uint32))
        merged = root != remaining
        joined_to[remaining[merged]], joined_at[remaining[merged]] = root[merged], len(steps)
        remaining = remaining[~merged]
        steps.append((weights[taken - 1], taken, len(remaining)))
        if one_by_one:
            records[-1]["outcome"] = records[-1]["outcome"] or (
                if_joined if merged.any() else if_not
            )

    refused = []
    for start, stop in _cuts(len(ends), len(ends) if one_by_one else _MAIN_STEPS, one_by_one):
        if one_by_one:
            record_edge(start)
        refused.append(main_pass(*forest, ends[start:stop], weights[start:stop], k, min_size))
        end_step(stop, "joined", "refused")
    main_steps = len(steps) - 1

    again = np.concatenate([ends[:0], *refused])
    edge_of = [edge for edge, kept in enumerate(refused) if len(kept)]
    for start, stop in _cuts(len(again), len(again) if one_by_one else _SECOND_STEPS, True):
        if one_by_one:
            record_edge(edge_of[start])
        second_pass(forest.parent, forest.size, again[start:stop], min_size)
        end_step(len(ends), "absorbed", "kept")

    weight, edges_taken, count = zip(*steps, strict=True)
    summary = {
        "weight": np.array(weight),
        "edges_taken": np.array(edges_taken, np.int32),
        "count": np.array(count, np.int32),
    }
    forest_steps = {"joined_to": joined_to, "joined_at": joined_at, "main_steps": main_steps}
    return {"steps": summary} | forest_steps | ({"edges": records} if one_by_one else {})


def _cuts(length: int, pieces: int, even: bool) -> list[tuple[int, int]]:
    """Uneven cuts crowd towards the end, where the few merges that are left are the large ones."""
    share = np.linspace(0, 1, pieces + 1)
    cuts = np.unique(np.rint(length * (share if even else 1 - (1 - share) ** 1.5)).astype(int))
    return list(zip(cuts[:-1].tolist(), cuts[1:].tolist(), strict=True))
