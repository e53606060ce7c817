import re

import pytest
from fastapi.testclient import TestClient

from server.app import create_app
from server.chapters.chapter import all_chapters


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
