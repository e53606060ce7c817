"""Which inputs are videos, and which files to write for them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from segmentation import InputError

from ...export.views import VIEWS
from ..destination import Destination
from ..plan import distinct_stems

CODECS = {
    ".mp4": ("mp4", "libx264", "aac"),
    ".mov": ("mov", "libx264", "aac"),
    ".mkv": ("matroska", "libx264", "aac"),
    ".webm": ("webm", "libvpx-vp9", "libopus"),
}
"""By an output's suffix: its container, and the encoders of its video and its sound."""

_VIDEO_SUFFIXES = {*CODECS, ".m4v", ".3gp", ".avi", ".ogv", ".mpg", ".mpeg", ".mts", ".wmv", ".flv"}
_ENDINGS = {view: f"-{view}.mp4" for view in VIEWS}
_ENDINGS |= {"csv": "-tracks.csv", "npy": "-ids.npy", "png16": "-ids.zip"}
_FORMAT_OF = dict.fromkeys(CODECS, "mean") | {".csv": "csv", ".npy": "npy", ".zip": "png16"}


class VideoPlan(NamedTuple):
    outputs: dict[Path, dict[str, Path]]
    """For each video, its files by format."""
    destination: Destination


def is_video(path: Path) -> bool:
    return path.suffix.lower() in _VIDEO_SUFFIXES and not path.is_dir()


def plan_videos(
    inputs: Sequence[Path], output: Path, formats: Sequence[str], force: bool
) -> VideoPlan:
    """Raises `InputError` if `output` cannot hold what is asked for."""
    if others := [path for path in inputs if not is_video(path)]:
        raise InputError(f"{others[0]} is not named like a video. Give it a command of its own")
    if unknown := [form for form in formats if form not in _ENDINGS]:
        raise InputError(f"A video has no --format {unknown[0]}. Use {', '.join(_ENDINGS)}")
    sources = list({path.resolve(): path for path in inputs}.values())
    if output.is_dir() or not (output.suffix[1:2].isalpha() or output.exists()):
        stems = distinct_stems({source: Path(source.name) for source in sources})
        outputs = {
            source: {form: output / f"{stem}{_ENDINGS[form]}" for form in formats or ["mean"]}
            for source, stem in stems.items()
        }
    else:
        outputs = {sources[0]: {_only_format(sources, output, formats): output}}
    return VideoPlan(outputs, Destination(filter(Path.exists, sources), force, None))


def _only_format(sources: Sequence[Path], output: Path, formats: Sequence[str]) -> str:
    if (suffix := output.suffix.lower()) not in _FORMAT_OF:
        raise InputError(f"{output} must be a folder, or a file ending in {', '.join(_FORMAT_OF)}")
    if len(sources) > 1 or len(set(formats)) > 1:
        raise InputError(f"{output} is one file. For several videos or formats, name a folder")
    form = formats[0] if formats else _FORMAT_OF[suffix]
    if _FORMAT_OF[suffix] != _FORMAT_OF[usual := Path(_ENDINGS[form]).suffix]:
        raise InputError(f"--format {form} writes a {usual} file, which {output} is not")
    return form
