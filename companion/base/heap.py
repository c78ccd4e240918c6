"""Keeps the referee's memory down on Linux."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def share_one_heap() -> None:
    """glibc gives each thread a heap, and what one has freed is then of no use to the others."""
    _tune(_M_ARENA_MAX, 1)


def give_back_large_blocks() -> None:
    """Else they leave holes in the heap. It would slow a process that decodes video."""
    _tune(_M_MMAP_THRESHOLD, 4_000_000)
    _tune(_M_TRIM_THRESHOLD, 30_000_000)


def _tune(setting: int, value: int) -> None:
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(setting, value)
