import numpy as np
from playwright.sync_api import expect

import segmentation as seg
from server.images.arrays import as_png
from server.images.label_maps import as_npy
from tests.browser.compare.panel import SMALL
from tests.browser.drawing import PHONE, touch
from tests.pictures import sample

DROP = """(panel, [name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
  panel.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
HALVES = (np.indices(SMALL.shape[:2])[1] >= 48).astype(np.int32)


def add(panel, name, content):
    with panel.page.expect_file_chooser() as chooser:
        panel.root.get_by_role("button", name="Add a label map").press("Enter")
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})
    return panel.root.get_by_role("article", name=name)


def score(card, name):
    return card.locator(f"[data-score={name}]")


def test_a_dropped_map_becomes_the_truth_and_the_others_show_scores_and_differences(panel):
    panel.visit("compare.methods=felzenszwalb,otsu")
    panel.root.evaluate(DROP, ["<b>halves.png", list(as_png(255 * HALVES.astype(np.uint8)))])
    own, otsu = panel.root.get_by_role("article", name="<b>halves.png"), panel.card("otsu")
    expect(own.get_by_role("button", name="truth")).to_have_attribute("aria-pressed", "true")
    found = seg.otsu(SMALL).labels
    found = found if (found == HALVES).mean() >= 0.5 else 1 - found
    expect(score(otsu, "iou")).to_have_text(f"{seg.metrics.iou(found, HALVES):.2f}")
    covering = seg.metrics.covering(seg.felzenszwalb(SMALL).labels, HALVES)
    expect(score(panel.card("felzenszwalb"), "covering")).to_have_text(f"{covering:.2f}")
    expect(score(panel.card("felzenszwalb"), "iou")).to_be_hidden()
    tints = otsu.locator(".card-differences")
    pixels = tints.evaluate("(c) => [...c.getContext('2d').getImageData(0, 0, 96, 64).data]")
    np.testing.assert_array_equal(np.reshape(pixels, (64, 96, 4))[..., 3] > 0, found != HALVES)
    expect(tints).to_be_visible()
    assert not panel.serious_findings()
    panel.root.get_by_role("checkbox", name="Differences").uncheck()
    expect(tints).to_be_hidden()
    assert panel.live.shown("shown.name") == "small.png"
    own.get_by_role("button", name="Remove").click()
    expect(score(otsu, "covering")).to_be_hidden()


def test_any_card_can_be_the_truth_and_scores_follow_its_next_run(panel, page):
    page.set_viewport_size(PHONE)
    otsu = panel.visit("compare.methods=otsu").compare().settle().card("otsu")
    touch(otsu.get_by_role("button", name="truth"), [(0.5, 0.5)])
    expect(otsu).to_contain_text("scored against this")
    own = add(panel, "ours.npy", panel.download(otsu, ".npy"))
    expect(score(own, "dice")).to_have_text("1.00")
    page.route("**/api/score*", lambda route: route.abort(), times=1)
    panel.press("Settings", "otsu")
    otsu.get_by_role("slider", name="Classes").press("ArrowRight")
    panel.press("Run with these", "otsu")
    own.get_by_role("button", name="Score again").click()
    covering = seg.metrics.covering(seg.otsu(SMALL).labels, seg.otsu(SMALL, classes=3).labels)
    expect(score(own, "covering")).to_have_text(f"{covering:.2f}")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    panel.live.press("Coffee")
    panel.live.until("shown.sample")
    panel.compare()
    expect(own).to_have_count(0)


def test_a_map_may_have_the_original_photos_size_and_no_other(panel):
    panel.visit("compare.methods=otsu", sample("coffee", (1500, 1000)))
    add(panel, "wrong.npy", as_npy(HALVES))
    problem = panel.root.locator("[data-slot=map-status]")
    expect(problem).to_contain_text("is 96 × 64, and must be 1,175 × 783 or 1,500 × 1,000.")
    own = add(panel, "right.png", as_png(np.tri(1000, 1500, dtype=np.uint16)))
    expect(own).to_contain_text("shown at 1175 × 783")
    expect(score(panel.card("otsu"), "boundary_f")).to_be_visible()
    expect(problem).to_be_empty()
