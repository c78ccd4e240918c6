"""What this process and its helpers use, as Linux reports it."""

import os
import re
from pathlib import Path


def family(pid: int | str = "self") -> list[Path]:
    own = Path("/proc", str(pid))
    children = (pid for task in own.glob("task/*/children") for pid in task.read_text().split())
    return [own, *(Path("/proc", pid) for pid in children)]


def megabytes(process: Path, field: str = "VmRSS") -> float:
    """VmHWM is the peak."""
    found = re.search(rf"{field}:\s+(\d+)", (process / "status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0.0


def running_seconds(pid: int, *, helpers: bool = True) -> float:
    """The CPU time of another process's live threads, to the nanosecond."""
    processes = family(pid) if helpers else family(pid)[:1]
    threads = (stat for process in processes for stat in process.glob("task/*/schedstat"))
    return sum(int(stat.read_text().split()[0]) for stat in threads) / 1e9


def cpu_seconds() -> float:
    """Helpers count once they have ended."""
    return sum(os.times()[:4])
