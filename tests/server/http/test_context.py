"""Limits and ill-behaved clients, against a real server with little room."""

import contextlib
import json
import socket
import time

import httpx2
import psutil
import pytest

from benchmarks.launch import running_site
from tests.server.files import noise, saved

ROOM = 12 * 2**20
ENDLESS = "spatial_radius=64&kernel=gaussian&tolerance=1e-5"
SLOW = "sample=pagoda&methods=mean_shift" + f"&{ENDLESS}".replace("&", "&mean_shift.")


@pytest.fixture(scope="module")
def site():
    settings = {
        "upload_bytes": ROOM,
        "memory_bytes": 8 * ROOM * 8 // 7 + 16,  # An upload may take 7/8 of an eighth.
        "stall_seconds": 2,
        "workers": 1,
        "waiting_jobs": 2,
        "jobs_per_tab": 1,
        "time_limits": json.dumps({"mean_shift": 999, "gaussian_mixture": 1e-6}),
        "clock_seconds": 999,
    }
    with running_site(ready="/", **settings) as running:
        compile_first = f"{running.url}/api/compare?{SLOW}&max_pixels=100"
        httpx2.post(compile_first, trust_env=False, timeout=500).raise_for_status()
        yield running


@contextlib.contextmanager
def raw_request(site, target, length, body=b""):
    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.settimeout(120)
        connection.connect(("127.0.0.1", site.port))
        head = f"POST {target} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"
        connection.sendall(head.encode() + body)
        yield connection


def eventually(condition):
    give_up = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.05)


def all_room_is_free(http):
    return http.post("/api/image", content=bytes(ROOM)).status_code == 415


def test_a_large_upload_is_refused_from_its_header_or_as_it_arrives(site, http):
    with raw_request(site, "/api/image", ROOM + 1) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"
    reply = http.post("/api/image", content=iter([bytes(2**20)] * 13))
    assert reply.status_code == 413
    assert "12 MB" in reply.json()["detail"]
    assert all_room_is_free(http)


def test_a_stalled_upload_holds_its_bytes_until_it_is_dropped(site, http):
    with raw_request(site, "/api/image", ROOM, bytes(ROOM - 1)) as stalled:
        with raw_request(site, "/api/image", ROOM) as refused:
            head = refused.recv(2000)
        assert head.startswith(b"HTTP/1.1 503")
        assert b"retry-after: 2" in head
        assert stalled.recv(12) == b"HTTP/1.1 408"
    assert all_room_is_free(http)


def test_a_client_that_vanishes_mid_upload_leaks_nothing(site, http):
    with raw_request(site, "/api/image", ROOM, bytes(ROOM // 2)):
        pass
    eventually(lambda: all_room_is_free(http))


def test_a_client_that_never_reads_is_dropped(site, http):
    file = saved(noise(1500, 1200) // 128, "PNG")
    with raw_request(site, "/api/segment/otsu?format=npy", len(file), file) as connection:
        assert connection.recv(12) == b"HTTP/1.1 200"
        port = connection.getsockname()[1]
        server = psutil.Process(site.process.pid)
        eventually(lambda: all(port not in one.raddr for one in server.net_connections()))
    assert all_room_is_free(http)


def test_a_client_that_never_asks_is_dropped(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=120) as connection:
        connection.sendall(b"GET / HT")
        with contextlib.suppress(ConnectionResetError):
            assert connection.recv(1) == b""


def test_connections_past_the_limit_are_refused_and_then_cut():
    with running_site(ready="/", connections=3) as few, contextlib.ExitStack() as held:
        server = psutil.Process(few.process.pid)
        eventually(lambda: not any(one.raddr for one in server.net_connections()))
        *_, refused, _, _, cut = (
            held.enter_context(socket.create_connection(("127.0.0.1", few.port), timeout=120))
            for _ in range(7)
        )
        assert cut.recv(1) == b""
        refused.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        head = refused.recv(2000)
        assert head.startswith(b"HTTP/1.1 503")
        assert b"retry-after: 2" in head
        held.close()
        few.wait_for("/")


def test_a_reply_that_could_never_fit_is_not_worth_retrying(http):
    file = saved(noise(2000, 2000) // 255, "PNG")
    reply = http.post("/api/segment/felzenszwalb?format=npy", content=file)
    assert reply.status_code == 413
    assert "fewer pixels" in reply.json()["detail"]


def test_a_time_capped_result_says_so(http):
    answer = http.post("/api/segment/gaussian_mixture?sample=cat").json()
    assert answer["stopped"] == "deadline"


def test_waits_are_shown_excess_is_refused_and_leaving_cancels(site, http):
    def compare(query, tab):
        return http.stream("POST", f"/api/compare?{query}", headers={"X-Tab": tab})

    with contextlib.ExitStack() as staying:
        with compare(SLOW, "first") as first:
            running = first.iter_lines()
            assert json.loads(next(running))["state"] == "running"
            with compare(SLOW, "first") as again:
                assert "This tab" in json.loads(again.read())["detail"]
            lines = staying.enter_context(compare("methods=otsu&sample=cat", "second")).iter_lines()
            assert json.loads(next(lines)) == {"method": "otsu", "queued": 1, "state": "queued"}
            with compare(SLOW, "third") as third:
                assert (third.status_code, third.headers["Retry-After"]) == (503, "2")
        assert json.loads(list(lines)[-1])["count"] == 2


def test_leaving_a_plain_request_cancels_its_job(site, http):
    def has_to_wait():
        with http.stream("POST", "/api/compare?sample=cat&methods=otsu") as reply:
            lines = reply.iter_lines()
            if json.loads(next(lines)).get("state") == "running":
                return "labels" not in list(lines)[-1]  # Waits, so as not to queue behind itself.
            return True

    with raw_request(site, f"/api/segment/mean_shift?sample=pagoda&{ENDLESS}", 0):
        eventually(has_to_wait)
    eventually(lambda: not has_to_wait())
