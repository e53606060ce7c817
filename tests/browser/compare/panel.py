"""What a reader does with the compare panel and the download menu, and what they then see."""

import base64
import io
import json
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.live_client import encoded
from tests.browser.live.reader import Reader
from tests.exports import opened
from tests.pictures import sample

SMALL = sample("coffee", (96, 64))
PATIENCE_MS = 240_000  # A method may have to be compiled first.

# Stands in for `api/compare`, so that a test says which lines arrive, and when.
SCRIPTED_SERVER = """
  window.streams = [];
  const realFetch = fetch;
  window.fetch = async (url, request) => {
    if (!String(url).includes("api/compare")) return realFetch(url, request);
    const start = (lines) => {
      streams.push({ lines, signal: request.signal });
      request.signal.onabort = () => lines.error(request.signal.reason);
    };
    return new Response(new ReadableStream({ start }).pipeThrough(new TextEncoderStream()));
  };
"""


class Panel:
    def __init__(self, page):
        self.page = page
        self.live = Reader(page)
        self.root = page.locator("#compare")
        self.status = self.root.locator("[data-slot=status]")
        self.asked = []
        """The query of each request for a comparison."""
        page.set_default_timeout(PATIENCE_MS)
        page.on("request", self._note)

    def _note(self, request):
        url = urlsplit(request.url)
        if url.path.endswith("api/compare"):
            self.asked.append(dict(parse_qsl(url.query)))

    def visit(self, query="", photo=SMALL, name="small.png"):
        self.live.visit(f"/?{query or 'sample=coffee'}")
        if photo is not None:
            self.live.open(name, encoded(photo, "PNG"), "image/png")
            self.live.until(f"shown.name === {json.dumps(name)}")
        return self

    def compare(self):
        self.page.get_by_role("button", name="Compare this frame").click()
        return self

    def settle(self):
        expect(self.status).to_contain_text(" done")
        expect(self.root.locator("[data-state=working]")).to_have_count(0, timeout=PATIENCE_MS)
        return self

    def card(self, method):
        return self.root.locator(f"[data-method={method}]")

    def press(self, name, method=None):
        (self.card(method) if method else self.root).get_by_role("button", name=name).click()
        return self

    def rows(self):
        return self.root.locator("tbody tr")

    def script(self):
        self.page.add_init_script(SCRIPTED_SERVER)
        return self

    def hear(self, **line):
        """Send a line down the newest scripted stream, in two pieces as a network might."""
        self.page.wait_for_function("() => streams.length")
        text = json.dumps(line) + "\n"
        send = "(pieces) => pieces.forEach((piece) => streams.at(-1).lines.enqueue(piece))"
        self.page.evaluate(send, [text[:9], text[9:]])

    def hear_result(self, method, seconds=0.5, stopped="converged"):
        height, width = SMALL.shape[:2]
        labels = {"values": [0, 1], "lengths": [width * height // 2] * 2}
        facts = {"width": width, "height": height, "count": 2, "details": {}, "labels": labels}
        self.hear(method=method, seconds=seconds, stopped=stopped, **facts)

    def download(self, place, item):
        """Take a file from the menu that is in `place`, or from the list that is on show there."""
        menu = place.get_by_role("button", name="Download")
        if menu.count() and menu.get_attribute("aria-expanded") == "false":
            menu.click()
        with self.page.expect_download() as started:
            place.get_by_role("button", name=item).click()
        expect(self.page.locator(".export-menu[open]")).to_have_count(0)
        self.file_name = started.value.suggested_filename
        return started.value.path().read_bytes()

    def labels(self, place):
        return np.load(io.BytesIO(self.download(place, ".npy")))

    def serious_findings(self):
        findings = Axe().run(self.page).response["violations"]
        serious = [each for each in findings if each["impact"] in ("serious", "critical")]
        return [(each["id"], node["html"]) for each in serious for node in each["nodes"]]


def on_screen(place):
    """The pixels of the canvas in `place`."""
    url = place.locator("canvas").evaluate("(canvas) => canvas.toDataURL()")
    return opened(base64.b64decode(url.partition(",")[2]))[..., :3]
