"""Asks for whatever the flags have left open."""

import os
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable, Mapping
from typing import TypeVar

from companion.base.errors import BadInput
from companion.base.text import decode, key, listed
from companion.cli.arguments import duration, names
from companion.cli.flags import USUAL_PACK_SIZE, deck_from, setup_from
from companion.cli.output import tell
from companion.decks.library import deck_folders, find_deck
from companion.decks.model import Deck
from companion.decks.unlisted import SNAKE_PACK, unlisted_deck
from companion.games.catalogue import GAMES, check_deck, deal
from companion.games.setup import Setup, alternating_teams

T = TypeVar("T")
_PACKS = {
    "ours": "printed by Companion, or with its stickers on",
    "snakes": "the published Snakes of India pack; you read out the values",
    "other": "any other bought pack; you read out the values",
}
_READERS = {
    "players": "you take turns to show a printed card to the camera",
    "companion": "no cards are needed, and everyone guesses",
}
_HISSTERIA_STYLES = {
    "checked": "hands are shown to the camera, and the referee answers",
    "honour": "no hands are shown, and players answer",
}


def ask_for_the_rest(args: Namespace) -> None:
    if not args.deck and (pack := pick("Which cards are you playing with?", _PACKS)) != "ours":
        args.deck = "none"
        args.categories = [SNAKE_PACK] if pack == "snakes" else args.categories
    bought = (args.deck or "").lower() == "none"
    if not args.game:
        games = {n: g.summary for n, g in GAMES.items() if not (bought and n == "hissteria")}
        args.game = pick("Which game?", games)
    if not args.deck:
        suitable = [name for name in deck_folders() if _suits(name, args.game)]
        suitable.sort(key=lambda name: name != "snakes")  # the first is the default
        args.deck = _choose(
            "Which deck?", dict.fromkeys(suitable, ""), lambda n: _deck(n, args.game)
        )
    if bought and not args.categories:
        question = "What is on each card? As in: Speed, Year built:low"
        args.categories = ask(question, "", _headings)
    if bought and not args.cards:
        args.cards = ask("How many cards are in the pack?", str(USUAL_PACK_SIZE), _pack_size)
    check_deck(args.game, deck_from(args))
    if not args.players:
        if args.game == "guess" and not args.reader and not bought:
            args.reader = pick("Who draws the cards?", _READERS)
        question = "Who is playing? Names clockwise, with commas; the last one deals"
        args.players = ask(question, "", lambda answer: _players(answer, args))
        if args.game == "hissteria" and not args.teams:
            default = ",".join(alternating_teams(args.players))
            args.teams = ask("Which teams?", default, lambda answer: _teams(answer, args))
        if args.game == "hissteria" and not args.honour:
            args.honour = pick("How are asks answered?", _HISSTERIA_STYLES) == "honour"
    if not args.seconds:
        args.seconds = ask('How many minutes? Or "none" for no limit', "10", _seconds)


def wait_for_the_deal(deck: Deck, setup: Setup) -> None:
    """The clock starts with the first turn, so that waits until the cards are out."""
    first = setup.seats_after(setup.dealer)[0]
    if not deck.unlisted:
        tell(f"\nNo cards yet? Print them with: companion deck print {deck.name} --out cards.pdf")
    tell(
        f"{setup.dealer}: shuffle, and deal all {len(deck.cards)} cards one at a time, "
        f"starting with {first}."
    )
    ask("Press Enter to start", "", str)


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


def ask(question: str, default: str, read: Callable[[str], T]) -> T:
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
    return ask(
        "Number or name", by_number.get("1", ""), lambda answer: read(by_number.get(answer, answer))
    )


def pick(question: str, options: Mapping[str, str]) -> str:
    def one_of_them(answer: str) -> str:
        if key(answer) not in options:
            raise BadInput(f"Choose {listed(list(options), 'or')}.")
        return key(answer)

    return _choose(question, options, one_of_them)


def _deck(name: str, game: str) -> str:
    check_deck(game, find_deck(name))
    return name


def _headings(answer: str) -> tuple[str, ...]:
    unlisted_deck(names(answer), USUAL_PACK_SIZE)
    return names(answer)


def _pack_size(answer: str) -> int:
    return len(unlisted_deck([SNAKE_PACK], int(answer) if answer.isdecimal() else 0).cards)


def _suits(name: str, game: str) -> bool:
    try:
        return bool(_deck(name, game))
    except BadInput:
        return False


def _players(answer: str, args: Namespace) -> tuple[str, ...]:
    separated = answer.replace(" and ", ",").replace(" & ", ",")
    players = names(separated if "," in separated else ",".join(answer.split()))
    _try_dealing(args, players=players)
    return players


def _teams(answer: str, args: Namespace) -> tuple[str, ...]:
    _try_dealing(args, teams=names(answer))
    return names(answer)


def _try_dealing(args: Namespace, **answers: tuple[str, ...]) -> None:
    deal(deck_from(args), setup_from(Namespace(**{**vars(args), **answers})))


def _seconds(answer: str) -> float | None:
    if key(answer) in ("none", "no", "0", "no limit"):
        return None
    try:
        return duration(60)(answer.lower().removesuffix("minutes").removesuffix("min"))
    except ArgumentTypeError:
        raise BadInput('Give a number of minutes, up to 1440, or "none".') from None
