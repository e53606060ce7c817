"""Finding `static/`, `templates/` and `docs/`."""

from pathlib import Path
from typing import Literal


def resource_folder(name: Literal["static", "templates", "docs"]) -> Path:
    """A wheel carries the folder inside this package; a checkout has it alongside."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
