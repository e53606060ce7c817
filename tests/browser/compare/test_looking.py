"""Views and zoom, by mouse, keyboard and touch, and the page's manners."""

import numpy as np
import pytest
from playwright.sync_api import expect

import segmentation as seg
from tests.browser.compare.panel import SMALL, Panel, on_screen
from tests.browser.reading import DESKTOP, PHONE

PAIR = "compare.methods=felzenszwalb,otsu"
WINDOWS = """(all) => all.map((view) => {
  const [outer, inner] = [view, view.querySelector("canvas")].map((e) => e.getBoundingClientRect());
  const share = (length, side) => Number((length / inner[side]).toFixed(2));
  return [share(outer.x - inner.x, "width"), share(outer.y - inner.y, "height"),
    share(outer.width, "width")];
})"""


def window(panel):
    """The left, top and width of the part on show, as shares. It is the same on both cards."""
    first, second = panel.root.locator(".card-picture:visible").evaluate_all(WINDOWS)
    assert first == second
    return first


def test_a_view_changes_every_card_without_asking_the_server(panel):
    panel.visit(PAIR).compare().settle()
    panel.root.get_by_role("radio", name="Distinct").check()
    for method in (seg.felzenszwalb, seg.otsu):
        shown = on_screen(panel.card(method.__name__))
        assert np.array_equal(shown, method(SMALL).distinct_colours())
    assert len(panel.asked) == 1


def test_boundaries_are_drawn_as_fine_as_the_screen_and_stay_unbroken(panel):
    stripes = np.zeros((600, 900, 3), np.uint8)
    stripes[:, np.arange(900) // 100 % 2 == 1] = 200
    panel.visit("compare.methods=otsu&compare.view=boundaries", stripes).compare().settle()
    shown = on_screen(panel.card("otsu"))
    assert shown.shape[1] == round(panel.card("otsu").locator("canvas").bounding_box()["width"])
    assert set((shown[..., 0] == 255).sum(axis=1)) == {8}


def test_cards_zoom_and_move_together_by_mouse_and_keyboard(panel, page):
    panel.visit(PAIR).compare().settle()
    picture = panel.card("otsu").get_by_role("application")
    box = picture.bounding_box()
    picture.dblclick(position={"x": 0.8 * box["width"], "y": 0.4 * box["height"]})
    assert window(panel) == [0.6, 0.3, 0.25]
    page.mouse.down()
    page.mouse.move(box["x"] + 0.4 * box["width"], box["y"] + 0.4 * box["height"])
    page.mouse.up()
    assert window(panel) == [0.7, 0.3, 0.25]
    for _ in range(4):
        picture.press("ArrowRight")
    assert window(panel) == [0.75, 0.3, 0.25]  # It stops at the edge.
    picture.press("0")
    assert window(panel) == [0, 0, 1]
    picture.press("+")
    picture.press("+")
    assert window(panel) == [0.25, 0.25, 0.5]
    slider = panel.root.get_by_role("slider", name="Zoom")
    expect(slider).to_have_attribute("aria-valuetext", "2×")
    slider.press("End")
    assert window(panel)[2] == 0.06


def test_two_fingers_zoom_every_card(browser, site):
    with browser.new_page(
        base_url=site.url, viewport=PHONE, has_touch=True, is_mobile=True
    ) as page:
        panel = Panel(page).visit(PAIR).compare().settle()
        box = panel.card("felzenszwalb").get_by_role("application").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        screen = page.context.new_cdp_session(page)
        for kind, reach in [("Start", 40), ("Move", 60), ("Move", 80), ("End", 0)]:
            fingers = [{"x": x + side * reach, "y": y} for side in (-1, 1) if reach]
            screen.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers}
            )
        expect(panel.root.get_by_role("slider", name="Zoom")).to_have_value("1")
        assert window(panel) == pytest.approx([0.25, 0.25, 0.5], abs=0.02)


@pytest.mark.parametrize(("size", "theme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_every_state_is_accessible_and_fits_the_window(panel, page, size, theme):
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=theme)
    panel.script().visit(name=f"{'long' * 30}.png").compare()
    panel.hear_result("felzenszwalb")
    panel.hear_result("gaussian_mixture", stopped="deadline")
    panel.hear(method="mean_shift", error="It failed.", status=500)
    panel.root.get_by_role("radio", name="Wipe").check()
    panel.press("Settings", "gaussian_mixture").press("Download", "gaussian_mixture")
    expect(page.locator(".export-menu[open]")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    assert not panel.serious_findings()
