"""Static files, tagged by their content."""

import functools
import hashlib
import mimetypes
import os
import stat
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.staticfiles import NotModifiedResponse, PathLike, StaticFiles
from starlette.types import Scope

# Some systems lack these, or call JavaScript plain text, which browsers refuse as a module.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("image/webp", ".webp")
mimetypes.add_type("font/woff2", ".woff2")


class TaggedFiles(StaticFiles):
    """Dates differ between replicas, and may be equal between versions. Content is neither."""

    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        found, status = super().lookup_path(path)
        if status and stat.S_ISREG(status.st_mode):
            _tag(found, status.st_mtime_ns)  # Read here, in a thread, rather than on the loop.
        return found, status

    def file_response(
        self, full_path: PathLike, stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        headers = {"ETag": _tag(str(full_path), stat_result.st_mtime_ns)}
        response = FileResponse(full_path, status_code, headers, stat_result=stat_result)
        del response.headers["Last-Modified"]
        if self.is_not_modified(response.headers, Headers(scope=scope)):
            return NotModifiedResponse(response.headers)
        return response


@functools.lru_cache(maxsize=4096)
def _tag(path: str, changed: int) -> str:
    return f'"{hashlib.sha256(Path(path).read_bytes()).hexdigest()[:32]}"'
