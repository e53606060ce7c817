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
            page.goto(site.url)
            expect(reader.part("status")).to_contain_text("full")
        reader.until("shown.sample === 'coffee'")
        expect(reader.part("status")).to_be_empty()


def test_an_idle_socket_is_reopened_when_it_is_needed(reader, page):
    with running_site(live_idle_seconds=2) as site:
        sockets = []
        page.on("websocket", lambda socket: sockets.append(socket))
        reader.visit(site.url)
        if not sockets[-1].is_closed():
            sockets[-1].wait_for_event("close")
        reader.slider("Blur").press("Home")
        reader.until("shown.values.sigma === 0")
        assert reader.sent[-1][0]["sample"] == "coffee"


def test_a_still_that_the_server_has_let_go_is_sent_again(reader):
    with running_site(memory_bytes=8 * 400_000) as site:  # Room for a reply, not for the photo.
        reader.visit(site.url).slider("Blur").press("Home")
        reader.until("shown.values.sigma === 0")
    assert [header.get("sample") for header, _ in reader.sent] == ["coffee", None, "coffee"]
    expect(reader.part("problem")).to_be_hidden()


def test_compiling_is_explained_over_the_plain_picture(reader, page):
    notice = json.dumps({"type": "compiling", "method": "felzenszwalb"})
    page.route_web_socket(
        "**/ws/live", lambda socket: socket.on_message(lambda _: socket.send(notice))
    )
    page.goto("/")
    expect(reader.part("status")).to_contain_text("compiling")
    assert reader.colour_at(0.5, 0.5) == sample("coffee")[200, 300].tolist()
