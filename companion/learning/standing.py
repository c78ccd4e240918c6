"""Earlier names of what is in lesson_state."""

from companion.learning.lesson_state import Catch as Glance
from companion.learning.lesson_state import as_offered, free_folder

__all__ = ["Glance", "as_offered", "free_folder"]
