"""The old name of `editions`."""

from companion.importing.editions import editions, go_back

__all__ = ["editions", "go_back"]
