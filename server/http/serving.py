"""Running the site: listening, saying where, and stopping promptly."""

import asyncio
import contextlib
import errno
import functools
import gc
import os
import socket
import ssl
import sys
import threading
import webbrowser
from types import FrameType
from typing import Any

import segno
import uvicorn

from ..app import create_app
from ..settings import Settings
from .addresses import network_addresses
from .connections import ImpatientProtocol
from .websocket import BudgetedProtocol

_EVERYWHERE = ("0.0.0.0", "::")
_FAREWELL_SECONDS = 0.5
_EXIT_SECONDS = 2


class StartError(Exception):
    """The server cannot start. The message is for the user."""


def serve(settings: Settings) -> None:
    _set_process_limits(settings)
    app = create_app(settings)
    protocol: Any = functools.partial(ImpatientProtocol, settings=settings)
    tls = _tls(settings)
    config = uvicorn.Config(
        app,
        loop="asyncio:SelectorEventLoop",  # Windows' default stops listening if one accept fails.
        http=protocol,
        h11_max_incomplete_event_size=2**18,  # Room in the query for seeds and strokes.
        ws=BudgetedProtocol,
        ws_max_size=2 * settings.live_frame_bytes,  # Lets the socket explain its own limit.
        ws_per_message_deflate=False,  # It would run on the event loop.
        ssl_context_factory=(lambda *_: tls) if tls else None,
        log_level="warning",
        access_log=False,
        server_header=False,
    )
    with _listen(settings) as listener, contextlib.suppress(KeyboardInterrupt):
        _Server(config, settings).run([listener])


def _set_process_limits(settings: Settings) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core dump would put pictures on disk.
        # macOS starts with 256 descriptors, which one class uses up.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 3 * settings.connections
        if 0 <= soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, settings: Settings) -> None:
        super().__init__(config)
        self._settings = settings

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.freeze()  # What is loaded by now stays, and collections are short if they pass over it.
        port = self.servers[0].sockets[0].getsockname()[1]
        url = announce(self._settings, port)
        if self._settings.browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        # A thread in a decoder or the compiler cannot be interrupted, and there is nothing to save.
        backstop = threading.Timer(_EXIT_SECONDS, os._exit, [0])
        backstop.daemon = True
        backstop.start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self.config.app.state.pool.aclose()  # type: ignore[union-attr]
        asyncio.get_running_loop().call_later(_FAREWELL_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        """On those still uploading or not reading, whose requests then end as if they had left."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def announce(settings: Settings, port: int) -> str:
    """Print where the site is, and return its address for this machine."""

    def url(host: str) -> str:
        scheme, name = "https" if settings.cert else "http", f"[{host}]" if ":" in host else host
        return f"{scheme}://{name}:{port}{settings.path_prefix.rstrip('/')}/"

    everywhere = settings.host in _EVERYWHERE
    here = url("127.0.0.1" if everywhere else settings.host)
    print(f"segscope is at {here} (Ctrl-C stops it)")
    others = [url(host) for host in network_addresses() if everywhere or host == settings.host]
    if others:
        print("From other devices on this network:", *others, sep="\n  ")
        with contextlib.suppress(UnicodeEncodeError):  # A log file may lack block characters.
            segno.make_qr(others[0]).terminal(compact=True, border=2)
        if not settings.cert:
            print("They can send photos, but their cameras need HTTPS: see --cert and --key.")
    sys.stdout.flush()
    return here


def _has_desktop() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform != "linux" or any(os.environ.get(name) for name in variables)


def _listen(settings: Settings) -> socket.socket:
    host, port = settings.host, settings.port
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise StartError(
                f"Port {port} is already in use. Stop what is using it, or choose another with "
                "--port; --port 0 takes any free one."
            ) from None
        raise StartError(f"Cannot listen on {host}, port {port}: {error}") from None
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _tls(settings: Settings) -> ssl.SSLContext | None:
    if settings.cert is None:
        if settings.key:
            raise StartError("--key needs --cert, the certificate that it belongs to.")
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(settings.cert, settings.key)
    except OSError as error:
        raise StartError(
            f"Cannot serve HTTPS: --cert and --key must be a matching PEM pair ({error})"
        ) from None
    return context
