"""Starting and working a real Chromium, for benchmarks, tests and tools."""

import contextlib
import shutil
from collections.abc import Iterator, Sequence

from playwright.sync_api import Browser, Locator, sync_playwright

_DISABLED_FEATURES = (
    # Each new window would load the address bar's popups: half the CPU time of opening a page.
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    # Our list replaces Playwright's, so it repeats those that steady a page or keep it offline.
    "AimEnabled",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
)
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={','.join(_DISABLED_FEATURES)}",
    "--disable-quic",
)
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


def chromium_on_path() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)


@contextlib.contextmanager
def chromium(flags: Sequence[str] = ()) -> Iterator[Browser]:
    """The Chromium or Chrome on PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        # Named outright, or Playwright would start its cut-down headless shell.
        executable = chromium_on_path() or playwright.chromium.executable_path
        browser = playwright.chromium.launch(executable_path=executable, args=[*_QUIET, *flags])
        try:
            yield browser
        finally:
            browser.close()


def places_on(element: Locator, *path: tuple[float, float]) -> list[tuple[float, float]]:
    """Shares of an element's width and height, as places in the window."""
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    assert box
    return [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in path]


def drag(element: Locator, *path: tuple[float, float]) -> None:
    """Drag the mouse through shares of an element's width and height. One place is a click."""
    mouse, (first, *rest) = element.page.mouse, places_on(element, *path)
    mouse.move(*first)
    mouse.down()
    for place in rest:
        mouse.move(*place, steps=3)
    mouse.up()
