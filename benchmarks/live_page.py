"""The live view in Chromium, with a fake camera, beside OpenCV segmenting the same frames."""

import statistics
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.browser import chromium
from benchmarks.launch import running_site
from benchmarks.live import camera_frames, opencv_seconds
from benchmarks.live_client import encoded
from benchmarks.pictures import Picture, photos
from benchmarks.report import Row, run_as_command
from benchmarks.slow_link import slow_link

_RECORD_PAINTS = """async (seconds) => {
  const { liveView } = await import("./static/js/live/main.js");
  const delays = [];
  const signal = AbortSignal.timeout(1000 * seconds);
  liveView.addEventListener("paint", ({ detail }) => delays.push(detail / 1000), { signal });
  const started = performance.now();
  await new Promise((done) => signal.addEventListener("abort", done));
  const rate = (1000 * delays.length) / (performance.now() - started);
  const { map } = await liveView.capture();
  return [rate, delays, map.width, map.height];
}"""
_TIME_A_DROP = """async (input) => {
  const { liveView } = await import("./static/js/live/main.js");
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(input.files[0]);
  const started = performance.now();
  window.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  await new Promise((done) => liveView.addEventListener("paint", done, { once: true }));
  return [(performance.now() - started) / 1000, (await liveView.capture()).original.width];
}"""


def measure(data: Path | None) -> Iterable[Row]:
    frames = camera_frames(data)
    with tempfile.TemporaryDirectory() as folder, running_site(warm_up=False) as site:
        flags = _fake_camera(frames, Path(folder) / "camera.y4m")
        peer = opencv_seconds(frames[:: len(frames) // 6])
        with chromium(flags) as browser:
            yield from _camera_rows(browser, site.url, peer)
            with slow_link(site.port, 5e6, 0.08) as port:
                yield from _slow_link_rows(browser, f"http://127.0.0.1:{port}")
            yield _drop_row(browser, site.url, data)


def _fake_camera(frames: Sequence[Picture], path: Path) -> list[str]:
    """Chromium's flags for a camera that plays `frames` at 60 a second."""
    with path.open("wb") as file:
        file.write(b"YUV4MPEG2 W640 H480 F60:1 Ip A1:1 C420jpeg\n")
        for frame in frames:
            file.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).tobytes())
    fakes = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    return [*fakes, f"--use-file-for-fake-video-capture={path}"]


def _open(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto(url)
    page.locator("[data-segmented]").wait_for()
    return page


def _watch_camera(page: Page, settling: float, seconds: float) -> tuple[float, float, int]:
    """Paints a second, the median seconds from capture to paint, and the last frame's pixels."""
    page.get_by_role("button", name="Start camera").click()
    page.locator("[data-live=rate]").filter(has_not_text="–").wait_for(timeout=120_000)
    time.sleep(settling)
    rate, delays, width, height = page.evaluate(_RECORD_PAINTS, seconds)
    return rate, statistics.median(delays), width * height


def _camera_rows(browser: Browser, url: str, peer: float) -> Iterator[Row]:
    for name, query, at_least in (("", "", 6), (", steady", "&steady=true", 4)):
        with _open(browser, f"{url}/?size=640x480{query}") as page:
            rate, delay, pixels = _watch_camera(page, settling=1, seconds=4)
        assert pixels == 640 * 480
        what = f"Live camera in Chromium, 640×480{name}"
        detail = f"{rate:.1f} frames a second against {1 / peer:.1f}"
        yield Row(f"{what}: frame rate over OpenCV's", rate * peer, "×", detail, at_least)
        detail = f"{delay * 1000:.0f} ms against {peer * 1000:.0f} ms"
        what += ": capture to paint over OpenCV's time"
        yield Row(what, delay / peer, "×", detail, at_most=None if query else 0.3)


def _slow_link_rows(browser: Browser, url: str) -> Iterator[Row]:
    with _open(browser, f"{url}/?view=mean") as page:
        rate, delay, pixels = _watch_camera(page, settling=3, seconds=3)
    what = "Live camera at 5 Mbit/s and 80 ms"
    detail = f"{delay * 1000:.0f} ms from capture to paint"
    yield Row(what, rate, "frames a second", detail, at_least=10)
    yield Row(f"{what}: pixels kept", 100 * pixels / (640 * 480), "%", at_most=99)


def _drop_row(browser: Browser, url: str, data: Path | None) -> Row:
    grain = np.random.default_rng(0).integers(0, 8, (3000, 4000, 1), np.uint8)
    photo = cv2.add(photos(data, 1, (4000, 3000))[0], np.repeat(grain, 3, axis=2))
    file = encoded(photo, quality=92)
    with _open(browser, f"{url}/?view=mean") as page:
        holder = page.evaluate_handle(
            "Object.assign(document.createElement('input'), {type: 'file'})"
        )
        picker = holder.as_element()
        assert picker
        picker.set_input_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": file})
        drops = [picker.evaluate(_TIME_A_DROP) for _ in range(3)]
    assert all(width == 4000 for _, width in drops)
    seconds = statistics.median(seconds for seconds, _ in drops)
    detail = f"a JPEG of {len(file) / 1e6:.1f} MB"
    return Row("A 12 MP photo, from drop to regions", seconds, "s", detail, at_most=1)


if __name__ == "__main__":
    run_as_command(measure)
