"""Asks for whatever the flags have left open."""

import os
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable, Mapping
from typing import TypeVar

from companion.cli.arguments import duration, names
from companion.cli.output import tell
from companion.decks.library import deck_folders, find_deck
from companion.decks.model import Deck
from companion.errors import BadInput
from companion.games.catalogue import GAMES, deal
from companion.games.setup import Setup
from companion.text import decode, key, listed

T = TypeVar("T")


def ask_for_the_rest(args: Namespace) -> None:
    if not args.game:
        games = {name: game.summary for name, game in GAMES.items()}
        args.game = _choose("Which game?", games, lambda answer: _game(key(answer)))
    if not args.deck:
        args.deck = _choose("Which deck?", dict.fromkeys(deck_folders(), ""), _deck)
    if not args.players:
        question = "Who is playing? Names clockwise, with commas; the last one deals"
        args.players = _ask(question, "", lambda answer: _players(answer, args))
    if not args.seconds:
        args.seconds = _ask('How many minutes? Or "none" for no limit', "10", _seconds)


def wait_for_the_deal(deck: Deck, setup: Setup) -> None:
    """The clock starts with the first turn, so that waits until the cards are out."""
    first = setup.seats_after(setup.dealer)[0]
    tell(
        f"\nNo cards yet? Print them with: companion deck print {deck.name} --out cards.pdf\n"
        f"{setup.dealer}: shuffle, and deal all {len(deck.cards)} cards one at a time, "
        f"starting with {first}."
    )
    _ask("Press Enter to start", "", str)


def _answer(prompt: str) -> str:
    if sys.stdin.isatty():
        return input(prompt)
    print(prompt, flush=True)
    line = b""
    while not line.endswith(b"\n"):  # a byte at a time: the lines after it belong to the game
        if not (byte := os.read(0, 1)) and not line:
            raise EOFError
        line += byte or b"\n"
    return decode(line)


def _ask(question: str, default: str, read: Callable[[str], T]) -> T:
    while True:
        try:
            answer = _answer(f"{question}{f' [{default}]' if default else ''}: ").strip()
        except EOFError:
            raise BadInput(
                "Nobody answered. Give the answers as flags instead: "
                "companion play --game classic --deck snakes --players Asha,Ben"
            ) from None
        try:
            return read(answer or default)
        except (BadInput, ArgumentTypeError) as error:
            print(f"  {error}")


def _choose(question: str, options: Mapping[str, str], read: Callable[[str], str]) -> str:
    by_number = {str(number): name for number, name in enumerate(options, 1)}
    print(question)
    for number, name in by_number.items():
        print(f"  {number}  {name:10} {options[name]}".rstrip())
    return _ask(
        "Number or name", by_number["1"], lambda answer: read(by_number.get(answer, answer))
    )


def _game(name: str) -> str:
    if name not in GAMES:
        raise BadInput(f"Choose {listed(list(GAMES), 'or')}.")
    return name


def _deck(name: str) -> str:
    find_deck(name)
    return name


def _players(answer: str, args: Namespace) -> tuple[str, ...]:
    separated = answer.replace(" and ", ",").replace(" & ", ",")
    players = names(separated if "," in separated else ",".join(answer.split()))
    deal(find_deck(args.deck), Setup(args.game, players, dealer=players[-1] if players else ""))
    return players


def _seconds(answer: str) -> float | None:
    if key(answer) in ("none", "no", "0", "no limit"):
        return None
    try:
        return duration(60)(answer.lower().removesuffix("minutes").removesuffix("min"))
    except ArgumentTypeError:
        raise BadInput('Give a number of minutes, up to 1440, or "none".') from None
