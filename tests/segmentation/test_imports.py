"""Which modules may import which, and how."""

import ast
import importlib.util
from pathlib import Path

import pytest

import segmentation
from segmentation.compiler.kernel_cache import files_in_digest

PACKAGE = Path(segmentation.__file__).parent
MODULES = sorted(PACKAGE.rglob("*.py"))


def file_of(name):
    stem = PACKAGE.parent.joinpath(*name.split("."))
    return stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")


def imported_by(file):
    """The package's files that any import statement in `file` names, in whatever style."""
    names = set()
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            if node.level:
                here = ".".join(file.parent.relative_to(PACKAGE.parent).parts)
                module = importlib.util.resolve_name(module, here)
            names |= {module, *(f"{module}.{alias.name}" for alias in node.names)}
    ours = {file_of(name) for name in names if name.partition(".")[0] == PACKAGE.name}
    return ours & set(MODULES)


def missed_by_digest(module):
    digested = files_in_digest(module)
    return {imported for file in digested for imported in imported_by(file)} - set(digested)


def test_the_kernel_cache_sees_every_module_that_a_kernel_can_reach():
    """If this fails, write the import unindented, as `from segmentation.x.y import name`."""
    with_kernels = [file for file in MODULES if PACKAGE / "compiler/jit.py" in imported_by(file)]
    assert PACKAGE / "core/blur.py" in with_kernels
    assert {file: missed for file in with_kernels if (missed := missed_by_digest(file))} == {}


@pytest.mark.parametrize(
    ("source", "is_followed"),
    [
        ("from segmentation.core.blur import blur_into", True),
        ("from segmentation.core import blur", False),
        ("import segmentation.core.blur", False),
        ("from segmentation import otsu", False),
        ("def late():\n    from segmentation.core.blur import blur_into", False),
    ],
)
def test_other_styles_of_import_would_be_caught(source, is_followed, tmp_path):
    (module := tmp_path / "module.py").write_text(source)
    assert (not missed_by_digest(module)) == is_followed


def test_core_imports_nothing_that_is_built_on_it():
    public_names = {PACKAGE / "core/lloyd.py", PACKAGE / "core/seeding.py"}
    for file in set(PACKAGE.glob("core/*.py")) - public_names:
        folders = {imported.relative_to(PACKAGE).parts[0] for imported in imported_by(file)}
        assert folders <= {"compiler", "core", "spec"}, file


def test_felzenszwalbs_sort_and_merge_stay_in_its_package():
    folder = PACKAGE / "methods/felzenszwalb"
    inner = set(folder.glob("*.py")) - {folder / "__init__.py", folder / "felzenszwalb.py"}
    assert [file for file in MODULES if file.parent != folder and imported_by(file) & inner] == []
