"""Living under a path prefix that a proxy passes on. One that it strips needs nothing."""

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send


class PathPrefix:
    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self._app, self._prefix = app, prefix.rstrip("/")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._prefix and scope["type"] != "lifespan":
            if scope["path"] == self._prefix and scope["type"] == "http":
                # Relative links resolve only below the slash.
                query = scope["query_string"].decode("latin-1")
                target = f"{self._prefix}/?{query}".removesuffix("?")
                return await RedirectResponse(target)(scope, receive, send)
            if scope["path"].startswith(f"{self._prefix}/"):
                scope = {**scope, "root_path": self._prefix}
        await self._app(scope, receive, send)
