import os

from starlette.testclient import TestClient

from server.http.static_files import TaggedFiles


def test_a_tag_follows_the_content_and_not_the_date(tmp_path):
    def release(name, text, date):
        module = tmp_path / name / "main.js"
        module.parent.mkdir()
        module.write_text(text)
        os.utime(module, (date, date))
        return TestClient(TaggedFiles(directory=module.parent))

    first = release("first", "one", 1000).get("/main.js")
    assert first.headers["Content-Type"].startswith("text/javascript")
    cached = {"If-None-Match": first.headers["ETag"]}
    assert release("replica", "one", 2000).get("/main.js", headers=cached).status_code == 304
    assert release("upgrade", "two", 1000).get("/main.js", headers=cached).text == "two"
