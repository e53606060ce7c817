"""What the user is told, all on standard error."""

from pathlib import Path

from rich.console import Console


class Report:
    def __init__(self) -> None:
        self.console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self.written = self.kept = self.failed = 0

    def tell(self, path: Path | str, message: str, style: str = "") -> None:
        name = str(path) if str(path).isprintable() else ascii(str(path))
        self.console.print(f"{name}: {message}", style=style, soft_wrap=True)

    def fail(self, path: Path | str, message: str) -> None:
        self.failed += 1
        self.tell(path, message, "red")

    def sum_up(self, opening: str, passed_over: int) -> None:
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
