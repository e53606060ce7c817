"""A style sheet or a module, joined with all that it imports, to be sent as one file.

The files stay plain CSS and native modules, which other pages load one by one. Nothing is kept
between requests, so an edit shows at the next reload.
"""

import os
import re
from pathlib import Path

_CSS_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)
_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:class|const|function\*?) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export) .*", re.MULTILINE)


def joined_sheets(entry: Path) -> str:
    """A `url()` in an imported sheet must be a `data:` one, as it is not rewritten."""
    return _CSS_IMPORT.sub(
        lambda found: joined_sheets(entry.parent / found[1]), entry.read_text(encoding="utf-8")
    )


def joined_modules(entry: Path) -> str:
    """Each module becomes a function that returns its exports, and runs once, after its imports."""
    modules: dict[str, str] = {}

    def include(path: Path) -> str:
        name = Path(os.path.relpath(path, entry.parent)).as_posix()
        if name not in modules:
            modules[name] = as_function(path, name)
        return f'modules["{name}"]'

    def as_function(path: Path, name: str) -> str:
        def bind(found: re.Match[str]) -> str:
            exports = include(path.parent / found[2])
            return f"const {found[1].replace(' as ', ': ')} = {exports};" if found[1] else ""

        source = _IMPORT.sub(bind, path.read_text(encoding="utf-8"))
        exported, source = _EXPORT.findall(source), _EXPORT.sub("", source)
        if other := _OTHER_FORM.search(source):
            raise ValueError(f"{name}: only named imports and exports can be joined: {other[0]}")
        source = source.replace("import.meta.url", f'new URL("{name}", import.meta.url)')
        source = source.replace('import(".', f'import("./{Path(name).parent.as_posix()}/.')
        return f'modules["{name}"] = (() => {{\n{source}return {{{", ".join(exported)}}};\n}})();\n'

    include(entry)
    return "\n".join(["const modules = {};", *modules.values()])
