"""What may be written where, and writing it whole or not at all."""

import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from segmentation import InputError

from .ledger import Ledger


class Destination:
    def __init__(self, inputs: Iterable[Path], force: bool, ledger: Ledger | None) -> None:
        """There is no `ledger` for videos, or if the user has named the one file to write."""
        self._inputs = {_identity(path) for path in inputs}
        self._force, self._ledger = force, ledger

    def needs(self, path: Path, job: str, renews: bool = False) -> bool:
        """False if this job has written it already. Raises `InputError` if it must stay.

        A result that `renews` replaces an earlier one without `--force`.
        """
        if not os.path.lexists(path):
            return True
        if path.exists() and _identity(path) in self._inputs:
            raise InputError("This is an input, so it is never overwritten.")
        if self._ledger is None:
            problem = "This exists already."
        elif not (jobs := self._ledger.jobs_that_made(path)):
            raise InputError(
                "This exists, and is not a result as segscope wrote it, so it is never "
                "overwritten. Move it, or choose another folder."
            )
        elif job in jobs and not self._force:
            return False
        else:
            problem = "This exists already, from other settings or another image."
        if not (self._force or renews):
            raise InputError(f"{problem} Pass --force to overwrite it.")
        return True

    def save(self, path: Path, content: bytes, job: str, renews: bool = False) -> None:
        with _hidden_beside(path) as unfinished:
            unfinished.write_bytes(content)
            if self.needs(path, job, renews):  # Something else may have made it meanwhile.
                if self._ledger:
                    self._ledger.record(path, content, job)
                unfinished.replace(path)

    @contextmanager
    def writing(self, path: Path) -> Iterator[BinaryIO]:
        """For content too large to hold: a file that becomes `path` if the block ends well."""
        with _hidden_beside(path) as unfinished:
            with unfinished.open("wb") as file:
                yield file
            if self.needs(path, ""):
                unfinished.replace(path)


@contextmanager
def _hidden_beside(path: Path) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".segscope-{uuid.uuid4().hex}")
    try:
        yield unfinished
    finally:
        unfinished.unlink(missing_ok=True)


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino
