import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import Error

from benchmarks.browser import chromium, chromium_on_path
from tests.outside import go_without

FETCH_CHROMIUM = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
NO_CHROMIUM = (
    "no Chromium is on PATH, and Playwright's own could not be {}. Put Chromium or Chrome on PATH"
    " (on Debian: apt install chromium), or run:"
    " ./run python -m playwright install --with-deps chromium"
)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session", autouse=True)
def _some_chromium():
    if chromium_on_path():
        return
    if subprocess.call(FETCH_CHROMIUM):  # Returns at once if it is already there.
        go_without(NO_CHROMIUM.format("fetched"))
    try:
        with chromium():
            pass
    except Error:  # A bare Linux lacks the libraries that it needs.
        go_without(NO_CHROMIUM.format("started"))


# Playwright occupies this thread's event loop, so it lives no longer than one module.
@pytest.fixture(scope="module")
def browser():
    with chromium(["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]) as app:
        yield app


@pytest.fixture
def page(browser, site):
    """A desktop page. The test fails if a script throws or a request leaves the site."""
    context = browser.new_context(base_url=site.url, viewport={"width": 1280, "height": 800})
    page = context.new_page()
    faults = []

    def note_if_foreign(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.append(f"requested {request.url}")

    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", note_if_foreign)
    yield page
    context.close()
    assert not faults
