"""A chapter's body: its source goes through Jinja, and what comes out through Markdown."""

import functools
import importlib
import inspect
import json
import re
from dataclasses import dataclass
from typing import Any

import jinja2
from markupsafe import Markup

from ..resources import resource_folder
from . import layout
from .chapter import Chapter
from .prose import highlighted, verbatim
from .templating import environment
from .terms import term_attributes

_MACROS = '{% from "macros/chapter.html" import embed, exercise, figure, note with context %}'
_SECTION = re.compile(r'<h2 id="([^"]+)"><a class="section-link"[^>]*>(.*?)</a></h2>')
_VOCABULARY = {
    "panel": layout.Panel,
    "readout": layout.Readout,
    "steps": layout.Steps,
    "button": layout.Button,
    "slider": layout.slider,
    "choice": layout.choice,
    "toggle": layout.toggle,
    "numbers": layout.numbers,
    "lay_out": layout.lay_out,
    "verbatim": verbatim,
}


@dataclass(frozen=True)
class Body:
    markdown: str
    html: Markup

    @property
    def sections(self) -> list[tuple[str, Markup]]:
        """Each main heading's id and text."""
        return [(anchor, Markup(text)) for anchor, text in _SECTION.findall(self.html)]


def render_body(chapter: Chapter, **page: Any) -> Body:
    """`page` is what any template may use, such as `root` and `settings`."""
    recording = chapter.recording()

    def reference(
        *names: str, module: str | None = chapter.method, package: str = "reference"
    ) -> Markup:
        printed = importlib.import_module(f"segmentation.{package}.{module}")
        code = "\n\n".join(_source(getattr(printed, name)) for name in names)
        return verbatim(_printed(code))

    markdown = _template(chapter).render(
        **page,
        **_VOCABULARY,
        chapter=chapter,
        facts=recording["facts"],
        recorded=recording["figures"],
        reference=reference,
        measured=measured,
        term_attributes=functools.partial(term_attributes, chapter.terms),
    )
    return Body(markdown, chapter.prose.blocks(markdown))


def measured(name: str) -> Any:
    """What a benchmark wrote to static/measured/."""
    path = resource_folder("static") / "measured" / f"{name}.json"
    return json.loads(path.read_text(encoding="utf-8"))


_source = functools.cache(inspect.getsource)


@functools.cache
def _printed(code: str) -> Markup:
    return Markup('<div class="reference">{}</div>').format(highlighted(code, "python"))


@functools.lru_cache(maxsize=64)
def _template(chapter: Chapter) -> jinja2.Template:
    # Without the space, trim_blocks would swallow the first line and shift every line number.
    return environment.from_string(f"{_MACROS} {chapter.source}")
