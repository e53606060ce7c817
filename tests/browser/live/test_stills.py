import re

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import segmentation as seg
from benchmarks.live_client import encoded
from server.live.wire import LIVE_METHODS
from tests.browser.compare.panel import on_screen
from tests.browser.live.reader import Reader
from tests.exports import opened
from tests.pictures import discs, sample
from tests.server.files import tiff

# Two regions. The left one has faint stripes, so that its mean differs from its pixels.
HALVES = np.zeros((100, 200, 3), np.uint8)
HALVES[:, :100], HALVES[::2, :100], HALVES[:, 100:] = (200, 0, 0), (202, 0, 0), (0, 0, 90)


@pytest.fixture
def halves(reader):
    reader.visit("/?sigma=0&min_size=0&k=1000")
    reader.open("halves.png", encoded(HALVES, "PNG"), "image/png")
    expect(reader.part("count")).to_have_text("2")
    return reader


@pytest.mark.parametrize("size", [(1280, 720), (360, 640)])
def test_it_opens_segmented_with_its_controls_on_the_first_screen(reader, page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    reader.visit()
    assert np.array_equal(reader.labels(), seg.felzenszwalb(sample("coffee")).labels)
    for part in (*map(reader.part, ("canvas", "camera", "compare")), reader.slider("Minimum size")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_on_a_phone_the_picture_stays_while_its_controls_scroll(reader, page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    reader.visit().part("count").evaluate("(part) => part.scrollIntoView({block: 'center'})")
    assert page.evaluate("scrollY") > 100
    expect(reader.part("canvas")).to_be_in_viewport(ratio=0.99)


def test_on_a_phone_focus_is_never_under_the_picture(reader, page):
    page.set_viewport_size({"width": 360, "height": 640})
    reader.visit("/?method=kmeans").part("root").locator("summary").focus()
    page.evaluate("scrollBy(0, 200)")
    for _ in range(14):
        page.keyboard.press("Shift+Tab")
        stage, focused = reader.part("stage").bounding_box(), page.locator(":focus").bounding_box()
        assert focused["y"] >= stage["y"] + stage["height"]


def test_on_a_phone_no_value_is_cut_off(reader, page):
    page.set_viewport_size({"width": 360, "height": 640})
    reader.visit("/?method=otsu&threshold=155")
    for name in LIVE_METHODS:
        reader.part("root").get_by_role("combobox", name="Method").select_option(name)
        outputs = reader.part(f"method-{name}").locator("output")
        assert outputs.evaluate_all("(all) => all.every((e) => e.scrollWidth <= e.clientWidth)")
        assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize(("width", "density", "line"), [(1440, 1, 1), (1000, 2, 2), (360, 3, 2)])
def test_a_boundary_is_a_sharp_line_on_any_screen(browser, site, width, density, line):
    size = {"width": width, "height": 800}
    with browser.new_page(base_url=site.url, viewport=size, device_scale_factor=density) as page:
        reader = Reader(page).visit("/?sigma=0&min_size=0&k=1000&view=boundaries")
        reader.open("halves.png", encoded(HALVES, "PNG"), "image/png")
        expect(reader.part("count")).to_have_text("2")
        screen = opened(reader.part("canvas").screenshot())[..., :3]
    assert (screen[len(screen) // 2] == (255, 236, 110)).all(axis=1).sum() == line


def test_a_boundary_stands_out_from_any_colour(reader):
    def luminance(rgb):
        share = rgb / 255
        linear = np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    colours = [(grey,) * 3 for grey in range(0, 256, 51)] + [(135,) * 3, (255, 236, 110), (0,) * 3]
    stripes = np.array([colours], np.uint8).repeat(200, axis=0).repeat(92, axis=1)
    reader.visit("/?sigma=0&min_size=0&k=0&view=boundaries")
    reader.open("stripes.png", encoded(stripes, "PNG"), "image/png")
    expect(reader.part("count")).to_have_text(str(len(colours)))
    row = on_screen(reader.part("picture"))[100]
    is_light = (row == (255, 236, 110)).all(axis=1)
    lines = np.flatnonzero(is_light[:-1] & ~is_light[1:])
    assert len(lines) == len(colours) - 1
    for at in lines:
        strokes, ground = luminance(row[at : at + 2]), luminance(row[at + 9])
        assert np.maximum(strokes / ground, ground / strokes).max() > 3


def test_sliders_send_values_alone_and_the_link_brings_them_back(halves, page):
    halves.slider("Scale k").press("Home")
    halves.until("shown.values.k === 0")
    assert np.array_equal(halves.labels(), seg.felzenszwalb(HALVES, 0, 0, 0).labels)
    assert sum(bool(file) for _, file in halves.sent) == 1
    halves.press("Coins")
    page.get_by_role("radio", name="Distinct colours").check()
    expect(page).to_have_url(re.compile("(?=.*view=distinct).*sample=coins"))
    halves.visit(page.url)
    assert halves.shown("[shown.sample, shown.values.k, shown.look.view]") == [
        "coins",
        0,
        "distinct",
    ]
    halves.press("Reset")
    halves.until("shown.values.k === 300 && shown.values.sigma === 0.8")


def test_a_deep_stack_is_visible_explained_and_measured_in_its_own_units(reader, page):
    stack = np.array([discs(500, 913, "u2")] * 2)
    reader.visit("/?method=otsu").open("cells.tif", tiff(stack), "image/tiff")
    expect(reader.part("note")).to_contain_text("500 as black and 913 as white")
    expect(reader.part("note")).to_contain_text("first of the file’s 2 pages")
    assert np.array_equal(reader.labels(), discs())
    assert reader.colour_at(0.25, 0.25) == [255, 255, 255]
    page.get_by_role("button", name="Download").first.click()
    with page.expect_download() as download:
        page.get_by_text("as a table").first.click()
    table = np.genfromtxt(download.value.path(), delimiter=",", names=True)
    assert table["mean_red"].tolist() == [500, 913]


def test_a_link_with_bad_values_says_so_and_uses_the_rest(reader):
    reader.visit("/?k=NaN&sigma=-1&min_size=33&method=<b>&view=x&sample=../x")
    expect(reader.part("problem")).to_contain_text("method, sigma, k, view")
    assert reader.shown("shown.values") == {"sigma": 0.8, "k": 300, "min_size": 33}


def test_views_and_pointing_need_no_round_trip(halves, page):
    sent = len(halves.sent)
    assert halves.colour_at(0.2, 0.505) == [201, 0, 0]
    page.get_by_role("radio", name="Wipe").check()
    assert halves.colour_at(0.2, 0.505)[0] in (200, 202)
    halves.slider("Wipe").press("Home")
    assert halves.colour_at(0.2, 0.505) == [201, 0, 0]
    page.get_by_role("radio", name="Boundaries").check()
    assert halves.colour_at(0.4995, 0.5) == [255, 236, 110]
    page.get_by_role("radio", name="Mean colour").check()
    halves.point_at(0.8, 0.5)
    expect(halves.part("tag")).to_have_text("10,000 px, 50.0% · #00005a")
    assert halves.colour_at(0.8, 0.5) == [0, 0, 90]
    assert halves.colour_at(0.2, 0.5)[0] < 150
    page.mouse.move(0, 0)
    for key in ("ArrowLeft", "Enter"):
        halves.part("canvas").press(key)
    expect(halves.part("tag")).to_contain_text("#c90000 · pinned")
    assert len(halves.sent) == sent


@pytest.mark.parametrize("event", ["DragEvent('drop'", "ClipboardEvent('paste'"])
def test_a_file_can_be_dropped_or_pasted(reader, page, event):
    reader.visit()
    page.evaluate(
        f"""(bytes) => {{
          const data = new DataTransfer();
          data.items.add(new File([new Uint8Array(bytes)], "given"));
          dispatchEvent(new {event}, {{dataTransfer: data, clipboardData: data}}));
        }}""",
        list(encoded(HALVES, "PNG")),
    )
    expect(reader.part("size")).to_have_text("200 × 100")


def test_a_bad_file_is_explained_and_the_picture_stays(halves):
    halves.open("notes.png", b"not a picture", "image/png")
    expect(halves.part("problem")).to_contain_text("not a picture that we read")
    halves.open("film.mp4", b"not a film", "video/mp4")
    expect(halves.part("problem")).to_contain_text("cannot play that video")
    halves.slider("Blur").press("ArrowRight")
    halves.until("shown.name === 'halves.png' && shown.values.sigma === 0.1")


def test_a_large_photo_is_shrunk_and_the_page_says_so(reader):
    reader.visit().open("large.jpg", encoded(sample("cat", (2560, 1440))), "image/jpeg")
    expect(reader.part("note")).to_contain_text("2560 × 1440; it was shrunk to 1280 × 720")


def test_every_live_method_has_its_own_controls(reader):
    reader.visit("/?sample=coins")
    for name, method in LIVE_METHODS.items():
        reader.part("root").get_by_role("combobox", name="Method").select_option(label=method.title)
        reader.until(f"shown.method === '{name}'")
        assert reader.shown("shown.values") == method.defaults
        expect(reader.part("root").get_by_role("group", name=method.title)).to_be_visible()
        expect(reader.part("steady")).to_have_js_property("hidden", name != "felzenszwalb")


def test_canny_shows_its_own_edge_pixels(reader):
    reader.visit("/?method=canny&view=boundaries&sample=cat")
    edges = seg.canny(sample("cat")).arrays["edges"]
    for row, column in np.argwhere(edges)[::2000]:
        share = (column + 0.5) / edges.shape[1], (row + 0.5) / edges.shape[0]
        assert reader.colour_at(*share) == [255, 236, 110]
    assert reader.shown("shown.map.edges.areas[1]") == edges.sum()


def test_the_compare_button_tells_its_listeners(reader, page):
    reader.visit()
    page.evaluate("""async () => {
      const { liveView } = await import("./static/js/live/main.js");
      liveView.addEventListener("compare", () => window.heard = true);
    }""")
    reader.press("Compare this frame")
    assert page.evaluate("window.heard")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_has_no_accessibility_faults(reader, page, scheme):
    page.emulate_media(color_scheme=scheme)
    reader.visit("/?view=wipe&k=no")
    report = Axe().run(page, context="#live")
    assert report.violations_count == 0, report.generate_report()
