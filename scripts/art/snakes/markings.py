"""The patterns on a snake's skin, laid one over another."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from scripts.art.brush import rgb
from scripts.art.recalled import Look
from scripts.art.snakes.body import Floats


@dataclass(frozen=True)
class Skin:
    """Where on the snake each pixel lies."""

    along: Floats  # in girths, from the tail
    share: Floats  # 0 at the tail, 1 at the neck
    around: Floats  # 0 on the spine, 1 or -1 halfway to the middle of the belly
    luck: Floats  # from 0 to 1, the same all over one scale


def coloured(skin: Skin, look: Look) -> Floats:
    def over(below: Floats, colour: str, depth: Floats) -> Floats:
        cover = np.clip(depth * 14 + 0.5, 0, 1)[:, None]
        return np.asarray(below + (np.array(rgb(colour), np.float32) - below) * cover)

    side = np.abs(skin.around)
    colours = np.tile(np.array(rgb(look["colour"]), np.float32), (len(side), 1))
    colours = over(colours, look["belly"], (side - look["belly_from"]) / 4)
    for mark in look["marks"]:
        first, last = mark.get("part", (0, 1))
        allowed = (skin.share >= first) & (skin.share <= last) & (side < mark.get("reach", 9))
        depth = np.where(allowed, _KINDS[mark["kind"]](skin, mark), -9)
        for n, colour in enumerate(mark["colours"].split()):  # from the rim inwards
            colours = over(colours, colour, depth - n * mark.get("rim", 0.11))
    return colours


def _from_middle(along: Floats, every: float) -> Floats:
    return np.abs(along % every - every / 2)


def _bands(skin: Skin, mark: Look) -> Floats:
    side = np.abs(skin.around)
    along = skin.along + mark.get("slant", 0) * side + mark.get("shift", 0)
    return np.asarray(
        mark["size"] / 2 - mark.get("taper", 0) * side - _from_middle(along, mark["every"])
    )


def _stripe(skin: Skin, mark: Look) -> Floats:
    sway = mark.get("sway", 0) * (4 * _from_middle(skin.along / mark.get("every", 1), 1) - 1)
    return np.asarray(mark["size"] / 2 - np.abs(np.abs(skin.around) - mark.get("at", 0) - sway))


def _spots(skin: Skin, mark: Look) -> Floats:
    """Ovals; diamonds where `corners` is 1, and oblongs where it is more than 2."""
    ragged, power, (long, wide) = mark.get("ragged", 0), mark.get("corners", 2), mark["size"]
    along = skin.along + mark.get("shift", 0) + ragged * np.sin(skin.around * 4 + skin.along * 1.3)
    around = skin.around + ragged * 0.55 * np.sin(skin.along * 2.1) * np.cos(skin.along * 0.47)
    x, y = (
        _from_middle(along, mark["every"]) / long,
        np.abs(np.abs(around) - mark.get("at", 0)) / wide,
    )
    return np.asarray((1 - (x**power + y**power) ** (1 / power)) * wide)


def _checks(skin: Skin, mark: Look) -> Floats:
    waves = np.sin(skin.along * 2 * np.pi / mark["every"]) * np.cos(skin.around * 6.5)
    return np.asarray(waves - 0.12)


def _speckles(skin: Skin, mark: Look) -> Floats:
    return np.where(skin.luck < mark["size"], 1.0, -1.0)


_KINDS: dict[str, Callable[[Skin, Look], Floats]] = {
    "bands": _bands,
    "stripe": _stripe,
    "spots": _spots,
    "checks": _checks,
    "speckles": _speckles,
}
