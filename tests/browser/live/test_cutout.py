import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.browser import drag
from benchmarks.live_client import encoded
from segmentation import metrics
from tests.browser.compare.panel import Panel
from tests.browser.drawing import PHONE, press, touch
from tests.exports import opened

LEFT, RIGHT = (0.3, 0.5), (0.7, 0.5)


def two_discs(width=300, height=200):
    """A red disc at LEFT and a yellow one at RIGHT on grainy blue, and the mask of each."""
    y, x = np.indices((height, width))
    discs = [np.hypot(x - at * width, y - height / 2) < height / 5 for at, _ in (LEFT, RIGHT)]
    photo = np.select([each[..., None] for each in discs], [[210, 40, 40], [230, 210, 40]], 0)
    photo[~np.any(discs, axis=0)] = 30, 70, 170
    return (photo + np.random.default_rng(0).integers(0, 12, photo.shape)).astype(np.uint8), discs


class Editor:
    def __init__(self, reader):
        self.reader, self.page = reader, reader.page
        self.dialog = self.page.get_by_role("dialog", name="Cut it out")
        self.picture, self.status = (
            self.dialog.locator(f"[data-slot={name}]") for name in ("picture", "status")
        )

    def open(self, file=None, name="discs.png"):
        self.reader.visit().open(name, file or encoded(two_discs()[0], "PNG"), "image/png")
        self.reader.until(f"shown.name === '{name}'")
        self.reader.press("Cut out")
        expect(self.button("Save PNG")).to_be_disabled()
        return self

    def button(self, name):
        return self.dialog.get_by_role("button", name=name)

    def choose(self, tool):
        self.dialog.get_by_role("radio", name=tool).check()

    def kept(self):
        """Whether the canvas shows each disc as part of the object."""
        expect(self.button("Save PNG")).to_be_enabled()
        opacity = """(canvas, [x, y]) => canvas.getContext("2d")
          .getImageData(x * canvas.width, y * canvas.height, 1, 1).data[3]"""
        return [self.dialog.locator("canvas").evaluate(opacity, at) == 255 for at in (LEFT, RIGHT)]

    def save(self, name):
        with self.page.expect_download() as started:
            self.button(name).click()
        return started.value.suggested_filename, opened(started.value.path().read_bytes())


@pytest.fixture
def editor(reader):
    return Editor(reader)


def test_a_box_a_stroke_and_undo_on_a_large_photo_save_at_its_full_size(editor, reader, page):
    photo, (left, _) = two_discs(1800, 1200)
    editor.open(encoded(photo, "PNG"), "IMG 7.png")
    drag(editor.picture, (0.1, 0.2), (0.9, 0.8))
    assert editor.kept() == [True, True]
    editor.choose("Remove")
    drag(editor.picture, (0.65, 0.5), (0.75, 0.5))
    assert editor.kept() == [True, False]
    header, file = reader.sent[-1]
    assert file == b""
    assert header["parameters"]["box"] == pytest.approx([157, 118, 627, 1058], abs=3)
    editor.button("Undo").click()
    assert editor.kept() == [True, True]
    editor.button("Redo").click()
    assert editor.kept() == [True, False]

    name, cutout = editor.save("Save PNG")
    alpha = cutout[..., 3]
    assert (name, cutout.shape) == ("IMG-7-cutout.png", (1200, 1800, 4))
    assert metrics.iou(alpha > 127, left) > 0.99
    assert cutout[:, :900, 2].max() < 70, "the background's blue is left in the edge"
    name, mask = editor.save("Save mask")
    assert name == "IMG-7-mask.png"
    np.testing.assert_array_equal(mask, alpha)
    editor.button("Preview").click()
    expect(editor.dialog.get_by_role("img")).to_have_js_property("naturalWidth", 1800)
    assert not Panel(page).serious_findings()
    editor.button("Clear").click()
    expect(editor.dialog.get_by_role("img")).to_be_hidden()
    expect(editor.dialog.get_by_role("radio", name="Box")).to_be_checked()
    expect(editor.button("Save PNG")).to_be_disabled()


def test_fingers_tap_draw_and_pinch_on_a_phone(editor, reader, page):
    page.set_viewport_size(PHONE)
    editor.open()
    expect(editor.button("Save PNG")).to_be_in_viewport(ratio=1)
    touch(editor.picture, [LEFT])
    assert editor.kept() == [True, False]
    touch(editor.picture, [(0.4, 0.5), (0.35, 0.5), (0.3, 0.5)], [(0.6, 0.5), (0.65, 0.5), RIGHT])
    expect(editor.dialog.get_by_role("slider", name="Zoom")).to_have_value("1")
    touch(editor.picture, [(0.66, 0.5), (0.68, 0.5), RIGHT])
    assert editor.kept() == [True, True]
    tap, stroke = reader.sent[-1][0]["parameters"]["strokes"]
    assert stroke["points"][-1] == pytest.approx([100, 210], abs=1)
    assert stroke["radius"] == pytest.approx(tap["radius"] / 2, abs=0.1)


def test_the_keyboard_does_it_all_and_escape_loses_nothing(editor, reader, page):
    page.set_viewport_size(PHONE)
    editor.open()
    press(page, ArrowLeft=11, ArrowUp=6)
    press(page, "Shift", ArrowRight=22, ArrowDown=12)
    assert editor.kept() == [True, True]
    press(page, Tab=1, ArrowRight=1, Enter=1)
    expect(editor.dialog.get_by_role("radio", name="Remove")).to_be_checked()
    press(page, ArrowRight=4)
    press(page, "Shift", ArrowRight=3)
    assert editor.kept() == [True, False]
    press(page, Escape=1)
    expect(reader.part("cutout")).to_be_focused()
    press(page, Enter=1)
    assert editor.kept() == [True, False]
    press(page, "Control", z=1)
    assert editor.kept() == [True, True]
    with page.expect_download():
        editor.button("Save PNG").press("Enter")


def test_a_sample_and_then_a_frozen_camera_frame(editor, reader):
    reader.visit("/?sample=flower").press("Cut out")
    drag(editor.picture, (0.5, 0.5))
    name, cutout = editor.save("Save PNG")
    assert (name, cutout.shape) == ("flower-cutout.png", (427, 640, 4))
    assert not any(file for _, file in reader.sent)
    editor.button("Close").click()
    reader.press("Start camera")
    reader.until("shown.name === 'Camera'")
    reader.press("Cut out")
    expect(editor.button("Save PNG")).to_be_disabled()
    drag(editor.picture, (0.5, 0.5))
    _, cutout = editor.save("Save PNG")
    editor.button("Close").click()
    expect(reader.part("pause")).to_have_accessible_name("Play")
    reader.press("Cut out")
    np.testing.assert_array_equal(editor.save("Save mask")[1], cutout[..., 3])


def test_a_failed_save_says_so_and_can_be_tried_again(editor, page):
    editor.open()
    drag(editor.picture, LEFT)
    page.route("**/api/export*", lambda route: route.abort(), times=1)
    editor.button("Save PNG").click()
    expect(editor.status).to_contain_text("could not be reached")
    assert editor.save("Save PNG")[0] == "discs-cutout.png"
