"""What all live sockets share."""

import time

from segmentation.compiler.threads import CORES

from ..settings import Settings
from .memory import Memory
from .scheduler import Scheduler
from .warm_up import WarmUps

_CROWD_SECONDS = 1.5
_MOST_THREADS = 8  # Each keeps scratch buffers, and all share one interpreter lock.


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.scheduler = Scheduler(min(CORES, _MOST_THREADS))
        self.memory = Memory(settings.live_memory_bytes)
        self.warm_ups = WarmUps(on_done=self.scheduler.dispatch)
        self._last_video: dict[int, float] = {}

    def crowd_with(self, camera: object) -> int:
        """How many sockets have sent video lately, counting this one."""
        now = time.monotonic()
        self._last_video = {
            other: then for other, then in self._last_video.items() if now - then < _CROWD_SECONDS
        }
        self._last_video[id(camera)] = now
        return len(self._last_video)
