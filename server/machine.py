"""How much memory this process may really have."""

import contextlib
from pathlib import Path

import psutil


def container_limit(root: Path = Path("/")) -> float:
    """The least limit of the control groups that hold this process: infinite if there is none."""
    limits = [float("inf")]
    with contextlib.suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controller, group = line.split(":", 2)
            name = {"": "memory.max", "memory": "memory.limit_in_bytes"}.get(controller)
            own = Path(group.lstrip("/"))
            for folder in (own, *own.parents) if name else ():
                with contextlib.suppress(OSError, ValueError):  # No limit reads "max".
                    file = root / "sys/fs/cgroup" / controller / folder / str(name)
                    limits.append(int(file.read_text()))
    return min(limits)


def memory_for_a_server() -> int:
    """Half of the machine, which has other things to run, or most of a container's limit."""
    return int(min(psutil.virtual_memory().total / 2, 0.9 * container_limit()))


def memory_free_now() -> int:
    used = psutil.Process().memory_info().rss
    return int(min(psutil.virtual_memory().available, container_limit() - used))
