"""The deck and set-up that the page's form describes."""

from collections.abc import Iterator
from dataclasses import replace

from companion.base.errors import BadInput
from companion.base.messages import (
    IN_ENGLISH,
    Wording,
    Words,
    digits,
    listed,
    msg,
    plural,
    sentences,
)
from companion.base.text import clean
from companion.decks.directions import split_headings
from companion.decks.model import Deck
from companion.decks.unlisted import category_headed, directions_of, unlisted_deck, with_direction
from companion.decks.updates import new_pack
from companion.games.catalogue import SPECS, every_option, needs_headings, spec_for
from companion.games.choices import Choices, how_to_deal
from companion.games.setup import LEVELS, LONGEST_WAIT, Setup
from companion.games.spec import GameSpec, Option
from companion.screen.shelf import deck_named
from companion.screen.web import Form, Json

MOST_PLAYERS = 24
# Translators: how well the computer plays.
_LEVEL_TITLES = {"easy": msg("Easy"), "fair": msg("Fair"), "sharp": msg("Sharp")}


def chosen(form: Form, word: Wording = IN_ENGLISH) -> tuple[Deck, Setup]:
    """The deck and the set-up, which have been tried, so that the game will start."""
    game = form.need("game", str)
    if game not in SPECS:
        raise BadInput(msg("Choose a game."))
    if form.get("newPack", bool):
        deck = new_pack(form.get("cards", int) or 0, word)
    elif (name := form.get("deck", str)) is not None:
        deck = deck_named(name)
    else:
        headings = filter(None, map(clean, form.several("categories", str)))
        deck = unlisted_deck([*headings, *_switched(form)], form.get("cards", int) or 0, word)
    choices = replace(_choices(spec_for(game, deck), form), language=word.language.code)
    return deck, choices.tried_with(deck)


def guesses(form: Form) -> Json:
    """Which way each of the typed `headings` wins, until its switch is pressed."""
    found = map(category_headed, split_headings(form.need("headings", str)))
    return {"categories": [{"label": c.label, "wins": c.wins, "why": why} for c, why in found]}


def _switched(form: Form) -> Iterator[str]:
    lowest = form.part("lowest")
    for heading in split_headings(form.get("headings", str) or ""):
        is_low = lowest.get(category_headed(heading)[0].label, bool)
        yield heading if is_low is None else with_direction(heading, "low" if is_low else "high")


def offered() -> list[Json]:
    """What the form is built from."""
    return [
        {
            "name": spec.name,
            "title": spec.title,
            "tagline": spec.tagline,
            "icon": spec.icon,
            "fewest": 1 if spec.opponent else spec.fewest_players,
            "levels": [{"name": n, "title": _LEVEL_TITLES[n]} for n in LEVELS if spec.opponent],
            "most": spec.rules.most_players,
            "learnsCards": bool(spec.learnt_pack and spec.learnt_pack.learns_cards),
            "inTeams": spec.in_teams,
            "turnName": spec.turn_name,
            "options": list(map(_described, spec.options)),
            "withABoughtPack": spec.bought_pack and list(map(_described, spec.bought_pack.options)),
        }
        for spec in SPECS.values()
    ]


def _described(option: Option) -> Json:
    shown = ("title", "about", "most", "shuffles", "seeded")
    return {"field": option.form_field, **{name: getattr(option, name) for name in shown}}


def dealing(deck: Deck, setup: Setup) -> Json:
    """What the players have to do before the clock starts."""
    rivals = msg("The computer plays as {names}.", names=listed(setup.computers))
    instruction = sentences(rivals if setup.computers else "", how_to_deal(deck, setup))
    directions = directions_of(deck) if deck.unlisted and needs_headings(setup.game) else []
    return {"instruction": instruction, "directions": directions}


def _choices(spec: GameSpec, form: Form) -> Choices:
    options = {name: _option(form, option) for name, option in every_option().items()}
    seats = [Form(each) for each in form.several("players", dict)]
    players = tuple(clean(seat.need("name", str)) for seat in seats)
    fewest = spec.fewest_players if options["shuffle"] else spec.rules.fewest_players
    fewest = 1 if spec.opponent else fewest
    if len(players) > MOST_PLAYERS:
        raise BadInput(
            plural(
                "This game takes at most {count} player, and there are {given}.",
                "This game takes at most {count} players, and there are {given}.",
                MOST_PLAYERS,
                given=len(players),
            )
        )
    if len(players) < fewest:
        raise BadInput(
            plural(
                "This game takes at least {count} players, and there are {given}.",
                "This game takes at least {count} players, and there are {given}.",
                fewest,
                given=len(players),
            )
        )
    dealers = [p for p, seat in zip(players, seats, strict=True) if seat.get("deals", bool)]
    computers = (p for p, seat in zip(players, seats, strict=True) if seat.get("computer", bool))
    choices = Choices(
        spec.name,
        players,
        (dealers or players)[-1],
        _within(form, "minutes", LONGEST_WAIT // 60, msg("minutes"), times=60),
        _within(form, "turnSeconds", LONGEST_WAIT, msg("seconds for a turn")),
        _teams(spec, players, seats) if spec.in_teams else (),
        options,
        computers=tuple(computers),
    )
    if spec.opponent and len(players) == 1:  # the computer deals, so that the person calls first
        choices = replace(choices.with_the_computer(), dealer=None)
    return replace(choices, level=form.get("level", str) if choices.computers else None)


def _option(form: Form, option: Option) -> int | None:
    if option.most:
        return _within(form, option.form_field, option.most, option.noun or option.title)
    return form.get(option.form_field, bool)


def _teams(spec: GameSpec, players: tuple[str, ...], seats: list[Form]) -> tuple[str, ...]:
    teams: dict[int, list[str]] = {}
    for player, seat in zip(players, seats, strict=True):
        teams.setdefault(seat.need("team", int), []).append(player)
    if len(teams) < 2 or min(map(len, teams.values())) < 2:
        raise BadInput(
            msg("{game} needs two or more teams, each of two or more players.", game=spec.title)
        )
    return tuple("+".join(members) for _, members in sorted(teams.items()))


def _within(form: Form, name: str, most: int, what: Words, times: int = 1) -> int | None:
    try:
        number = form.get(name, int)
    except BadInput:
        raise BadInput(msg("The {setting} must be a whole number.", setting=what)) from None
    if number is not None and not 1 <= number <= most:
        raise BadInput(
            msg("The {setting} must be from 1 to {most}.", setting=what, most=digits(most, ","))
        )
    return number and number * times
