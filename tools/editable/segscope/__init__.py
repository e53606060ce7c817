"""`server/` under its installed name, for `pip install -e .`, which cannot rename a folder."""

from pathlib import Path

__path__ = [str(Path(__file__).parents[3] / "server")]
