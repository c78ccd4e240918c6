"""A game of Classic on a table, as a 1080p webcam overhead and a microphone would record it."""

import cmath
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.base import paths
from companion.decks.folder import load_folder
from companion.decks.model import Deck
from companion.demo import trumps
from companion.demo.video import Appearance, cut_out, draw
from companion.demo.voices import write_track
from companion.games.setup import Setup
from companion.printing.cards import print_cards
from scripts.benchmarks.filming import FRAMES_A_SECOND, SIZE, film

_PLAYERS = ("Asha", "Ben", "Cara")
# Recorded players never repeat a call, so they hear out the verdict and its remark first.
_PAUSE_SECONDS = 5.5
_SKIN = (105, 135, 190)


@dataclass(frozen=True)
class Showing:
    payload: str
    player: str
    start: float  # when the card is first in the picture, still moving and blurred
    end: float


@dataclass(frozen=True)
class RecordedGame:
    deck: Deck
    setup: Setup
    video: Path
    sound: Path
    seconds: float
    last_cards_at: tuple[float, ...]  # for each round, when its last card comes into view
    outcomes: tuple[str | bool | None, ...]  # for each round, its winner, or None for a draw
    showings: tuple[Showing, ...]
    layout: str
    deck_choice: str = "snakes"  # as --deck takes it

    def right(self, verdicts: Sequence[Mapping[str, object]]) -> int:
        return sum(v["winner"] == due for v, due in zip(verdicts, self.outcomes, strict=False))


def record(
    folder: Path,
    layout: str = "overhead",
    deck: Deck | None = None,
    pictures: Mapping[str, MatLike] | None = None,
) -> RecordedGame:
    """Makes the recording, unless the folder holds it. The other layout is "held".

    The cards are as we print them, unless `pictures` gives each by its name.
    """
    deck_folder = folder if deck else paths.shipped("decks") / "snakes"
    deck = deck or load_folder(deck_folder)
    folder.mkdir(parents=True, exist_ok=True)
    pdf, video, sound = (folder / f"{layout}.{kind}" for kind in ("pdf", "avi", "wav"))
    if not pictures:
        print_cards(deck, pdf, backs=False, folder=deck_folder)
        pictures = cut_out(pdf, deck, scale=4 if layout == "overhead" else 8)
    six_rounds = Setup("classic", _PLAYERS, "Cara", seconds=70)
    show = trumps.perform(deck, six_rounds, pictures, layout, _PAUSE_SECONDS)
    write_track(sound, show.lines, show.now)
    _film_once(video, _scenes(show.appearances, show.now))

    payloads = {id(pictures[card.name]): deck.payload(card) for card in deck.cards}
    played = [each for each in show.appearances if each.start >= 0]
    showings = tuple(
        Showing(payloads[id(each.picture)], player, each.start, each.end)
        for each, player in zip(played, show.shown_by, strict=True)
    )
    last_cards_at = tuple(each.start for each in played[len(_PLAYERS) - 1 :: len(_PLAYERS)])
    setup = Setup("classic", _PLAYERS, "Cara")  # no time limit, so every round gets its verdict
    outcomes, choice = tuple(show.outcomes), str(deck_folder) if deck_folder == folder else "snakes"
    return RecordedGame(
        deck, setup, video, sound, show.now, last_cards_at, outcomes, showings, layout, choice
    )


def record_stillness(folder: Path, seconds: float) -> tuple[Path, Path]:
    """The same table and room with nobody there, as video and sound."""
    video, sound = (folder / f"still-{seconds:.0f}.{kind}" for kind in ("avi", "wav"))
    write_track(sound, [], seconds)
    _film_once(video, repeat(_wooden_table(), round(seconds * FRAMES_A_SECOND)))
    return video, sound


def _film_once(video: Path, scenes: Iterable[MatLike]) -> None:
    if not video.is_file():
        film(unfinished := video.with_stem("unfinished"), scenes)
        unfinished.replace(video)


def _scenes(appearances: Sequence[Appearance], seconds: float) -> Iterator[MatLike]:
    table = _wooden_table()
    for number in range(round(seconds * FRAMES_A_SECOND)):
        t, scene = number / FRAMES_A_SECOND, table.copy()
        for seat in range(len(_PLAYERS)):  # a hand rests at each edge, and is never still
            outwards = cmath.rect(1, math.pi / 2 + math.tau * (seat + 0.25) / len(_PLAYERS))
            fidget = 0.03 * cmath.exp(2j * t * (1 + seat / 3)) * math.sin(t + seat)
            _draw_arm(scene, complex(0.75 * outwards.real, 0.5 * outwards.imag) + fidget)
        for card in appearances:
            if card.start <= t < card.end:
                draw(scene, card, t)
            since = min(abs(t - card.start), abs(t - card.end))
            if not card.in_hand and since < 0.6:  # an arm brings each card, and takes it away
                _draw_arm(scene, card.place * (1.4 + 3 * since**2))
        yield scene


def _wooden_table() -> MatLike:
    chance = np.random.default_rng(1)
    grain = sum(
        cv2.resize(chance.normal(0, 7, shape), SIZE, interpolation=cv2.INTER_CUBIC)
        for shape in ((5, 8), (60, 6), (300, 30))
    )
    wood = np.asarray(grain)[..., None] + (80, 120, 160)
    return np.asarray(wood.clip(0, 255), np.uint8)


def _draw_arm(scene: MatLike, hand: complex) -> None:
    def pixel(place: complex) -> tuple[int, int]:
        return round(SIZE[0] / 2 + place.real * SIZE[1]), round((0.5 + place.imag) * SIZE[1])

    outwards = hand / abs(hand)
    wrist = hand + 0.14 * outwards
    cv2.line(scene, pixel(wrist), pixel(hand + outwards), _SKIN, 130, cv2.LINE_AA)
    for finger in range(-2, 3):
        tip = wrist - 0.15 * outwards * cmath.exp(0.3j * finger)
        cv2.line(scene, pixel(wrist), pixel(tip), _SKIN, 34, cv2.LINE_AA)
