"""What a reader does with the live view, and what they then see."""

import json

import numpy as np
from playwright.sync_api import expect

from server.live.wire import PREFIX

expect.set_options(timeout=60_000)  # A method may have to be compiled first.

LIVE_VIEW = "document.getElementById('live').liveView"


class Reader:
    def __init__(self, page):
        self.page = page
        self.sent = []
        """Each frame's header and file."""
        page.on("websocket", lambda socket: socket.on("framesent", self._note))

    def _note(self, message):
        end = PREFIX.size + PREFIX.unpack_from(message)[1]
        self.sent.append((json.loads(message[PREFIX.size : end]), message[end:]))

    def part(self, name):
        return self.page.locator(f"[data-live={name}]")

    def visit(self, url="/?sample=coffee"):
        self.page.goto(url)
        expect(self.part("count")).not_to_have_text("–")
        return self

    def press(self, name):
        self.part("root").get_by_role("button", name=name, exact=True).click()

    def slider(self, name):
        return self.part("root").get_by_role("slider", name=name)

    def open(self, name, content, media_type):
        file = {"name": name, "mimeType": media_type, "buffer": content}
        self.part("open-file").set_input_files(file)

    def until(self, condition):
        """Wait until `condition`, in JavaScript, holds of the capture `shown`."""
        self.page.evaluate(f"""async () => {{
          const live = {LIVE_VIEW}, end = performance.now() + 60_000;
          for (let shown = await live.capture(); !({condition}); shown = await live.capture()) {{
            if (performance.now() > end) throw new Error(`it stayed at ${{shown.map.areas}}`);
            await new Promise((done) => setTimeout(done, 50));
          }}
        }}""")

    def shown(self, expression):
        return self.page.evaluate(
            f"async () => {{ const shown = await {LIVE_VIEW}.capture(); return {expression} }}"
        )

    def labels(self):
        runs, width = self.shown(
            "[[[...shown.map.runs.values], [...shown.map.runs.lengths]], shown.map.width]"
        )
        return np.repeat(*runs).reshape(-1, width)

    def colour_at(self, x, y):
        """The canvas's colour at shares of its width and height."""
        return self.part("canvas").evaluate(
            """(canvas, [x, y]) => [...canvas.getContext("2d")
              .getImageData(x * canvas.width, y * canvas.height, 1, 1).data].slice(0, 3)""",
            [x, y],
        )

    def point_at(self, x, y, click=False):
        box = self.part("canvas").bounding_box()
        act = self.page.mouse.click if click else self.page.mouse.move
        act(box["x"] + x * box["width"], box["y"] + y * box["height"])
