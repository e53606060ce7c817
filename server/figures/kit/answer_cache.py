"""Figures' answers about the bundled samples. A class that opens a chapter asks for the same."""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable

from ...budgets import MemoryBudget


class AnswerCache:
    """Each answer is computed once, however many wait for it, and kept while there is room."""

    def __init__(self, budget: MemoryBudget) -> None:
        self.nbytes = 0
        self._budget = budget
        self._answers: dict[Hashable, bytes] = {}  # The least recently used comes first.
        self._jobs: dict[Hashable, asyncio.Task[bytes]] = {}
        self._waiting = Counter[Hashable]()

    async def get(self, key: Hashable, submit: Callable[[], asyncio.Task[bytes]]) -> bytes:
        """The job is cancelled only when the last of those who wait for it has left."""
        if key not in self._answers:
            if key not in self._jobs:
                self._jobs[key] = submit()
            self._waiting[key] += 1
            try:
                answer = await asyncio.shield(self._jobs[key])
            finally:
                self._waiting[key] -= 1
                if not self._waiting[key]:
                    del self._waiting[key]
                    self._jobs.pop(key).cancel()
        else:
            answer = self._answers[key]
        self._keep(key, answer)
        return answer

    def _keep(self, key: Hashable, answer: bytes) -> None:
        self.nbytes += len(answer) - len(self._answers.pop(key, b""))
        self._answers[key] = answer
        while self.nbytes > self._budget.for_data // 8:
            self.nbytes -= len(self._answers.pop(next(iter(self._answers))))
        self._budget.check_in(self)

    def evict(self, everything: bool) -> None:
        self._answers.clear()
        self.nbytes = 0
