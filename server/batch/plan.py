"""Which files to read and which to write, settled before any work starts."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from segmentation import InputError

from ..export.writers import WRITERS

_PICTURE_SUFFIXES = {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".webp", ".avif", ".bmp"}
_PICTURE_SUFFIXES |= {".heic", ".heif", ".hif", ".tif", ".tiff", ".gif"}
_ENDINGS = tuple(writer.ending for writer in WRITERS.values())
# Reversed, so that the first format with a suffix is the one that the suffix stands for.
_FORMAT_OF = {Path(writer.ending).suffix: form for form, writer in reversed(WRITERS.items())}


@dataclass(frozen=True)
class Task:
    source: Path
    outputs: dict[str, Path]
    """By format."""


@dataclass
class Plan:
    tasks: list[Task] = field(default_factory=list)
    problems: list[tuple[Path, str]] = field(default_factory=list)
    passed_over: int = 0
    """Files in folders that are not named like pictures."""


def make_plan(inputs: Sequence[Path], output: Path, formats: Sequence[str], force: bool) -> Plan:
    """Raises `InputError` if `output` cannot hold what is asked for."""
    plan = Plan()
    sources: dict[Path, tuple[Path, Path]] = {}  # Keyed by the real file, so none is done twice.
    for given in inputs:
        for source, place in _pictures(given, output, plan):
            sources.setdefault(source.resolve(), (source, place))

    if _names_a_file(output):
        form = _only_format(inputs, output, formats)
        wanted = [Task(source, {form: output}) for source, _ in sources.values()]
    else:
        wanted = [
            Task(
                source,
                {form: output / f"{stem}{WRITERS[form].ending}" for form in formats or ["mean"]},
            )
            for source, stem in _distinct_stems(dict(sources.values())).items()
        ]

    identities = {_identity(source) for source in sources}
    for task in wanted:
        for form, path in list(task.outputs.items()):
            if path.exists() and _identity(path) in identities:
                plan.problems.append((path, "This is an input, so it is never overwritten."))
            elif os.path.lexists(path) and not force:
                plan.problems.append((path, "This exists already. Pass --force to overwrite it."))
            else:
                continue
            del task.outputs[form]
    plan.tasks = [task for task in wanted if task.outputs]
    return plan


def _pictures(given: Path, output: Path, plan: Plan) -> Iterator[tuple[Path, Path]]:
    """Each picture, and its place relative to the folder that it was found in."""

    def note(error: OSError) -> None:
        plan.problems.append((Path(error.filename), f"{error.strerror}."))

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
            if path.name.startswith(".") or (holds_results and path.name.endswith(_ENDINGS)):
                continue
            if path.suffix.lower() not in _PICTURE_SUFFIXES:
                plan.passed_over += 1
            elif exists(path):
                empty = False
                yield path, path.relative_to(given)
    if empty:
        plan.problems.append((given, "This folder holds no pictures."))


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


def _distinct_stems(places: dict[Path, Path]) -> dict[Path, Path]:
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


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino
