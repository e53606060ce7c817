import numpy as np
import pytest
from playwright.sync_api import expect

import segmentation as seg
from benchmarks.browser import drag
from tests.browser.compare.panel import Panel
from tests.browser.drawing import PHONE, press, touch
from tests.pictures import sample


def choose(reader, tool):
    reader.part("root").get_by_role("radio", name=tool).check()


def test_markers_by_finger_give_the_librarys_regions_and_belong_to_one_picture(reader, page):
    page.set_viewport_size(PHONE)
    canvas = reader.visit("/?method=watershed").part("canvas")
    choose(reader, "New marker")
    scrolled = page.evaluate("scrollY")
    touch(canvas, [(0.1, 0.9), (0.1, 0.5), (0.1, 0.1)])
    touch(canvas, [(0.5, 0.35)])
    choose(reader, "Same marker")
    touch(canvas, [(0.5, 0.8)])
    reader.until("shown.values.markers?.length === 3")
    markers, view = reader.shown("[shown.values.markers, shown.look.view]")
    assert ([each["label"] for each in markers], view) == ([1, 2, 2], "boundaries")
    assert markers[1]["points"][0] == pytest.approx([140, 300], abs=2)
    assert page.evaluate("scrollY") == scrolled
    np.testing.assert_array_equal(reader.labels(), seg.watershed(sample("coffee"), markers).labels)
    reader.press("Undo")
    reader.until("shown.values.markers.length === 2")
    reader.part("samples").get_by_role("button").nth(2).click()
    reader.until("shown.sample !== 'coffee' && shown.values.markers === null")
    expect(reader.part("picture").locator("svg circle")).to_have_count(0)


def test_a_seed_by_keyboard_stays_in_place_when_frames_of_video_change_size(reader, page):
    reader.visit("/?method=region_growing&size=640x480").press("Start camera")
    reader.until("shown.name === 'Camera'")
    reader.part("root").get_by_role("radio", name="Inspect").focus()
    press(page, ArrowRight=1, Enter=2)
    reader.until("shown.values.seeds")
    assert reader.shown("shown.values.seeds[0]") == pytest.approx([240, 320], abs=1)
    reader.part("root").get_by_role("checkbox", name="Data saver").check()
    reader.until("shown.map.width === 320")
    assert reader.shown("shown.values.seeds[0]") == pytest.approx([120, 160], abs=1)


def test_grabcut_and_a_pinned_region_can_be_downloaded_as_a_cutout(reader, page):
    panel, root = Panel(page), reader.visit("/?sample=flower&method=grabcut").part("root")
    choose(reader, "Box")
    drag(reader.part("canvas"), (0.75, 0.92), (0.22, 0.15))
    reader.until("shown.values.box")
    assert reader.shown("shown.values.box") == pytest.approx([64, 141, 393, 480], abs=4)
    assert panel.download(root, "Cut-out").startswith(b"\x89PNG")
    root.get_by_label("Method", exact=True).select_option("otsu")
    reader.until("shown.method === 'otsu'")
    reader.press("Download")
    expect(root.locator(".export-about")).to_contain_text("Otsu")
    expect(root.get_by_role("button", name="Cut-out")).to_have_count(0)
    press(page, Escape=1)
    reader.point_at(0.5, 0.5, click=True)
    panel.download(root, "Mask")
    assert panel.file_name == "flower-mask.png"
