"""Starting the real server on loopback, for benchmarks and tests."""

import contextlib
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import httpx2


@dataclass(frozen=True)
class Site:
    port: int
    process: subprocess.Popen[bytes]

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def wait_for(self, path: str, seconds: float = 300) -> None:
        """Return once `path` answers 200."""
        give_up = time.monotonic() + seconds
        with httpx2.Client(trust_env=False) as client:
            while time.monotonic() < give_up and self.process.poll() is None:
                with contextlib.suppress(httpx2.TransportError):
                    if client.get(self.url + path).status_code == 200:
                        return
                time.sleep(0.03)
        raise RuntimeError(f"the server never answered {path} (exit code {self.process.poll()})")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def running_site(
    port: int = 0, ready: str = "/healthz", log: IO[str] | None = None, **settings: object
) -> Iterator[Site]:
    """The site in a process of its own, with `settings` passed as SEGSCOPE_* variables."""
    port = port or free_port()
    variables = {f"SEGSCOPE_{name.upper()}": str(value) for name, value in settings.items()}
    command = [sys.executable, "-m", "server", "serve", "--no-browser", "--port", str(port)]
    checkout = Path(__file__).parents[1]
    with subprocess.Popen(
        command, cwd=checkout, env=os.environ | variables, stdout=log, stderr=log
    ) as process:
        try:
            site = Site(port, process)
            site.wait_for(ready)
            yield site
        finally:
            process.terminate()
