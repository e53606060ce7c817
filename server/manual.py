"""The pages of `docs/`, for a reader who has the site and no checkout."""

import functools
from dataclasses import dataclass

from .resources import resource_folder


@dataclass(frozen=True)
class ManualPage:
    title: str
    markdown: str


@functools.cache
def manual_pages() -> dict[str, ManualPage]:
    """By path, such as `methods/otsu.md`, so that their links to each other work as written."""
    folder, pages = resource_folder("docs"), {}
    for path in sorted(folder.rglob("*.md")):
        heading, _, rest = path.read_text(encoding="utf-8").partition("\n")
        pages[path.relative_to(folder).as_posix()] = ManualPage(heading.removeprefix("# "), rest)
    return pages
