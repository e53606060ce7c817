"""What holds for each file in templates/chapters/. `-k chapter-otsu` picks one."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from fastapi.testclient import TestClient
from markdown_it import MarkdownIt
from PIL import Image

from server.app import create_app
from server.chapters.chapter import all_chapters
from server.chapters.page import render_body
from server.images.samples import SAMPLES
from server.settings import Settings
from tools.shoot import computed_facts

pytestmark = pytest.mark.parametrize(
    "chapter", all_chapters().values(), ids=lambda chapter: f"chapter-{chapter.slug}"
)

RECORD_AGAIN = "run: python -m tools.shoot record SLUG"


@pytest.fixture(scope="module")
def client():
    return TestClient(create_app())


def body_of(chapter):
    return render_body(chapter, root="../", settings=Settings())


def test_it_renders_with_no_latex_left_over(client, chapter):
    response = client.get(f"/learn/{chapter.slug}")
    assert response.status_code == 200
    text = re.sub(r"<(pre|script|code)\b.*?</\1>|<[^>]*>", "", response.text, flags=re.DOTALL)
    assert not re.findall(r".{0,30}(?:[$\\]|\]\().{0,30}", text)


def test_it_has_the_parts_that_every_chapter_has(chapter):
    html = body_of(chapter).html
    assert html.count('class="exercise"') >= 2
    if chapter.method:
        assert 'class="reference"' in html
        assert chapter.papers
    assert [each.number for each in all_chapters().values()].count(chapter.number) == 1


def test_its_snippets_run(chapter, tmp_path, monkeypatch):
    with Image.open(SAMPLES["coffee"].path) as photo:
        photo.resize((180, 120)).save(tmp_path / "photo.jpg")
    monkeypatch.chdir(tmp_path)
    tokens = MarkdownIt().parse(body_of(chapter).markdown)
    snippets = [token.content for token in tokens if token.info.strip() == "python"]
    assert snippets
    names = {}
    for snippet in snippets:
        exec(snippet, names)


def test_its_numbers_are_what_the_code_gives_today(chapter):
    assert chapter.recording()["facts"] == computed_facts(chapter.slug), RECORD_AGAIN


def test_every_panel_has_a_resting_picture(chapter):
    html = body_of(chapter).html
    pictures = re.findall(r'<img class="resting" src="[^"]*/([^"/]+)"', html)
    assert len(pictures) == html.count("data-panel=") > 0, RECORD_AGAIN
    saved = {path.name for path in chapter.recording_folder.glob("*.webp")}
    assert saved == {*pictures, "thumbnail.webp"}, RECORD_AGAIN


def test_its_ids_are_unique_and_its_links_lead_somewhere(client, chapter):
    here = f"/learn/{chapter.slug}"
    html = client.get(here).text
    ids = re.findall(r' id="([^"]+)"', html)
    assert sorted(ids) == sorted(set(ids))
    broken = []
    for link in set(re.findall(r'<a [^>]*href="([^"]+)"', body_of(chapter).html)):
        target = urlsplit(urljoin(here, unescape(link)))
        if not target.netloc:
            page = client.get(target.path)
            if page.is_error or (target.fragment and f'id="{target.fragment}"' not in page.text):
                broken.append(link)
    assert not broken
