"""Which files in an output folder are the command's own results, and what each was made from.

A name cannot tell: `wine-labels.png` may be a photo. So each folder keeps a hidden list of its
results' digests, and a file that is not on it, or has been edited since, is the user's.
"""

import contextlib
import hashlib
import json
from pathlib import Path

LEDGER = ".segscope-results"


class Ledger:
    def __init__(self) -> None:
        self._folders: dict[Path, dict[tuple[str, str], set[str]]] = {}

    def jobs_that_made(self, path: Path) -> set[str]:
        """The digests of the jobs that gave exactly this file. There are none for a user's file."""
        entries = self._entries(path.parent)
        if not entries or path.is_symlink() or not path.is_file():
            return set()
        try:
            return entries.get((path.name, digest(path.read_bytes())), set())
        except OSError:
            return set()

    def record(self, path: Path, content: bytes, job: str) -> None:
        """Call this before the file takes its name, so that no interrupt leaves one unlisted."""
        with (path.parent / LEDGER).open("a", encoding="ascii") as file:
            # The line break leads, in case a full disk cut the last line short.
            file.write("\n" + json.dumps([path.name, digest(content), job]))

    def _entries(self, folder: Path) -> dict[tuple[str, str], set[str]]:
        if folder not in self._folders:
            entries: dict[tuple[str, str], set[str]] = {}
            with contextlib.suppress(OSError):
                for line in (folder / LEDGER).read_bytes().splitlines():
                    with contextlib.suppress(ValueError, TypeError):
                        name, content, job = json.loads(line)
                        entries.setdefault((name, content), set()).add(job)
            self._folders[folder] = entries
        return self._folders[folder]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]
