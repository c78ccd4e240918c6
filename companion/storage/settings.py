"""Choices that are kept between runs, in settings.toml. A flag overrides each for one run."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from companion.base import paths
from companion.base.errors import BadInput
from companion.base.text import clean, decode, did_you_mean, key, listed
from companion.games.requests import COMMENTARIES
from companion.storage.files import write_whole

FORMAT = 1
QUIETEST, LOUDEST = 10, 200


@dataclass(frozen=True)
class Setting:
    about: str
    default: str = "auto"
    choices: tuple[str, ...] = ()


SETTINGS = {
    "camera": Setting("a number, a path, pi, auto or none"),
    "mic": Setting("a number, part of a name, auto or none"),
    "speaker": Setting("a number, part of a name, auto or none"),
    "layout": Setting(
        "whether cards are held up to the camera or laid under it",
        choices=("auto", "held", "overhead"),
    ),
    "listen": Setting(
        'to every call, only after "referee", or only after Enter or the screen\'s button',
        default="open",
        choices=("open", "wake", "push"),
    ),
    "engine": Setting("the recogniser", choices=("auto", "vosk", "sphinx")),
    "voice": Setting("the synthesiser", choices=("auto", "piper", "pyttsx3", "espeak")),
    "commentary": Setting(
        "verdicts alone, with remarks, or with a fact about each winning card too",
        default="lively",
        choices=COMMENTARIES,
    ),
    "volume": Setting(f"per cent, from {QUIETEST} to {LOUDEST}", default="100"),
}


@dataclass(frozen=True)
class Settings:
    values: dict[str, str]
    faults: list[str]  # a bad line is passed over, since an appliance has nobody to mend it


def settings_path() -> Path:
    return paths.home() / "settings.toml"


def load_settings() -> Settings:
    values = {name: setting.default for name, setting in SETTINGS.items()}
    faults: list[str] = []
    for number, line in enumerate(_lines(faults_to=faults), 1):
        try:
            if (entry := _entry(line)) and entry[0] != "format":
                values[_known(entry[0])] = checked(*entry)
        except BadInput as error:
            faults.append(f"{settings_path()}, line {number}, is passed over. {error}")
    return Settings(values, faults)


def save_setting(name: str, value: str) -> None:
    """Every other line stays as it was, comments and a newer release's settings included."""
    import tomlkit

    name, value = _known(name), checked(name, value)
    faults: list[str] = []
    lines = _lines(faults_to=faults) or [f"format = {FORMAT}"]
    if faults:
        raise BadInput(faults[0])
    kept = [line for line in lines if key(line.partition("=")[0]) != name or "#" in line[:1]]
    entry = tomlkit.dumps({name: int(value) if name == "volume" else value})
    write_whole(settings_path(), "".join(f"{line}\n" for line in kept) + entry)


def checked(name: str, value: str) -> str:
    name, value = _known(name), clean(value)
    if name == "volume":
        value = value.removesuffix("%").strip()
        if not (value.isdecimal() and len(value) < 4 and QUIETEST <= int(value) <= LOUDEST):
            raise BadInput(f"The volume is {SETTINGS[name].about}, not {value!r}.")
        return str(int(value))
    choices = SETTINGS[name].choices
    if key(value) in (choices or ("auto", "none", "pi")):
        return key(value)
    if choices or not value:
        about = listed(choices, "or") or SETTINGS[name].about
        raise BadInput(f"The setting {name} takes {about}, not {value!r}.")
    return value


def _known(name: str) -> str:
    known = "mic" if key(name) == "microphone" else key(name)
    if known not in SETTINGS:
        hint = did_you_mean(name, SETTINGS) or f" Choose {listed(list(SETTINGS), 'or')}."
        raise BadInput(f"There is no setting called {name!r}.{hint}")
    return known


def _lines(faults_to: list[str]) -> list[str]:
    try:
        return decode(settings_path().read_bytes()).splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        faults_to.append(f"Cannot read {settings_path()}: {error.strerror}. Check who may read it.")
        return []


def _entry(line: str) -> tuple[str, str] | None:
    """A line is read alone, and forgivingly, so that one slip does not lose the others."""
    line = re.sub("[“”„]", '"', re.sub("[‘’]", "'", clean(line.replace("\x1a", ""))))
    if not line or line.startswith("#"):
        return None
    name, equals, value = line.partition("=")
    if not equals:
        raise BadInput('It should look like: listen = "wake"')
    try:
        return key(name), str(tomllib.loads(f"value = {value}")["value"])
    except tomllib.TOMLDecodeError:
        return key(name), value.partition("#")[0].strip(" \"'")
