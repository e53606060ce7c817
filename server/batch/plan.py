"""Which files to read and which to write, settled before any work starts."""

import functools
import os
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from segmentation import InputError

from ..export.writers import WRITERS
from .combined_table import COMBINED_TABLE
from .destination import Destination
from .ledger import Ledger

_PICTURE_SUFFIXES = {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".webp", ".avif", ".bmp"}
_PICTURE_SUFFIXES |= {".heic", ".heif", ".hif", ".tif", ".tiff", ".gif"}
_ENDINGS = (COMBINED_TABLE, *(writer.ending for writer in WRITERS.values()))
# Reversed, so that the first format with a suffix is the one that the suffix stands for.
_FORMAT_OF = {Path(writer.ending).suffix: form for form, writer in reversed(WRITERS.items())}


@dataclass(frozen=True)
class Task:
    source: Path
    stem: Path
    """Where its outputs go, less their endings."""


@dataclass
class Found:
    problems: list[tuple[Path, str]] = field(default_factory=list)
    passed_over: int = 0
    """Files in folders that are not named like pictures."""


@dataclass
class Plan:
    tasks: list[Task]
    formats: Sequence[str]
    only_file: Path | None
    """The output, if the user has named a file and not a folder."""
    destination: Destination
    found: Found
    combined_table: Path | None = None

    def outputs(self, task: Task, pages: int) -> Iterator[dict[str, Path]]:
        """For each page, its files by format."""
        if self.only_file and pages > 1:
            raise InputError(f"This holds {pages:,} pages or frames. Name a folder for them.")
        for page in range(1, pages + 1):
            stem = str(task.stem) if pages == 1 else f"{task.stem}-p{page:0{len(str(pages))}}"
            while pages > 1 and _folded(Path(stem)) in self._stems:
                stem += "_"
            yield {
                form: self.only_file or Path(stem + WRITERS[form].ending) for form in self.formats
            }

    @functools.cached_property
    def _stems(self) -> set[str]:
        return {_folded(task.stem) for task in self.tasks}


def make_plan(inputs: Sequence[Path], output: Path, formats: Sequence[str], force: bool) -> Plan:
    """Raises `InputError` if `output` cannot hold what is asked for."""
    found, ledger = Found(), Ledger()
    sources: dict[Path, tuple[Path, Path]] = {}  # Keyed by the real file, so none is done twice.
    for given in inputs:
        for source, place in _pictures(given, output, ledger, found):
            sources.setdefault(source.resolve(), (source, place))
    stems = distinct_stems(dict(sources.values()))
    tasks = [Task(source, output / stem) for source, stem in stems.items()]
    if _names_a_file(output):
        form = _only_format(inputs, output, formats)
        return Plan(tasks, [form], output, Destination(sources, force, None), found)
    destination = Destination(sources, force, ledger)
    return Plan(tasks, formats or ["mean"], None, destination, found, output / COMBINED_TABLE)


def _pictures(
    given: Path, output: Path, ledger: Ledger, found: Found
) -> Iterator[tuple[Path, Path]]:
    """Each picture, and its place relative to the folder that it was found in."""

    def note(error: OSError) -> None:
        found.problems.append((Path(error.filename), f"{error.strerror}."))

    def exists(path: Path) -> bool:
        try:
            return bool(path.stat())
        except OSError as error:
            note(error)
            return False

    if not exists(given):
        return
    if not given.is_dir():
        yield given, Path(given.name)
        return
    empty = True
    for folder, subfolders, names in os.walk(given, onerror=note):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        holds_results = Path(folder).resolve().is_relative_to(output.resolve())
        for path in (Path(folder, name) for name in sorted(names)):
            if path.name.startswith(".") or (holds_results and _is_result(path, ledger)):
                continue
            if path.suffix.lower() not in _PICTURE_SUFFIXES:
                found.passed_over += 1
            elif exists(path):
                empty = False
                yield path, path.relative_to(given)
    if empty:
        found.problems.append((given, "This folder holds no pictures."))


def _is_result(path: Path, ledger: Ledger) -> bool:
    return path.name.endswith(_ENDINGS) and bool(ledger.jobs_that_made(path))


def _names_a_file(output: Path) -> bool:
    suffix = output.suffix.lower()
    if output.is_dir():
        return False
    if suffix not in _FORMAT_OF and (suffix in _PICTURE_SUFFIXES or output.exists()):
        raise InputError(f"{output} must be a folder, or a file ending in {', '.join(_FORMAT_OF)}")
    return suffix in _FORMAT_OF


def _only_format(inputs: Sequence[Path], output: Path, formats: Sequence[str]) -> str:
    if len(inputs) > 1 or inputs[0].is_dir() or len(set(formats)) > 1:
        raise InputError(f"{output} is one file. For several pictures or formats, name a folder")
    form = formats[0] if formats else _FORMAT_OF[output.suffix.lower()]
    suffix = Path(WRITERS[form].ending).suffix
    if suffix != output.suffix.lower():
        raise InputError(f"--format {form} writes a {suffix} file, which {output} is not")
    return form


def distinct_stems(places: dict[Path, Path]) -> dict[Path, Path]:
    """A name for each source's outputs. Namesakes keep their suffixes and the folders that differ,
    and if even that leaves two alike, the later one is numbered."""
    stems = {source: place.with_suffix("") for source, place in places.items()}
    namesakes = defaultdict(list)
    for source, stem in stems.items():
        namesakes[_folded(stem)].append(source)
    for group in (group for group in namesakes.values() if len(group) > 1):
        folders = [source.parent.resolve().parts[1:] for source in group]
        shared = sum(
            1 for _ in takewhile(lambda at: len(set(at)) == 1, zip(*folders, strict=False))
        )
        for source, folder in zip(group, folders, strict=True):
            name = source.stem if folders.count(folder) == 1 else source.name
            stems[source] = stems[source].parent / "-".join([*folder[shared:][:1], name])

    taken = set()
    for source, stem in stems.items():
        number = 1
        while _folded(stems[source]) in taken:
            number += 1
            stems[source] = Path(f"{stem}-{number}")
        taken.add(_folded(stems[source]))
    return stems


def _folded(path: Path) -> str:
    """Many file systems tell neither case nor the spellings of an accent apart."""
    return unicodedata.normalize("NFC", str(path)).casefold()
