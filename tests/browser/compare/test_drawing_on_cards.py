import json

import numpy as np
import pytest
from playwright.sync_api import expect

import segmentation as seg
from benchmarks.browser import drag
from tests.browser.compare.panel import SMALL
from tests.browser.drawing import press, touch
from tests.exports import reproduce


def test_a_card_takes_a_box_and_strokes_even_when_zoomed(panel, page, tmp_path):
    card = panel.visit("compare.methods=grabcut").compare().settle().card("grabcut")
    picture = card.locator("[data-slot=picture]")
    card.get_by_role("radio", name="Box").check()
    drag(picture, (0.26, 0.004), (0.755, 0.76))
    panel.root.get_by_role("slider", name="Zoom").fill("1")
    card.get_by_role("radio", name="Remove").check()
    touch(picture, [(0.1, 0.52), (0.2, 0.52), (0.26, 0.52)])
    panel.settle()
    box, strokes = (json.loads(panel.asked[-1][f"grabcut.{name}"]) for name in ("box", "strokes"))
    assert box == [0, 24, 49, 73]
    assert (strokes[0]["label"], strokes[0]["points"][-1]) == (2, [32, 36])
    script = reproduce(panel.download(card, "Python call"), tmp_path)
    np.testing.assert_array_equal(script["result"].labels, seg.grabcut(SMALL, box, strokes).labels)
    expect(panel.rows()).to_have_count(3)
    expect(panel.rows().first).to_contain_text("with marks")


def test_a_card_starts_from_the_live_views_seeds_and_takes_more_by_keyboard(panel, page):
    panel.visit("method=region_growing&compare.methods=region_growing")
    panel.live.part("root").get_by_role("radio", name="Seeds").check()
    drag(panel.live.part("canvas"), (0.1, 0.1))
    card = panel.compare().settle().card("region_growing")
    card.get_by_role("radio", name="Move").focus()
    with page.expect_request("**/api/compare*"):
        press(page, ArrowRight=1, Enter=2)
    first, second = json.loads(panel.asked[-1]["region_growing.seeds"])
    assert first == [6, 9]
    assert second == pytest.approx([32, 48], abs=1)
    assert not panel.settle().serious_findings()
