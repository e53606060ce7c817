import socket

import pytest
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from server.app import create_app
from server.settings import Settings


@pytest.fixture(scope="module")
def client():
    settings = Settings(allowed_hosts="class.example, *.tunnel.example", path_prefix="/seg/")
    with TestClient(create_app(settings), base_url="http://localhost:8000") as running:
        yield running


@pytest.mark.parametrize(
    "host",
    [
        "LocalHost",
        "127.0.0.1:9",
        "[::1]:80",
        socket.gethostname(),
        "class.example.",
        "a.tunnel.example",
    ],
)
def test_answers_to_its_own_names(client, host):
    assert client.get("/api/methods", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host",
    ["", "other.example", "localhost.other.example", "localhost:1@other.example", "203.0.113.9"],
)
def test_refuses_other_names_except_for_the_health_check(client, host):
    reply = client.get("/api/methods", headers={"Host": host})
    assert reply.status_code == 400
    assert "SEGSCOPE_ALLOWED_HOSTS" in reply.json()["detail"]
    assert client.get("/healthz", headers={"Host": host}).status_code in (200, 503)


@pytest.mark.parametrize(
    "origin", ["https://other.example", "http://localhost:8001", "null", "https://a.tunnel.example"]
)
def test_refuses_posts_and_sockets_from_other_sites(client, origin):
    assert client.post("/api/image?sample=cat", headers={"Origin": origin}).status_code == 403
    with (
        pytest.raises(WebSocketDisconnect) as refusal,
        client.websocket_connect("ws://localhost:8000/ws/live", headers={"Origin": origin}),
    ):
        pass
    assert refusal.value.code == 1008


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": "http://localhost:8000"},
        {"Origin": "https://class.example", "Host": "class.example"},
        {"Origin": "https://school.example", "X-Forwarded-Host": "school.example"},
    ],
)
def test_accepts_scripts_and_its_own_pages(client, headers):
    reply = client.post("/api/image?sample=cat&max_pixels=9", headers=headers)
    assert (reply.status_code, reply.headers["Cache-Control"]) == (200, "no-store")
    with client.websocket_connect("ws://localhost:8000/ws/live", headers=dict(headers)):
        pass


@pytest.mark.parametrize("path", ["/", "/static/js/site.js", "/missing"])
def test_every_reply_carries_a_strict_policy_and_is_revalidated(client, path):
    headers = client.get(path).headers
    policy = dict(rule.split(" ", 1) for rule in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == "'self'"
    assert [name for name, sources in policy.items() if "unsafe" in sources] == ["style-src-attr"]
    assert headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize("path", ["/docs", "/redoc"])
def test_no_page_needs_a_cdn(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize("prefix", ["", "/seg"])
def test_works_whether_or_not_a_proxy_strips_the_prefix(client, prefix):
    assert 'href="./static/css/base.css"' in client.get(f"{prefix}/").text
    assert client.get(f"{prefix}/static/css/base.css").status_code == 200
    assert client.post(f"{prefix}/api/image?sample=cat").status_code == 200
    assert client.get(f"{prefix}/openapi.json").json()["servers"] == [{"url": "."}]
    with client.websocket_connect(f"ws://localhost:8000{prefix}/ws/live"):
        pass


def test_the_bare_prefix_gains_its_slash(client):
    assert client.get("/seg?k=5", follow_redirects=False).headers["Location"] == "/seg/?k=5"
