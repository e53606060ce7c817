"""Each kind of file that a video can become, written a frame at a time."""

import zipfile
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.lib import format as npy

from segmentation import InputError
from segmentation.core.image import Labels

from ...export.views import VIEWS, ExportInput
from ...export.writers import csv_rows
from ...images.label_maps import as_png16
from ...images.video import Clip, Frame, Sound
from ...run_method import Run
from .encoder import Encoder


class Output:
    def __init__(self, file: BinaryIO, clip: Clip) -> None:
        self._file, self._clip = file, clip

    def add_frame(self, number: int, frame: Frame, run: Run) -> None:
        raise NotImplementedError

    def add_sound(self, sound: Sound) -> None:
        """Only a video keeps it."""

    def finish(self) -> None:
        """After the last frame, if all went well."""

    def close(self) -> None:
        """In any case, before the file itself is closed."""


def open_output(form: str, path: Path, file: BinaryIO, clip: Clip) -> Output:
    if form in VIEWS:
        return _Video(file, clip, form, path.suffix)
    return {"csv": _Tracks, "npy": _IdArray, "png16": _IdImages}[form](file, clip)


class _Video(Output):
    def __init__(self, file: BinaryIO, clip: Clip, view: str, suffix: str) -> None:
        self._paint, self._encoder = VIEWS[view], Encoder(file, suffix, clip)

    def add_frame(self, number: int, frame: Frame, run: Run) -> None:
        result, ids = run.result, np.array(run.result.details["ids"])
        source = ExportInput(run.image, result.labels, result.count, ids=ids)
        self._encoder.add_frame(self._paint(source), frame)

    def add_sound(self, sound: Sound) -> None:
        self._encoder.add_sound(sound)

    def finish(self) -> None:
        self._encoder.flush()

    def close(self) -> None:
        self._encoder.close()


class _Tracks(Output):
    """The table of regions, with each row's frame, time and id in place of its label."""

    def add_frame(self, number: int, frame: Frame, run: Run) -> None:
        table = run.result.regions(run.image.pixels)
        rest = [name for name in table.dtype.names or () if name not in ("id", "label")]
        if number == 0:
            self._file.write(f"frame,seconds,id,{','.join(rest)}\n".encode())
        opening = f"{number},{float(frame.start * self._clip.time_base):.3f},"
        self._file.writelines(csv_rows(table[np.argsort(table["id"])][["id", *rest]], opening))


class _IdArray(Output):
    """(frames, H, W). NumPy pads its header, so that the count of frames can grow in place."""

    def add_frame(self, number: int, frame: Frame, run: Run) -> None:
        ids = _id_map(run)
        header = {"descr": ids.dtype.str, "fortran_order": False, "shape": (number + 1, *ids.shape)}
        self._file.seek(0)
        npy.write_array_header_1_0(self._file, header)
        self._file.seek(number * ids.nbytes, 1)
        self._file.write(ids.data)


class _IdImages(Output):
    def __init__(self, file: BinaryIO, clip: Clip) -> None:
        self._archive = zipfile.ZipFile(file, "w")

    def add_frame(self, number: int, frame: Frame, run: Run) -> None:
        self._archive.writestr(f"{number:06}.png", as_png16(_id_map(run), _id_count(run)))

    def close(self) -> None:
        self._archive.close()


def _id_count(run: Run) -> int:
    return max(run.result.details["ids"]) + 1


def _id_map(run: Run) -> Labels:
    if _id_count(run) > 2**31:
        raise InputError("There are more ids than 32 bits can hold. Ask for larger regions.")
    return np.array(run.result.details["ids"], np.int32).take(run.result.labels)
