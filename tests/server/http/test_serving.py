"""The server as a process: starting, stopping, and what it leaves behind."""

import asyncio
import os
import signal
import socket
import ssl
import subprocess
import sys
import time
import zlib
from pathlib import Path

import httpx2
import numpy as np
import psutil
import pytest
import trustme

from benchmarks.launch import running_site
from benchmarks.live_client import live_client
from segmentation.compiler.kernel_cache import cache_folder
from server.http import serving
from server.settings import Settings
from tests.server.files import noise, saved

CHECKOUT = Path(__file__).parents[3]
SLOW = "/api/compare?sample=pagoda&methods=mean_shift&mean_shift.spatial_radius=32"


def assert_gone(processes):
    _, left = psutil.wait_procs(processes, timeout=5)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)


def failure(*words, **variables):
    command = [sys.executable, "-m", "server", *words]
    run = subprocess.run(
        command, cwd=CHECKOUT, env=os.environ | variables, capture_output=True, text=True
    )
    assert run.returncode == 1
    assert run.stderr.count("\n") == 1
    return run.stderr


def test_a_busy_port_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port} is already in use" in failure("--port", port)


def test_a_bad_setting_is_named():
    assert failure(SEGSCOPE_WORKERS="0").startswith("SEGSCOPE_WORKERS: ")
    assert failure("--cert", "missing.pem").startswith("--cert: ")


@pytest.mark.parametrize("files", [{"cert": __file__}, {"key": __file__}])
def test_a_bad_certificate_is_explained(files):
    with pytest.raises(serving.StartError, match="--cert"):
        serving.serve(Settings(port=0, **files))


def test_serves_https_on_the_port_that_it_prints(tmp_path):
    authority, cert, key = trustme.CA(), tmp_path / "cert.pem", tmp_path / "key.pem"
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(cert)
    issued.private_key_pem.write_to_path(key)
    trust = ssl.create_default_context(cadata=authority.cert_pem.bytes().decode())
    flags = ["--no-browser", "--port", "0", "--cert", cert, "--key", key]
    command = [sys.executable, "-m", "server", *flags]
    with subprocess.Popen(command, cwd=CHECKOUT, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[3]
            assert url.startswith("https://127.0.0.1:")
            assert httpx2.get(url, verify=trust, trust_env=False, timeout=60).status_code == 200
        finally:
            server.terminate()


@pytest.mark.parametrize(("host", "shared"), [("0.0.0.0", True), ("127.0.0.1", False)])
def test_a_shared_server_prints_its_address_with_a_qr_code(monkeypatch, capsys, host, shared):
    monkeypatch.setattr(serving, "network_addresses", lambda: ["192.0.2.7"])
    assert serving.announce(Settings(host=host), 8000) == "http://127.0.0.1:8000/"
    printed = capsys.readouterr().out
    assert [text in printed for text in ("http://192.0.2.7:8000/", "█", "HTTPS")] == [shared] * 3


@pytest.mark.posix
@pytest.mark.parametrize("end", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_worker_outlives_the_server(capfd, end):
    with (
        running_site(ready="/") as site,
        httpx2.Client(base_url=site.url, trust_env=False, timeout=500) as http,
    ):
        assert http.post("/api/segment/otsu?sample=cat").status_code == 200
        with (
            http.stream("POST", SLOW) as reply,
            socket.create_connection(("127.0.0.1", site.port)) as stalled,
        ):
            stalled.sendall(b"POST /api/image HTTP/1.1\r\nHost: localhost\r\n")
            stalled.sendall(b"Content-Length: 9\r\nExpect: 100-continue\r\n\r\n")
            assert stalled.recv(12) == b"HTTP/1.1 100"
            lines = reply.iter_lines()
            next(lines)
            workers = psutil.Process(site.process.pid).children()
            site.process.send_signal(signal.Signals[end])
            site.process.wait(30)
            if end != "SIGKILL":
                assert "shutting down" in list(lines)[-1]
    assert workers
    assert_gone(workers)
    assert "Traceback" not in capfd.readouterr().err


def test_stopping_in_the_middle_of_warming_up_is_clean(capfd):
    with running_site(warm_up=True) as site:
        server = psutil.Process(site.process.pid)
        while len(workers := server.children()) < 2:  # The first only tracks resources.
            time.sleep(0.01)
    assert_gone(workers)
    assert capfd.readouterr().err == ""


WATCH_WRITES = """
import os, sys

def report(event, arguments):
    if event == "open" and not isinstance(arguments[0], int):
        if arguments[2] & (os.O_WRONLY | os.O_RDWR):
            print("wrote", arguments[0], file=sys.stderr)

sys.addaudithook(report)
print("watching", file=sys.stderr)
"""


async def live_answers(site, files):
    async with live_client(site.port) as client:
        return [(await client.ask(file, still=True)).type for file in files]


def test_no_picture_reaches_the_disk_or_the_log(tmp_path, monkeypatch, capfd):
    (tmp_path / "sitecustomize.py").write_text(WATCH_WRITES)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    file = saved(noise(1000, 800))  # Large enough for a framework to spool it to disk.
    with (
        running_site(ready="/") as site,
        httpx2.Client(base_url=site.url, trust_env=False, timeout=500) as http,
    ):
        for route in ("image", "segment/otsu?format=png", "compare?methods=otsu"):
            assert http.post(f"/api/{route}", content=file).status_code == 200
            assert http.post(f"/api/{route}", content=file[:-9999]).status_code == 422
        small = saved(noise(120, 80))
        assert http.post("/api/figure/felzenszwalb.scale", content=small).status_code == 200
        labels = zlib.compress(np.array([0, 800_000], "<u4").tobytes())
        query = f"format=wipe&width=1000&height=800&runs=1&label_bytes={len(labels)}"
        assert http.post(f"/api/export?{query}", content=labels + file).status_code == 200
        assert asyncio.run(live_answers(site, [file, file[:-9999]])) == ["result", "error"]
    printed = capfd.readouterr()
    assert printed.out.count("\n") == 1
    log = printed.err.splitlines()
    assert log.count("watching") >= 2  # The server and its workers.
    kernels = f"wrote {cache_folder()}"
    assert [line for line in log if not line.startswith(("watching", kernels))] == []
