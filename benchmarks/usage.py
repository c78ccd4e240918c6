"""What this process and its helpers use, as Linux reports it."""

import os
import re
from pathlib import Path


def family() -> list[Path]:
    own = Path("/proc/self")
    children = (pid for task in own.glob("task/*/children") for pid in task.read_text().split())
    return [own, *(Path("/proc", pid) for pid in children)]


def megabytes(process: Path, field: str = "VmRSS") -> float:
    """VmHWM is the peak."""
    found = re.search(rf"{field}:\s+(\d+)", (process / "status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0.0


def cpu_seconds() -> float:
    """Helpers count once they have ended."""
    return sum(os.times()[:4])
