"""The cut-out editor in Chromium: how soon a correcting stroke shows."""

import statistics
from collections.abc import Iterable, Iterator
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.browser import chromium, drag
from benchmarks.launch import running_site
from benchmarks.live_client import encoded
from benchmarks.pictures import Picture, photos
from benchmarks.report import Row, run_as_command

_STROKES = 6
# A result is on screen by the frame after its paint.
_TIME_THE_NEXT_MARK = """(dialog) => {
  window.delay = new Promise((done) => {
    dialog.addEventListener("pointerup", ({ timeStamp }) => {
      const shown = () => done((performance.now() - timeStamp) / 1000);
      dialog.addEventListener("paint", () => requestAnimationFrame(shown), { once: true });
    }, { once: true, capture: true });
  });
}"""
_UNTIL_SHOWN = """async (name) => {
  const { liveView } = document.getElementById("live");
  while ((await liveView.capture()).name !== name) await new Promise(requestAnimationFrame);
}"""


def measure(data: Path | None) -> Iterable[Row]:
    with running_site(warm_up=False) as site, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.set_default_timeout(240_000)  # GrabCut may have to be compiled first.
        page.goto(f"{site.url}/?view=mean")
        delays = [
            delay
            for index, photo in enumerate(photos(data, 4, (640, 480)))
            for delay in _stroke_delays(page, f"photo-{index}.png", photo)
        ]
    what = "Cut-out in Chromium, 640×480: from the end of a stroke to its result"
    detail = f"the median of {len(delays)}; the slowest took {1000 * max(delays):.0f} ms"
    yield Row(what, 1000 * statistics.median(delays), "ms", detail, at_most=150)


def _stroke_delays(page: Page, name: str, photo: Picture) -> Iterator[float]:
    page.locator("[data-live=open-file]").set_input_files(
        {"name": name, "mimeType": "image/png", "buffer": encoded(photo, "PNG")}
    )
    page.evaluate(_UNTIL_SHOWN, name)
    page.get_by_role("button", name="Cut out").click()
    dialog = page.locator(".cutout").filter(has_text=f"{name}, 640 × 480")

    def delay_of(*path: tuple[float, float]) -> float:
        dialog.evaluate(_TIME_THE_NEXT_MARK)
        drag(dialog.locator("[data-slot=picture]"), *path)
        return page.evaluate("window.delay")

    delay_of((0.1, 0.1), (0.9, 0.9))
    for stroke in range(_STROKES):
        tool, y = (("Keep", 0.5), ("Remove", 0.15))[stroke % 2]
        dialog.get_by_role("radio", name=tool).check()
        x = 0.3 + 0.05 * stroke
        yield delay_of((x, y), (x + 0.1, y + 0.05))
    dialog.get_by_role("button", name="Close").click()


if __name__ == "__main__":
    run_as_command(measure)
