import os
import shutil
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from benchmarks.launch import running_site
from tests.outside import go_without

# No deadline: an example's first call may compile a kernel.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Hypothesis also draws the constants of whichever modules are loaded, which varies from run to run.
providers._get_local_constants = lambda: providers._local_constants

# Starlette's test client goes by this name, and a test should compile only what it uses.
os.environ |= {"SEGSCOPE_ALLOWED_HOSTS": "testserver", "SEGSCOPE_WARM_UP": "false"}


def pytest_addoption(parser):
    parser.addoption("--sweep", action="store_true", help="also run the slow, exhaustive tests")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("sweep"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("sweep")])
        items[:] = [item for item in items if not item.get_closest_marker("sweep")]


def pytest_runtest_setup(item):
    if os.name == "nt" and item.get_closest_marker("posix"):
        pytest.skip("Windows has no signals or shell of this kind")
    for marker in item.iter_markers("needs"):
        [program] = marker.args
        if not shutil.which(program):
            go_without(f"{program} is not on PATH (on Debian: apt install {program})")


def pytest_terminal_summary(terminalreporter):
    """Each reason for skipping, once. pytest's own summary would repeat it for every test."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.items():
        terminalreporter.line(f"{count} skipped: {reason.removeprefix('Skipped: ')}", yellow=True)


@pytest.fixture(scope="session")
def site():
    with running_site() as running:
        yield running
