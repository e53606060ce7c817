"""One table for a whole batch, made from each image's own, so that a resumed run's is whole too."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

COMBINED_TABLE = "regions.csv"


class PageTable(NamedTuple):
    source: Path
    page: int
    """Counted from 1."""
    table: Path


def combined_table(tables: Iterable[PageTable], has_background: bool) -> bytes:
    """Each row gains its file, its page, and how many labels that page has besides a background."""
    file = io.BytesIO()
    for source, page, table in sorted(tables):
        header, *rows = table.read_bytes().splitlines(keepends=True)
        count = len(rows) - (has_background and rows[0].startswith(b"0,"))
        if not file.tell():
            file.write(b"file,page,count," + header)
        opening = _cells(_as_text(source), page, count) + b","
        file.writelines(opening + row for row in rows)
    return file.getvalue()


def _as_text(path: Path) -> str:
    """A spreadsheet would take some names for formulas. With `./` they name the same files."""
    name = path.as_posix()
    return f"./{name}" if name.startswith(("=", "+", "-", "@", "\t", "\r")) else name


def _cells(*values: object) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(values)
    return line.getvalue().removesuffix("\r\n").encode(errors="backslashreplace")
