"""The first ten seconds."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import segmentation as seg
from tests.browser.reading import PHONE
from tests.pictures import sample

# How many colours each frame of the opening has, on a sparse grid.
COUNT_COLOURS = """
  window.colours = [];
  const put = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (image, ...rest) {
    if (this.canvas.className === "live-opening") {
      window.lastFrame = image;
      const words = new Uint32Array(image.data.buffer);
      colours.push(new Set(Array.from({ length: 2800 }, (_, at) => words[97 * at])).size);
    }
    put.call(this, image, ...rest);
  };
"""
STATE = "[shown.sample, shown.look.view]"


@pytest.fixture
def opening(page):
    assert page.request.get("/opening.json", timeout=240_000).ok  # It may have to be compiled.
    return page.locator(".live-opening")


def test_the_regions_grow_once_and_rest_in_the_wipe(reader, page, opening):
    page.add_init_script(COUNT_COLOURS)
    page.goto("/?utm_source=elsewhere")
    expect(opening).to_be_visible()
    expect(opening).to_have_count(0)
    flower, colours = sample("flower"), page.evaluate("colours")
    result = seg.felzenszwalb(flower)
    assert colours[0] > 5 * result.count > 5 * colours[-1]
    assert len(set(colours)) > 10
    last_row = page.evaluate("[...lastFrame.data.subarray(4 * 640 * 200, 4 * 640 * 201)]")
    expected = result.mean_colours(flower)[200]
    np.testing.assert_allclose(np.reshape(last_row, (640, 4))[:, :3], expected, rtol=0, atol=1)
    assert reader.shown(STATE) == ["flower", "wipe"]
    assert page.url.endswith("/?utm_source=elsewhere")
    reader.press("Coins")
    reader.press("Flower")
    reader.until("shown.sample === 'flower'")
    assert page.evaluate("colours") == colours


def test_any_control_ends_the_opening(reader, page, opening):
    page.goto("/")
    expect(opening).to_be_visible()
    reader.slider("Blur").press("Home")
    assert not opening.count()


def test_with_reduced_motion_it_opens_at_rest(reader, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.emulate_media(reduced_motion="reduce")
    assert reader.visit("/").shown(STATE) == ["flower", "wipe"]
    assert not [url for url in asked if "opening" in url]


def test_a_trace_that_never_comes_does_not_hide_the_result(reader, page):
    page.route("**/opening.json", lambda route: None)
    reader.visit("/")
    expect(page.locator(".live-opening")).to_have_count(0)


@pytest.mark.parametrize("size", [{"width": 1440, "height": 900}, PHONE])
def test_the_first_screen_takes_at_most_25_requests_and_none_fails(reader, page, opening, size):
    asked, failed = [], []
    for event in ("request", "websocket"):
        page.on(event, lambda request: asked.append(request.url))
    page.on("response", lambda reply: reply.ok or failed.append(reply.url))
    page.set_viewport_size(size)
    reader.visit("/")
    expect(opening).to_have_count(0)
    page.wait_for_load_state("networkidle")
    assert 5 < len(asked) <= 25, asked
    assert not failed


@pytest.mark.parametrize("query", ["k=500", "compare.methods=otsu", "kmeans.clusters=4"])
def test_a_link_with_settings_means_coffee_in_mean_colours(reader, page, query):
    assert reader.visit(f"/?{query}").shown(STATE) == ["coffee", "mean"]
    assert not page.locator(".live-opening").count()


def test_the_address_always_opens_what_is_on_screen(reader, page):
    page.emulate_media(reduced_motion="reduce")
    reader.visit("/")
    page.get_by_role("checkbox", name="Otsu").check()
    expect(page).to_have_url(re.compile("otsu"))
    assert reader.visit(page.url).shown(STATE) == ["flower", "wipe"]
    reader.visit("/").press("Coffee")
    reader.part("root").get_by_role("radio", name="Mean colour").check()
    expect(page).to_have_url(re.compile(r"/\?(?=.*sample=coffee)(?!.*view=)"))


def test_share_copies_a_link_to_what_is_on_screen_and_says_what_it_lacks(reader, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    reader.visit("/").slider("Scale k").press("End")
    reader.press("Share")
    expect(reader.part("status")).to_have_text("Link copied. It works only on this computer.")
    reader.visit(page.evaluate("navigator.clipboard.readText()"))
    assert reader.shown(f"[...{STATE}, shown.values.k]") == ["flower", "wipe", 10000]
    reader.press("Start camera")
    reader.until("shown.name === 'Camera'")
    reader.press("Share")
    expect(reader.part("status")).to_contain_text("not your picture")


def test_the_header_moves_within_the_page_and_loses_nothing(reader, page):
    reader.visit().slider("Scale k").press("End")
    expect(page).to_have_url(re.compile("k=10000"))
    page.evaluate("window.kept = true")
    for name in ("Compare", "Learn", "Library", "Live", "segscope"):
        page.get_by_role("banner").get_by_role("link", name=name).click()
    assert page.evaluate("window.kept")
    page.get_by_role("link", name="Python library").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The Python library")


def test_video_controls_appear_with_the_sample_clip_and_timings_on_request(reader, page):
    video_only = [*map(reader.part, ("steady", "rate", "playback")), page.get_by_text("Data saver")]
    reader.visit()
    for part in [*video_only, reader.part("stages")]:
        expect(part).to_be_hidden()
    page.get_by_text("by stage").click()
    expect(reader.part("stages")).to_contain_text("sort", use_inner_text=True)
    reader.press("Video: Big Buck Bunny")
    expect(reader.part("rate")).to_have_text(re.compile(r"\d"))
    for part in video_only:
        expect(part).to_be_visible()
    expect(page).to_have_url(re.compile("sample=bunny"))


def test_the_clip_plays_where_there_is_no_h264(reader, page):
    page.add_init_script("HTMLMediaElement.prototype.canPlayType = () => ''")
    reader.visit("/?sample=bunny").until("shown.name === 'bunny.webm' && shown.map.count > 10")


@pytest.mark.parametrize("path", ["/?k=300", "/learn/otsu"])
def test_a_browser_that_is_too_old_is_told_so(browser, site, path):
    with browser.new_page(base_url=site.url) as page:
        page.goto(path)
        expect(page.get_by_text("too old")).to_be_hidden()
        page.add_init_script("delete window.OffscreenCanvas")
        page.reload()
        expect(page.get_by_text("too old")).to_be_visible()
