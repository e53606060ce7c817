"""States that Chromium itself can be put in. test_footage.py has those that need a mock camera."""

import pytest
from playwright.sync_api import expect

from benchmarks.browser import chromium
from tests.browser.live.reader import Reader

FAKE_CAMERA = "--use-fake-device-for-media-stream"


@pytest.mark.parametrize(
    ("flags", "words", "remedy"),
    [
        ([FAKE_CAMERA, "--deny-permission-prompts"], "blocked", "Try again"),
        ([f"{FAKE_CAMERA}=device-count=0", "--use-fake-ui-for-media-stream"], "No camera", "Open"),
    ],
    ids=["refused", "missing"],
)
def test_a_camera_that_will_not_start_is_explained_and_the_picture_stays(
    site, flags, words, remedy
):
    with chromium(flags) as browser:
        reader = Reader(browser.new_page(base_url=site.url))
        reader.visit().press("Start camera")
        expect(reader.part("problem")).to_contain_text(words)
        expect(reader.part("remedy")).to_contain_text(remedy)
        expect(reader.part("camera")).to_have_text("Start camera")
        reader.slider("Blur").press("Home")
        reader.until("shown.sample === 'coffee' && shown.values.sigma === 0")


def test_a_phone_on_plain_http_is_offered_a_photo_and_a_link_to_copy(site):
    with chromium(["--host-resolver-rules=MAP testserver 127.0.0.1", "--no-proxy-server"]) as app:
        page = app.new_page(has_touch=True, is_mobile=True)
        reader = Reader(page).visit(f"http://testserver:{site.port}/?k=77")
        assert not page.evaluate("isSecureContext")
        page.get_by_role("button", name="Start camera").tap()
        expect(reader.part("problem")).to_contain_text("HTTPS")
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Take a photo").tap()
        assert chooser.value.element.get_attribute("capture") == "environment"
        page.get_by_role("button", name="Share").tap()
        expect(reader.part("problem")).to_contain_text(f"Copy this link: {page.url}")
