"""Two replicas behind Caddy, with the Caddyfile that we ship."""

import contextlib
import os
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.launch import Site, free_port, running_site

CADDYFILE = Path(__file__).parents[3] / "deploy" / "Caddyfile"

pytestmark = [pytest.mark.sweep, pytest.mark.needs("caddy")]


@contextlib.contextmanager
def caddy(folder, config, replicas):
    port = free_port()
    variables = {
        "SITE": f"http://127.0.0.1:{port}",
        "REPLICAS": " ".join(f"127.0.0.1:{replica.port}" for replica in replicas),
        "XDG_CONFIG_HOME": str(folder),
        "XDG_DATA_HOME": str(folder),
    }
    on_loopback = config.replace("admin off", "admin off\n\tdefault_bind 127.0.0.1")
    (folder / "Caddyfile").write_text(on_loopback)
    with subprocess.Popen(["caddy", "run"], cwd=folder, env=os.environ | variables) as process:
        try:
            yield Site(port, process)
        finally:
            process.kill()


def await_new_frames(reader):
    reader.until("true")  # Brings in the news of frames that were sent before now.
    # The page sends a frame only when an earlier one has been answered.
    wanted = len(reader.sent) + 10
    for _ in range(600):
        if len(reader.sent) >= wanted:
            return
        reader.page.wait_for_timeout(100)
    pytest.fail("frames have stopped")


def test_the_camera_outlives_the_death_of_either_replica(reader, page, tmp_path):
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    with (
        running_site() as one,
        running_site() as two,
        caddy(tmp_path, CADDYFILE.read_text(), [one, two]) as proxy,
    ):
        proxy.wait_for("/healthz")
        reader.visit(f"{proxy.url}/?k=77").press("Start camera")
        await_new_frames(reader)
        one.process.kill()
        await_new_frames(reader)
        with running_site(port=one.port):
            two.process.kill()
            await_new_frames(reader)
    assert len(sockets) > 1
    assert reader.sent[-1][0]["parameters"]["k"] == 77


@pytest.mark.parametrize("directive", ["handle_path", "handle"], ids=["stripped", "passed on"])
def test_the_site_works_under_a_path_prefix(reader, page, tmp_path, directive):
    config = f"""{{
        admin off
    }}
    {{$SITE}} {{
        {directive} /class/vision/* {{
            reverse_proxy {{$REPLICAS}}
        }}
        handle {{
            error 404
        }}
    }}"""
    settings = {"path_prefix": "/class/vision"} if directive == "handle" else {}
    refused = []
    page.on("response", lambda reply: reply.status == 404 and refused.append(reply.url))
    with running_site(**settings) as site, caddy(tmp_path, config, [site]) as proxy:
        proxy.wait_for("/class/vision/healthz")
        reader.visit(f"{proxy.url}/class/vision/")
        page.locator("#chapters a[href$=felzenszwalb]").click()
        figure = page.locator("#figure-minimum")
        with page.expect_response(
            "**/class/vision/api/figure/felzenszwalb.minimum*", timeout=120_000
        ) as answer:
            figure.scroll_into_view_if_needed()
        assert answer.value.ok
        expect(page).to_have_url(f"{proxy.url}/class/vision/learn/felzenszwalb")
    assert not refused
