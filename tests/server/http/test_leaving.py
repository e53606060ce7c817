import asyncio
import threading
from unittest.mock import Mock

import pytest
from starlette.requests import ClientDisconnect

from server.errors import TooSlowError
from server.http import context
from server.images.decode import ImageFile
from server.settings import Settings
from tests.server.files import jpeg_of_many_scans


def test_a_thread_stops_decoding_when_its_client_leaves(monkeypatch):
    started, stopped = threading.Event(), threading.Event()

    class WatchedFile(ImageFile):
        def decode(self, max_pixels):
            started.set()
            try:
                return super().decode(max_pixels)
            except TooSlowError:
                stopped.set()
                raise

    async def leave_once_started():
        await asyncio.to_thread(started.wait, 30)
        return {"type": "http.disconnect"}

    async def visit():
        request = Mock(receive=leave_once_started, query_params={})
        request.app.state.settings = Settings()
        visitor = context.RequestContext(request)
        with pytest.raises(ClientDisconnect):
            await visitor.image(1000, jpeg_of_many_scans())
        visitor.end()
        assert await asyncio.to_thread(stopped.wait, 30)

    monkeypatch.setattr(context, "ImageFile", WatchedFile)
    monkeypatch.setattr(context, "_THREAD_SECONDS", 3600)
    asyncio.run(visit())
