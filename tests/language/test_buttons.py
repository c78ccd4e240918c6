"""The words on every button that random play brings up can be typed and said."""

import random
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from companion.base.errors import BadInput
from companion.base.text import words
from companion.decks.figures import Figure
from companion.decks.library import deck_folders, find_deck
from companion.decks.model import Rival
from companion.decks.unlisted import SNAKE_PACK, unlisted_deck
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.catalogue import games_for, spec_for
from companion.games.choices import Choices
from companion.games.game import Refusal
from companion.games.page import Buzz
from companion.language.grammar import vocabulary
from companion.language.numbers import in_words
from companion.language.sentences import sentence_of
from companion.referee.table import Table
from companion.screen.buzzers import Buzzers
from companion.screen.panel import Panel
from companion.storage.journal import Journal
from tests.helpers import ANIMALS, FAMILIES

LEARNT = replace(
    ANIMALS,
    by_picture=True,
    cards=tuple(
        replace(c, values={**c.values, "Year": None}, unread=("Year",)) for c in ANIMALS.cards
    ),
).with_rivals(
    {(c.name, "Size"): (Rival(c.values["Size"], 0.9), Rival(4, 0.05)) for c in ANIMALS.cards}
)
PACK = unlisted_deck([SNAKE_PACK], 9)


def tables():
    """Each page with each kind of pack and each option, and the start of every shipped deck."""
    shipped = map(find_deck, deck_folders())
    for deck in (ANIMALS, FAMILIES, LEARNT, PACK, *shipped):
        is_shipped = deck.name in deck_folders()
        for game in {
            spec_for(each.name, deck).page: each for each in games_for(deck)[::-1]
        }.values():
            options = [each.name for each in spec_for(game.name, deck).options if not each.most]
            players = ("Asha", "Ben", "Cara", "Dev")[: 4 if game.in_teams else 3]
            for option in ("", *options * (not is_shipped)):
                choices = Choices(game.name, players, options={option: bool(option)}, seed=1)
                name = f"{game.name} {deck.name}{' learnt' * deck.is_learnt} {option}".strip()
                with suppress(BadInput):  # not every pack has every option
                    setup = choices.tried_with(deck)
                    yield pytest.param(deck, setup, 1 if is_shipped else 90, id=name)


def answer(ask, deck, chance):
    cards = [card.name for card in deck.cards]
    match ask.kind:
        case "number":
            return Figure(chance.randrange(6))
        case "card":
            return chance.choice(ask.among or cards)
        case "cards":
            cards = [card for each in ask.options for card in deck.cards_of(each)] or cards
            return tuple(chance.sample(cards, chance.choice([1, ask.most])))
    return chance.choice(ask.options)


def effect(request, table):
    """Words do not say who pressed, so a move is known by what it does."""
    if not isinstance(request, mv.Move):
        return replace(request, player=None) if isinstance(request, rq.Answer) else request
    try:
        return table.game.apply(table.game.interpret(request))[0].view()
    except Refusal as refusal:
        return str(refusal)


@cache
def audible(grammar):
    return set(vocabulary(grammar))


def faults_of(button, table):
    label, pressed = str(button.label), None if button.asks else button.act()
    try:
        typed = table.phrasebook.understand_line(label, table.topics)
    except rq.NotUnderstood:
        yield "cannot be typed"
        return
    if button.asks and not (isinstance(typed, rq.Query) and typed.advice):
        yield f"asks for more on the page, but is typed as {typed}"
    if isinstance(pressed, rq.Request) and effect(typed, table) != effect(pressed, table):
        yield f"makes {pressed}, but is typed as {typed}"
    if isinstance(pressed, Buzz) and pressed.on:
        return  # a player's name, which is said together with the guess
    said = words(re.sub(r"\d+", lambda figure: in_words(int(figure[0])), label))
    sentence = audible(table.grammar).issuperset(said) and sentence_of(
        " ".join(said), table.grammar
    )
    if not sentence or table.phrasebook.request_in(sentence, table.topics) != typed:
        yield "cannot be said"


@pytest.mark.slow
@pytest.mark.parametrize(("deck", "setup", "presses"), list(tables()))
def test_the_words_on_a_button_do_what_it_does(deck, setup, presses):
    chance, checked, faults, table = random.Random(1), set(), set(), None
    journal = Journal(Path(":memory:"))
    for _ in range(presses):
        if not table or (table.game.result and chance.random() < 0.5):
            table = Table(journal, journal.begin(deck, setup), table and table.phrasebook)
            table.open()
            buzzers = Buzzers(table)
        buttons = [each for each in Panel(table, buzzers).buttons() if each.enabled]
        for button in buttons:
            if (moment := (button.id, str(button.label), table.topics)) not in checked:
                checked.add(moment)
                faults |= {f"{button.label!r} {fault}" for fault in faults_of(button, table)}
        if not buttons:
            continue
        weights = [
            30 if each.place == "main" or each.id == "StartRecount" else 1 for each in buttons
        ]
        button = chance.choices(buttons, weights)[0]
        action = button.act(**{ask.field: answer(ask, deck, chance) for ask in button.asks})
        if isinstance(action, Buzz):
            buzzers.buzz(action.player, "") if action.on else buzzers.release(action.player)
        elif action:
            table.request(action, confirm=True)
    assert len(checked) > 10
    assert not faults, "\n".join(sorted(faults))
