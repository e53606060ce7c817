"""What a worker does for a figure."""

from collections.abc import Mapping
from typing import Any

from segmentation import Result
from segmentation.core.labels import run_lengths
from segmentation.spec.clock import Deadline

from ...traces import to_json
from .registry import Photo, every_figure, find_figure


def answer(
    name: str, values: Mapping[str, Any], image: Photo | None, *, deadline: Deadline
) -> bytes:
    computation = find_figure(name)
    assert computation, "the route has already found it"
    return to_json(_with_label_maps(computation.run(values, image, deadline)))


def rehearse(*, deadline: Deadline) -> None:
    """Import every chapter's figures, which would otherwise keep the first readers waiting."""
    every_figure()


def _with_label_maps(value: Any) -> Any:
    """Each `Result` becomes what the browser's `LabelMap` is made from."""
    if isinstance(value, Result):
        values, lengths = run_lengths(value.labels)
        height, width = value.labels.shape
        runs = {"values": values, "lengths": lengths}
        return {"width": width, "height": height, "count": value.count, "labels": runs}
    if isinstance(value, Mapping):
        return {key: _with_label_maps(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [_with_label_maps(entry) for entry in value]
    return value
