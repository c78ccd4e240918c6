"""What every game must do, whichever options it is played with."""

import json
import random
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from itertools import pairwise

import pytest

from companion.appliance.lobby import Lobby
from companion.base.errors import BadInput
from companion.base.language import ENGLISH
from companion.cli import wizard
from companion.cli.arguments import build_parser
from companion.cli.flags import deck_from, setup_from
from companion.decks.library import find_deck
from companion.decks.unlisted import SNAKE_PACK, unlisted_deck
from companion.games import events as ev
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.catalogue import SPECS, deal
from companion.games.choices import Choices
from companion.games.game import Due
from companion.games.remarks import Remark
from companion.host.devices import Devices
from companion.host.host import Host
from companion.referee.table import Table
from companion.screen.scene import scene
from companion.screen.setting_up import chosen, offered
from companion.screen.touch import Touch
from companion.screen.web import Form
from companion.storage.journal import Journal
from tests.games import fifth_game
from tests.helpers import Sitting
from tests.screen.helpers import shelve

PLAYERS = ("Red", "Blue", "Green", "Yellow")
SILENT = (
    ev.Turn,
    ev.Shown,
    ev.CardsShown,
    ev.ValueRead,
)  # where there is nothing that is not plain to see
VARIANTS = [
    pytest.param(
        spec, options, id="-".join([spec.name, *["bought"] * (spec is not game), *options])
    )
    for game in (*SPECS.values(), fifth_game.SPEC)
    for spec in filter(None, (game, game.bought_pack))
    for options in ({}, *({each.name: 2 if each.most else True} for each in spec.options))
]
every_variant = pytest.mark.parametrize(("spec", "options"), VARIANTS)
pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def five_games(monkeypatch):
    monkeypatch.setitem(SPECS, fifth_game.SPEC.name, fifth_game.SPEC)
    shelve()


def deck_for(spec):
    return find_deck("pets") if spec.sees_cards else unlisted_deck([SNAKE_PACK], 10)


def sitting(spec, options):
    setup = Choices(spec.name, PLAYERS, options=options, seed=7).setup()
    fields = {name: value for name, value in vars(setup).items() if name != "players"}
    return Sitting(deck_for(spec), players=",".join(PLAYERS), **fields)


def possible_moves(game, chance):
    """The seats' choices, and the facts that the table could supply."""
    choices = [move for player in PLAYERS for move in game.legal_moves(player)]
    assert all(map(game.accepts, choices))
    showing_hands = game.view().due is Due.HANDS  # and no real card is in two of them
    held = {card for player in PLAYERS for card in game.view(player).hand if showing_hands}
    cards = [card.name for card in game.deck.cards if card.name not in held]
    facts = [mv.Show((card,), player) for card in cards for player in PLAYERS]
    facts += [mv.Value(chance.randrange(5)), mv.Judge(chance.random() < 0.5, PLAYERS[0])]
    facts = [move for move in facts if game.accepts(move) and game.apply(move)[1]]
    return chance.choice([each for each in (choices, facts) if each] or [[mv.Skip()]])


@every_variant
@pytest.mark.parametrize("seed", range(2))
def test_a_random_game_ends_and_every_event_has_words(spec, options, seed):
    chance, game = random.Random(seed), sitting(spec, options)
    announced, touch = [], Touch(game.table)
    game.table.audiences.append(announced.extend)
    for _ in range(3000):
        if game.table.game.result:
            break
        assert game.table.waiting_for and game.table.grammar
        assert json.loads(json.dumps(scene(touch), default=game.table.word))["buttons"]
        game.table.request(chance.choice(possible_moves(game.table.game, chance)))
        if chance.random() < 0.05 and not game.table.game.result:
            before = game.table.game
            game.resume()
            assert game.table.game == before
            game.table.audiences.append(announced.extend)
            touch = Touch(game.table)
    assert game.last("game_over")["winners"]
    assert game.table.game.view().due is Due.NOTHING
    assert not any(map(game.table.game.legal_moves, PLAYERS))
    assert announced[-1].event is game.table.game.result
    remarks = [each.event.kind for each in announced if isinstance(each.event, Remark)]
    assert all(one != following for one, following in pairwise(remarks))
    assert [each for each in announced if not (each.say or isinstance(each.event, SILENT))] == []


@every_variant
def test_a_seat_learns_nothing_from_the_cards_of_others(spec, options):
    """Two cards that Red has not shown change places, until either becomes public."""
    chance, deck = random.Random(1), deck_for(spec)
    alike = [replace(c, values=deck.cards[0].values, clues=deck.cards[0].clues) for c in deck.cards]
    deck = replace(deck, cards=tuple(alike))
    compared = 0
    for _ in range(6):
        one, other = (card.name for card in chance.sample(deck.cards, 2))
        swap = {one: other, other: one}
        setup = Choices(spec.name, PLAYERS, options=options, seed=7).setup()
        game = twin = deal(deck, setup)
        for _ in range(30):
            move = mirrored = chance.choice(possible_moves(game, chance))
            if isinstance(move, mv.Show):
                mirrored = replace(move, cards=(swap.get(move.cards[0], move.cards[0]),))
            if not twin.accepts(mirrored) or (mirrored != move and move.player == "Red"):
                break
            (game, events), (twin, twins_events) = game.apply(move), twin.apply(mirrored)
            if events != twins_events or game.result:
                break
            assert game.view().hand == ()
            assert (game.view(), game.view("Red")) == (twin.view(), twin.view("Red"))
            assert game.legal_moves("Red") == twin.legal_moves("Red")
            compared += 1
    assert compared >= 6


@every_variant
def test_every_phrase_makes_a_request_that_the_table_takes_up(spec, options):
    chance, first = random.Random(1), sitting(spec, options)
    phrasebook = first.table.phrasebook
    for phrase in phrasebook.phrases(frozenset(fifth_game.Topic)):
        slots = [slot for slot in phrase.pattern if not slot.optional]
        text = " ".join(chance.choice(slot.spoken or ["ten"]) for slot in slots)
        saved = first.journal.begin(first.table.deck, first.table.setup)
        (table := Table(first.journal, saved, phrasebook)).open()
        request = phrasebook.understand_speech(text, frozenset({phrase.topic}))
        assert isinstance(request, rq.Request)
        table.request(request)
        if isinstance(request, mv.Move):
            assert mv.Move.from_record(json.loads(json.dumps(request.record()))) == request


def by_flags(spec, options, _):
    cards = ["pets"] if spec.sees_cards else ["none", "--categories", SNAKE_PACK, "--cards", "10"]
    flags = ["play", "--game", spec.name, "--players", ",".join(PLAYERS), "--deck", *cards]
    for option in (each for each in spec.options if each.name in options):
        flags += [*option.as_typed.split(), *[str(options[option.name])] * bool(option.most)]
    args = build_parser().parse_args(flags)
    return deck_from(args), setup_from(args)


def by_questions(spec, options, monkeypatch):
    def answer(option):
        value = options.get(option.name)
        if option.question:
            return (option.question.on if value else option.question.off)[0]
        return str(value or "none") if option.most else "yes" if value else "no"

    usual = [each for each in spec.options if each.question]
    answers = iter([
        *(["ours", spec.name, "pets"] if spec.sees_cards else ["snakes", spec.name, "10"]),
        *(answer(each) for each in usual if each.shuffles),
        " ".join(PLAYERS),
        *[""] * spec.in_teams,
        *(answer(each) for each in usual if not each.shuffles),
        "more", *["no"] * bool(spec.opponent), "", "",
        *(answer(each) for each in spec.options if not each.question),
        "none",
    ])  # fmt: skip
    monkeypatch.setattr("companion.cli.terminal._answer", lambda _: next(answers))
    wizard.ask_for_the_rest(args := Namespace(**vars(build_parser().parse_args([]))))
    assert next(answers, None) is None
    return deck_from(args), setup_from(args)


def by_the_form(spec, options, _):
    (described,) = (each for each in offered() if each["name"] == spec.name)
    shown = described["options" if spec.sees_cards else "withABoughtPack"]
    assert [each["field"] for each in shown] == [each.form_field for each in spec.options]
    form = {
        "game": spec.name,
        "players": [{"name": name, "team": seat % 2} for seat, name in enumerate(PLAYERS)],
        **({"deck": "pets"} if spec.sees_cards else {"categories": [SNAKE_PACK], "cards": 10}),
        **{each.form_field: options.get(each.name) for each in spec.options},
    }
    return chosen(Form(form))


def by_the_appliance(spec, options, monkeypatch):
    lines = ["pets"] if spec.sees_cards else ["snakes of india", "ten cards"]
    lines += [str(spec.title), "four players", "no limit"]
    for option in (each for each in spec.options if each.name in options):
        ways = option.spoken or ENGLISH.data("menu")["options"][option.name].split("|")
        lines.append(f"{options[option.name]} " * bool(option.most) + ways[0])
    with closing(Journal()) as journal, Host(journal, Devices()) as host:
        monkeypatch.setattr(host.rig, "works", lambda device: device == "camera")
        (lobby := Lobby(host)).prepare()
        for line in (*lines, "yes"):
            lobby.type_line(line)
        return host.table.deck, host.table.setup


@every_variant
@pytest.mark.parametrize("way_in", [by_flags, by_questions, by_the_form, by_the_appliance])
def test_every_way_in_offers_every_game_and_option(spec, options, way_in, monkeypatch):
    deck, setup = way_in(spec, options, monkeypatch)
    assert deck == deck_for(spec)
    assert setup == Choices(spec.name, PLAYERS, options=options, seed=setup.shuffle).setup()


@pytest.mark.parametrize(
    "name", ["Skip", "undo", "NEXT", "Yes", "No", "Pause", "Score", "Draw", "Wait", "Carry on"]
)
@pytest.mark.parametrize("game", ["classic", "guess"])
def test_a_new_player_cannot_be_named_after_a_command(game, name):
    with pytest.raises(BadInput, match=f"cannot be called {name}"):
        Choices(game, ("Asha", name)).setup()


def test_a_saved_player_named_after_a_command_plays_on_and_can_own_a_guess():
    game = Sitting(find_deck("pets"), "guess", "Skip,Ben,Cara")
    game.play("Cara shows Owl|owl")
    game.resume()
    game.play("owl|skip")
    assert game.scores["Skip"] == 10
