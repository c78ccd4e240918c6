"""Where things are kept."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder for everything that the program stores."""
    if chosen := os.environ.get("COMPANION_HOME"):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("companion", appauthor=False)


def shipped(folder: str) -> Path:
    """A data folder: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent.parent
    in_wheel = package / "shipped" / folder
    return in_wheel if in_wheel.is_dir() else package.parent / folder
