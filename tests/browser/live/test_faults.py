import json

from playwright.sync_api import expect
from websockets.sync.client import connect

from benchmarks.launch import running_site
from benchmarks.live_client import encoded
from tests.pictures import sample

PHOTO = encoded(sample("cat", (200, 150)), "PNG")


def test_the_photo_and_its_settings_survive_a_restart(reader):
    with running_site() as first:
        reader.visit(f"{first.url}/?k=77").open("mine.png", PHOTO, "image/png")
        reader.until("shown.name === 'mine.png'")
    expect(reader.part("status")).to_contain_text("Reconnecting")
    reader.slider("Blur").press("Home")
    with running_site(port=first.port):
        reader.until("shown.name === 'mine.png' && shown.values.k === 77 && !shown.values.sigma")
        expect(reader.part("status")).to_be_empty()


def test_a_full_server_is_retried(reader, page):
    with running_site(live_sockets=1) as site:
        with connect(f"ws://127.0.0.1:{site.port}/ws/live", proxy=None):
            page.goto(f"{site.url}/?sample=coffee")
            expect(reader.part("status")).to_contain_text("full")
        reader.until("shown.sample === 'coffee'")
        expect(reader.part("status")).to_be_empty()


def test_an_idle_socket_is_reopened_when_it_is_needed(reader, page):
    with running_site(live_idle_seconds=2) as site:
        sockets = []
        page.on("websocket", lambda socket: sockets.append(socket))
        reader.visit(f"{site.url}/?sample=coffee")
        if not sockets[-1].is_closed():
            sockets[-1].wait_for_event("close")
        reader.slider("Blur").press("Home")
        reader.until("shown.values.sigma === 0")
        assert reader.sent[-1][0]["sample"] == "coffee"


def test_a_still_that_the_server_has_let_go_is_sent_again(reader):
    with running_site(memory_bytes=8 * 400_000) as site:  # Room for a reply, not for the photo.
        reader.visit(f"{site.url}/?sample=coffee").slider("Blur").press("Home")
        reader.until("shown.values.sigma === 0")
    assert [header.get("sample") for header, _ in reader.sent] == ["coffee", None, "coffee"]
    expect(reader.part("problem")).to_be_hidden()


def test_compiling_is_explained_over_the_plain_picture(reader, page):
    notice = json.dumps({"type": "compiling", "method": "felzenszwalb"})
    page.route_web_socket(
        "**/ws/live", lambda socket: socket.on_message(lambda _: socket.send(notice))
    )
    page.goto("/?sample=coffee")
    expect(reader.part("status")).to_contain_text("compiling")
    assert reader.colour_at(0.5, 0.5) == sample("coffee")[200, 300].tolist()


def test_a_source_chosen_while_the_server_is_away_comes_when_it_is_back(reader):
    with running_site() as first:
        reader.visit(f"{first.url}/?sample=coins").press("Start camera")
        reader.until("shown.name === 'Camera'")
    reader.press("Stop camera")
    expect(reader.part("count")).to_have_text("–")
    reader.press("Cat")
    expect(reader.part("problem")).to_contain_text("could not be reached")
    expect(reader.part("remedy")).to_have_text("Try again")
    with running_site(port=first.port):
        expect(reader.part("size")).to_have_text("451 × 300")
        expect(reader.part("problem")).to_be_hidden()


def test_a_503_for_a_sample_can_be_tried_again(reader, page):
    page.route("**/cat.webp", lambda route: route.fulfill(status=503, body="<h1>"), times=1)
    reader.visit().press("Cat")
    expect(reader.part("problem")).to_contain_text("Try again shortly")
    reader.press("Try again")
    reader.until("shown.sample === 'cat'")


def test_a_folder_is_not_blamed_on_the_connection(reader, page, tmp_path):
    box = reader.visit().part("canvas").bounding_box()
    mouse = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        place = {"x": box["x"] + 9, "y": box["y"] + 9}
        mouse.send("Input.dispatchDragEvent", {"type": kind, "data": data, **place})
    expect(reader.part("problem")).to_contain_text("If it is a folder")


def test_a_photo_that_was_renamed_can_still_be_saved_at_full_size(reader, page, tmp_path):
    path = tmp_path / "large.jpg"
    path.write_bytes(encoded(sample("cat", (1600, 900))))
    reader.visit().part("open-file").set_input_files(path)
    reader.until("shown.name === 'large.jpg'")
    path.rename(tmp_path / "other.jpg")
    reader.press("Download")
    page.get_by_role("button", name="at full size").click()
    expect(page.get_by_role("dialog", name="full size")).to_contain_text("at 1600 × 900")
