import re
from pathlib import Path
from types import SimpleNamespace

import cv2

from tests.pictures import sample


def test_the_camera_recipe_in_the_docs_runs(monkeypatch, capsys):
    frames, shown = iter([sample("coffee", (96, 64))] * 3), []
    camera = SimpleNamespace(read=lambda: (True, next(frames, None)))
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: camera)
    monkeypatch.setattr(cv2, "waitKey", lambda _: -1)
    monkeypatch.setattr(cv2, "imshow", lambda _, image: shown.append(image.shape))
    page = (Path(__file__).parents[3] / "docs/video.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert shown == [(64, 96, 3)] * 3
    assert len(set(capsys.readouterr().out.splitlines())) == 1
