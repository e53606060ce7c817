import io
import threading
import time

from fastapi.testclient import TestClient
from PIL import Image

from benchmarks.live_client import unpack
from server.app import create_app
from server.live import frames
from server.live.wire import pack
from server.pool.job import Job
from server.warm_up import WARM_UPS


def settled_health(client):
    while (response := client.get("/healthz")).json()["status"] == "compiling":
        time.sleep(0.02)
    return response.status_code, response.json()["status"]


def test_health_and_frames_wait_for_the_compiler(monkeypatch):
    compiled = threading.Event()
    monkeypatch.setitem(WARM_UPS, "live", Job(lambda deadline: compiled.wait(), "live"))
    with TestClient(create_app()) as client, client.websocket_connect("/ws/live") as socket:
        assert client.get("/").status_code == 200
        assert client.get("/healthz").status_code == 503
        socket.send_bytes(pack(5, {"sample": "coins"}))
        assert socket.receive_json() == {"type": "compiling", "method": "felzenszwalb"}
        compiled.set()
        assert unpack(socket.receive_bytes()).frame == 5
        assert settled_health(client) == (200, "ready")


def test_a_kernel_that_cannot_compile_is_unhealthy(monkeypatch):
    monkeypatch.setitem(WARM_UPS, "live", Job(lambda deadline: 1 / 0, "live"))
    with TestClient(create_app()) as client:
        assert settled_health(client) == (503, "failed")


def test_thumbnails():
    client = TestClient(create_app())
    with Image.open(io.BytesIO(client.get("/thumbnails/coins").content)) as thumbnail:
        assert thumbnail.size == (96, 96)
    assert client.get("/thumbnails/nothing").status_code == 404


def test_a_fault_of_ours_is_logged_and_not_blamed_on_the_frame(monkeypatch, caplog):
    def fail(*_):
        raise ValueError("singular matrix")

    with TestClient(create_app()) as client, client.websocket_connect("/ws/live") as socket:
        assert settled_health(client) == (200, "ready")
        monkeypatch.setattr(frames, "run_method", fail)
        socket.send_bytes(pack(5, {"sample": "coins"}))
        answer = socket.receive_json()
    assert answer["code"] == "failed"
    assert "singular" not in answer["detail"]
    assert "singular matrix" in caplog.text
