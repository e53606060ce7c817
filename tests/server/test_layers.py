"""Imports run one way: routes and the command, then the services, then `run_method`."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("module", "above"),
    [
        ("batch.command", ("images.video", "routes", "http", "live", "pool")),
        ("warm_up", ("routes", "http", "batch")),
        ("run_method", ("routes", "http", "batch", "live", "pool", "export", "figures")),
    ],
)
def test_a_layer_imports_nothing_above_it(module, above):
    script = f"import sys, server.{module}; print(*sys.modules)"
    checkout = Path(__file__).parents[2]
    loaded = subprocess.check_output(
        [sys.executable, "-c", script], cwd=checkout, text=True
    ).split()
    assert not {"fastapi", *(f"server.{name}" for name in above)} & set(loaded)
