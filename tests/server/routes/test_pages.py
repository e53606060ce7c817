import base64
import re
from urllib.parse import urljoin

import numpy as np
import pytest
from fastapi.testclient import TestClient

import segmentation as seg
from server.app import create_app
from server.chapters.chapter import all_chapters
from server.manual import manual_pages
from tests.exports import opened
from tests.pictures import sample

FLOWER = sample("flower")


@pytest.fixture(scope="module")
def client():
    return TestClient(create_app())


def test_the_contents_and_the_next_links_give_the_same_order(client):
    listed = re.findall(r'href="\./learn/([\w-]+)">\s*<img', client.get("/").text)
    assert listed == list(all_chapters())
    for at, slug in enumerate(listed):
        html = client.get(f"/learn/{slug}").text
        assert re.findall(r'rel="next" href="([\w-]+)"', html) == listed[at + 1 : at + 2]
        assert re.findall(r'rel="prev" href="([\w-]+)"', html) == listed[:at][-1:]


@pytest.mark.parametrize(("path", "root"), [("/gone", "./"), ("/learn/<b>gone", "../")])
def test_a_lost_reader_gets_a_page_with_the_contents(client, path, root):
    response = client.get(path)
    assert response.status_code == 404
    assert f'href="{root}learn/felzenszwalb"' in response.text
    assert "gone" not in response.text


def test_a_lost_script_gets_json(client):
    assert client.get("/api/gone").json() == {"detail": "Not Found"}


@pytest.mark.parametrize("path", ["/?k=1", "/learn/otsu", "/docs/methods/otsu.md"])
def test_a_link_has_a_preview_with_a_whole_address(client, path):
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]+)"', client.get(path).text))
    assert "segscope" in tags["title"]
    assert tags["description"]
    assert tags["image"] == "http://testserver/preview.jpg"


def test_the_preview_has_the_size_that_other_sites_want(client):
    assert opened(client.get("/preview.jpg").content).shape == (630, 1200, 3)


def test_every_link_into_and_within_the_manual_leads_somewhere(client):
    texts, waiting = {}, [("http://testserver/", "")]
    while waiting:
        url, anchor = waiting.pop()
        if url not in texts:
            response = client.get(url)
            assert response.status_code == 200, url
            texts[url] = response.text
            links = re.findall(r'href="(?!http)([^"#]*\.md)#?([^"]*)"', response.text)
            waiting += [(urljoin(url, path), anchor) for path, anchor in links]
        assert not anchor or f'id="{anchor}"' in texts[url], (url, anchor)
    assert len(texts) == len(manual_pages()) + 1
    assert client.get("/docs/%2e%2e/README.md").status_code == 404


@pytest.mark.parametrize("path", ["/static/js/front.js", "/opening.json", "/thumbnails.jpg"])
def test_what_the_front_page_loads_is_not_sent_twice(client, path):
    cached = {"If-None-Match": client.get(path).headers["ETag"]}
    assert client.get(path, headers=cached).status_code == 304


def test_the_opening_shows_the_real_components_at_every_step(client):
    def array(name):
        return np.frombuffer(base64.b64decode(sent[name]["data"]), sent[name]["dtype"])

    def components(vertices, joined_to, joined_at, step):
        while (moving := joined_at[vertices] <= step).any():
            vertices = np.where(moving, joined_to[vertices], vertices)
        return vertices

    sent, trace = client.get("/opening.json").json(), seg.felzenszwalb(FLOWER, trace=True).trace
    pixels = np.arange(len(trace["joined_to"]))
    for step in (20, 60, sent["steps"] - 1):
        real = components(pixels, trace["joined_to"], trace["joined_at"], step)
        drawn = array("appears_at") <= step
        assert np.array_equal(drawn, np.bincount(real)[real] >= 30)
        ours = components(array("appears_in"), array("joined_to"), array("joined_at"), step)[drawn]
        assert (
            len(set(zip(ours, real[drawn], strict=True))) == len(set(ours)) == len(set(real[drawn]))
        )
    assert drawn.all()
