"""What the user is told, all on standard error."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import Progress, ProgressColumn

from ..errors import refusal_for

_STOP_SIGNALS = signal.SIGINT, signal.SIGTERM


class Report:
    def __init__(self) -> None:
        self.console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self.written = self.kept = self.failed = 0
        self._interrupted = False

    def tell(self, path: Path | str, message: str, style: str = "") -> None:
        name = str(path) if str(path).isprintable() else ascii(str(path))
        self.console.print(f"{name}: {message}", style=style, soft_wrap=True)

    def fail(self, path: Path | str, message: str) -> None:
        self.failed += 1
        self.tell(path, message, "red")

    @contextmanager
    def failing_alone(self, name: Path | str, opening: str = "") -> Iterator[None]:
        """One file must not end a run of thousands."""
        try:
            yield
        except OSError as error:
            self.fail(name, f"{opening}{error.strerror}.")
        except MemoryError:
            self.fail(name, "There is not enough memory for this. Try --max-pixels.")
        except Exception as error:
            self.fail(name, str(refusal_for(error)))

    @contextmanager
    def running(self, count: ProgressColumn, passed_over: int = 0) -> Iterator[Progress]:
        """Show progress, and sum up at the end. An interrupt ends the process with status 130."""
        columns, hidden = (*Progress.get_default_columns(), count), not self.console.is_terminal
        previous = {each: signal.signal(each, self._interrupt) for each in _STOP_SIGNALS}
        try:
            with Progress(*columns, console=self.console, transient=True, disable=hidden) as bars:
                yield bars
        except KeyboardInterrupt:
            self._sum_up("Interrupted. ", passed_over)
            sys.stderr.flush()
            os._exit(130)  # An ordinary exit would wait for threads that are deep in a kernel.
        finally:
            for each, handler in previous.items():
                signal.signal(each, handler)
        self._sum_up("", passed_over)

    def stop_if_interrupted(self) -> None:
        """Python drops an interrupt that lands in a finaliser, and numba runs many."""
        if self._interrupted:
            raise KeyboardInterrupt

    def _interrupt(self, *_: object) -> None:
        self._interrupted = True
        raise KeyboardInterrupt

    def _sum_up(self, opening: str, passed_over: int) -> None:
        line = f"{opening}Wrote {counted(self.written, 'file')}."
        if self.kept:
            line += f" Kept {self.kept:,} from an earlier run."
        if self.failed:
            line += f" Skipped {self.failed:,}, named above."
        if passed_over:
            line += f" Passed over {counted(passed_over, 'file')} not named like a picture."
        self.console.print(line, soft_wrap=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
