"""One image, from its file to the contents of its outputs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from segmentation import InputError

from ..export.views import ExportInput
from ..export.writers import WRITERS
from ..images.decode import ImageFile
from ..run_method import Call, run_method
from .plan import Task

_FAR_PAST_BUDGET = 20

Outputs = dict[Path, bytes | InputError]
"""Each file's content, or why its format cannot hold the result."""


@dataclass(frozen=True)
class BatchJob:
    call: Call
    deadline: float | None
    file_pixels: int
    """The most pixels that a file may declare."""

    def open(self, task: Task) -> ImageFile:
        return ImageFile(task.source.read_bytes(), self.file_pixels)

    def memory(self, file: ImageFile) -> int:
        return max(file.memory, self.call.memory(file.size[0] * file.size[1]))

    def segment(self, task: Task, file: ImageFile, tell: Callable[[str], None]) -> Outputs:
        """`tell` hears at once of whatever the user should know that is not a failure."""
        method, image = self.call.method, file.decode(self.call.max_pixels)
        size = f"{image.width:,} × {image.height:,}"
        if (image.width, image.height) != (image.input_width, image.input_height):
            tell(f"Shrunk from {image.input_width:,} × {image.input_height:,} to {size}.")
        if image.width * image.height > _FAR_PAST_BUDGET * method.pixel_budget:
            tell(
                f"At {size}, {method.name} may take long. "
                f"The site uses --max-pixels {method.pixel_budget}."
            )
        image, call, result = run_method(self.call, image, self.deadline)
        if cut_short := result.stopped == "deadline":
            tell("Stopped at the deadline, with the best result so far.")
        source = ExportInput(image, result.labels, result.count, None if cut_short else call)
        return {path: _written(form, source) for form, path in task.outputs.items()}


def _written(form: str, source: ExportInput) -> bytes | InputError:
    try:
        return WRITERS[form].write(source)
    except InputError as error:
        return error
