"""Controls that exclude each other: in the live view, on a card and in a link."""

import json

import pytest
from playwright.sync_api import expect

from server.live.wire import PREFIX
from tests.browser.compare.panel import Panel


def holds(reader, values):
    reader.until(" && ".join(f"shown.values.{k} === {json.dumps(v)}" for k, v in values.items()))
    expect(reader.part("problem")).to_be_hidden()


@pytest.mark.parametrize(
    ("query", "in_the_link", "moves"),
    [
        (
            "method=otsu&classes=3&threshold=100",
            {"classes": 3, "threshold": None},
            [
                ("Threshold", "End", {"classes": 2, "threshold": 255}),
                ("Classes", "End", {"classes": 6, "threshold": None}),
            ],
        ),
        (
            "method=canny&low=9&high=2",
            {"low": 9, "high": 9},
            [("High", "Home", {"low": 0, "high": 0}), ("Low", "End", {"low": 30, "high": 30})],
        ),
        (
            "method=multiscale&level=3&regions=7",
            {"level": 1, "regions": 7},
            [
                ("Level", "End", {"level": 30, "regions": None}),
                ("Regions", "End", {"level": 1, "regions": 500}),
            ],
        ),
    ],
)
def test_the_control_that_was_not_moved_gives_way(reader, query, in_the_link, moves):
    holds(reader.visit(f"/?sample=page&{query}"), in_the_link)
    for slider, key, values in moves:
        reader.slider(slider).press(key)
        holds(reader, values)


def test_a_cards_own_value_wins_over_a_live_one_that_it_excludes(page):
    panel = Panel(page).visit("method=otsu&classes=3&compare.methods=otsu&otsu.threshold=90")
    panel.compare().settle()
    assert panel.asked[-1] == {"methods": "otsu", "otsu.classes": "2", "otsu.threshold": "90"}
    panel.live.slider("Classes").press("End")
    panel.compare().settle()
    assert panel.asked[-1] == {"methods": "otsu", "otsu.classes": "6"}
    panel.press("Settings", "otsu")
    expect(panel.card("otsu").locator(".unused")).to_contain_text("Threshold")


def test_a_refusal_is_put_in_a_readers_words_and_no_download_waits_behind_it(reader, page):
    def refuse(socket):
        def answer(message):
            frame = PREFIX.unpack_from(message)[0]
            error = {"type": "error", "frame": frame, "code": "bad-frame", "detail": "k=None"}
            socket.send(json.dumps(error))

        socket.on_message(answer)

    page.route_web_socket("**/ws/live", refuse)
    page.goto("/?k=77")
    expect(reader.part("problem-text")).to_contain_text("cannot run with these settings")
    expect(reader.part("root").get_by_role("button", name="Download")).to_be_disabled()
