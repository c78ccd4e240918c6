"""The deck and set-up that the page's form describes."""

import secrets
from dataclasses import replace

from companion.base.errors import BadInput
from companion.base.text import clean, counted
from companion.decks.model import Deck
from companion.decks.unlisted import unlisted_deck
from companion.games.catalogue import GAMES, deal
from companion.games.setup import LONGEST_WAIT, Setup, check_players
from companion.screen.shelf import deck_named
from companion.screen.web import Form, Json

MOST_PLAYERS = 24


def chosen(form: Form) -> tuple[Deck, Setup]:
    """They have been tried, so the game will start."""
    game = form.need("game", str)
    if game not in GAMES:
        raise BadInput("Choose a game.")
    if (name := form.get("deck", str)) is not None:
        deck = deck_named(name)
    else:
        headings = filter(None, map(clean, form.several("categories", str)))
        deck = unlisted_deck(list(headings), form.get("cards", int) or 0)
    setup = _setup(game, form)
    deal(deck, setup)
    return deck, setup


def once_more(setup: Setup) -> Setup:
    """The deal passes to the left, and the referee shuffles anew."""
    shuffle = None if setup.shuffle is None else _shuffle()
    return replace(setup, dealer=setup.seats_after(setup.dealer)[0], shuffle=shuffle)


def dealing(deck: Deck, setup: Setup) -> Json:
    """What the players have to do before the clock starts."""
    if setup.shuffle is not None:
        return {"instruction": "No cards are needed. The referee draws them."}
    first = setup.seats_after(setup.dealer)[0]
    return {
        "instruction": f"{setup.dealer}: shuffle, and deal all {counted(len(deck.cards), 'card')} "
        f"one at a time, starting with {first}."
    }


def _setup(game: str, form: Form) -> Setup:
    referee_reads = bool(form.get("refereeReads", bool))
    seats = [Form(each) for each in form.several("players", dict)]
    players = tuple(clean(seat.need("name", str)) for seat in seats)
    fewest = 4 if game == "hissteria" else 1 if referee_reads else 2
    if not fewest <= len(players) <= MOST_PLAYERS:
        many = f"at most {MOST_PLAYERS}" if len(players) > fewest else f"at least {fewest}"
        raise BadInput(f"This game takes {many} players, and there are {len(players)}.")
    check_players(players, alone_allowed=referee_reads)
    dealers = [p for p, seat in zip(players, seats, strict=True) if seat.get("deals", bool)]
    return Setup(
        game=game,
        players=players,
        dealer=(dealers or players)[-1],
        seconds=_within(form, "minutes", LONGEST_WAIT // 60, "The minutes", times=60),
        turn_seconds=_within(form, "turnSeconds", LONGEST_WAIT, "The seconds for a turn"),
        open_stage=bool(form.get("open", bool)),
        teams=_teams(players, seats) if game == "hissteria" else (),
        honour=bool(form.get("honour", bool)),
        rounds=_within(form, "rounds", 1000, "The cards to guess"),
        shuffle=_shuffle() if referee_reads else None,
    )


def _teams(players: tuple[str, ...], seats: list[Form]) -> tuple[str, ...]:
    teams: dict[int, list[str]] = {}
    for player, seat in zip(players, seats, strict=True):
        teams.setdefault(seat.need("team", int), []).append(player)
    if len(teams) < 2 or min(map(len, teams.values())) < 2:
        raise BadInput("Hissteria needs two or more teams, each of two or more players.")
    return tuple("+".join(members) for _, members in sorted(teams.items()))


def _within(form: Form, name: str, most: int, what: str, times: int = 1) -> int | None:
    try:
        number = form.get(name, int)
    except BadInput:
        raise BadInput(f"{what} must be a whole number.") from None
    if number is not None and not 1 <= number <= most:
        raise BadInput(f"{what} must be from 1 to {most:,}.")
    return number and number * times


def _shuffle() -> int:
    return 1 + secrets.randbelow(10**9)
