"""Choices that are kept between runs, in settings.toml. A flag overrides each for one run."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from companion.base import paths
from companion.base.errors import BadInput
from companion.base.messages import Words, did_you_mean, listed, msg, sentences
from companion.base.text import clean, decode, key
from companion.games.requests import COMMENTARIES
from companion.storage.files import write_whole

FORMAT = 1
QUIETEST, LOUDEST = 10, 200


@dataclass(frozen=True)
class Setting:
    about: Words
    default: str = "auto"
    choices: tuple[str, ...] = ()


SETTINGS = {
    "camera": Setting(msg("a number, a path, pi, auto or none")),
    "mic": Setting(msg("a number, part of a name, auto or none")),
    "speaker": Setting(msg("a number, part of a name, auto or none")),
    "layout": Setting(
        msg("whether cards are held up to the camera or laid under it"),
        choices=("auto", "held", "overhead"),
    ),
    "listen": Setting(
        msg('to every call, only after "referee", or only after Enter or the screen\'s button'),
        default="open",
        choices=("open", "wake", "push"),
    ),
    "engine": Setting(msg("the recogniser"), choices=("auto", "vosk", "sphinx")),
    "voice": Setting(msg("the synthesiser"), choices=("auto", "piper", "pyttsx3", "espeak")),
    "commentary": Setting(
        msg("verdicts alone, with remarks, or with a fact about each winning card too"),
        default="lively",
        choices=COMMENTARIES,
    ),
    "volume": Setting(
        msg("per cent, from {least} to {most}", least=QUIETEST, most=LOUDEST), default="100"
    ),
}


@dataclass(frozen=True)
class Settings:
    values: dict[str, str]
    faults: list[Words]  # a bad line is passed over, since an appliance has nobody to mend it


def settings_path() -> Path:
    return paths.home() / "settings.toml"


def load_settings() -> Settings:
    values = {name: setting.default for name, setting in SETTINGS.items()}
    try:
        lines = _lines()
    except BadInput as error:
        return Settings(values, [error.words])
    faults = []
    for number, line in enumerate(lines, 1):
        try:
            if (entry := _entry(line)) and entry[0] != "format":
                values[_known(entry[0])] = checked(*entry)
        except BadInput as error:
            where = msg("{path}, line {line}, is passed over.", path=settings_path(), line=number)
            faults.append(sentences(where, error.words))
    return Settings(values, faults)


def save_setting(name: str, value: str) -> None:
    """Saves one setting. Other lines stay, comments and a newer release's settings included."""
    import tomlkit

    name, value = _known(name), checked(name, value)
    lines = _lines() or [f"format = {FORMAT}"]
    kept = [line for line in lines if key(line.partition("=")[0]) != name or "#" in line[:1]]
    entry = tomlkit.dumps({name: int(value) if name == "volume" else value})
    write_whole(settings_path(), "".join(f"{line}\n" for line in kept) + entry)


def checked(name: str, value: str) -> str:
    name, value = _known(name), clean(value)
    if name == "volume":
        value = value.removesuffix("%").strip()
        if not (value.isdecimal() and len(value) < 4 and QUIETEST <= int(value) <= LOUDEST):
            raise BadInput(
                msg(
                    "The volume is {range}, not {value}.",
                    range=SETTINGS[name].about,
                    value=repr(value),
                )
            )
        return str(int(value))
    choices = SETTINGS[name].choices
    if key(value) in (choices or ("auto", "none", "pi")):
        return key(value)
    if choices or not value:
        about = listed(choices, "or") or SETTINGS[name].about
        raise BadInput(
            msg(
                "The setting {name} takes {values}, not {value}.",
                name=name,
                values=about,
                value=repr(value),
            )
        )
    return value


def _known(name: str) -> str:
    known = "mic" if key(name) == "microphone" else key(name)
    if known not in SETTINGS:
        hint = did_you_mean(name, SETTINGS) or msg("Choose {names}.", names=listed(SETTINGS, "or"))
        raise BadInput(sentences(msg("There is no setting called {name}.", name=repr(name)), hint))
    return known


def _lines() -> list[str]:
    try:
        return decode(settings_path().read_bytes()).splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise BadInput(
            msg(
                "Cannot read {path}: {cause}. Check who may read it.",
                path=settings_path(),
                cause=error.strerror,
            )
        ) from error


def _entry(line: str) -> tuple[str, str] | None:
    """Reads one line alone, and forgivingly, so that a slip does not lose the others."""
    line = re.sub("[“”„]", '"', re.sub("[‘’]", "'", clean(line.replace("\x1a", ""))))
    if not line or line.startswith("#"):
        return None
    name, equals, value = line.partition("=")
    if not equals:
        raise BadInput(msg("It should look like: {example}", example='listen = "wake"'))
    try:
        return key(name), str(tomllib.loads(f"value = {value}")["value"])
    except tomllib.TOMLDecodeError:
        return key(name), value.partition("#")[0].strip(" \"'")
