"""Run on a copy of the package's compiling machinery, with two tiny kernels in it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from segmentation.compiler import jit

KERNEL = "from segmentation.compiler.jit import kernel\n{}\n@kernel\ndef {}(x):\n    return {}\n"
REPORT = """
import time
from segmentation.caller import caller
from segmentation.spec.clock import Stopwatch
watch = Stopwatch()
answer = caller(1)
watch.lap("call")
from segmentation.compiler.compile_clock import compile_clock
compiling = time.perf_counter() - compile_clock.wall_time()
print(answer, len(caller.stats.cache_hits), watch.timings["call"] < compiling)
"""


@pytest.fixture
def package(tmp_path):
    root = tmp_path / "segmentation"
    for folder in ("compiler", "spec"):
        shutil.copytree(Path(jit.__file__).parents[1] / folder, root / folder)
    (root / "__init__.py").touch()
    (root / "callee.py").write_text(KERNEL.format("", "callee", "x + 1"))
    imports = "from segmentation.callee import callee"
    (root / "caller.py").write_text(KERNEL.format(imports, "caller", "callee(x)"))
    return root


def run(package, cache):
    variables = os.environ | {"NUMBA_CACHE_DIR": str(cache), "PYTHONPATH": ""}
    command = [sys.executable, "-B", "-c", REPORT]
    return subprocess.check_output(command, cwd=package.parent, env=variables, text=True).split()


def test_an_edit_to_a_callee_in_another_file_is_noticed(package, tmp_path):
    assert run(package, tmp_path / "cache") == ["2", "0", "True"]
    assert run(package, tmp_path / "cache")[:2] == ["2", "1"]
    (package / "callee.py").write_text(KERNEL.format("", "callee", "x + 2"))
    assert run(package, tmp_path / "cache")[:2] == ["3", "0"]


def test_kernels_run_where_nothing_can_be_written(package):
    assert run(package, package / "callee.py" / "cache")[:2] == ["2", "0"]


def test_a_damaged_kernel_is_compiled_again_and_replaced(package, tmp_path):
    damage = slice(4096, 8192)
    run(package, tmp_path / "cache")
    for file in (tmp_path / "cache").iterdir():
        content = bytearray(file.read_bytes())
        assert any(content[damage])
        content[damage] = bytes(len(content[damage]))
        file.write_bytes(content)
    assert run(package, tmp_path / "cache")[:2] == ["2", "0"]
    assert run(package, tmp_path / "cache")[:2] == ["2", "1"]
