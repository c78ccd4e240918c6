"""The rules for a pack that is learnt as it is played. Its readings are made up here."""

import random
from collections import deque
from dataclasses import replace

import pytest

from companion.decks.model import Card, Category, Rival
from companion.decks.updates import Update, new_pack, with_labels, with_size
from companion.games import moves as mv
from tests.helpers import ANIMALS, Sitting, named

SIZE, SPEED = Category("Size"), Category("Speed")


def card(number, size=None, speed=1.0, **more):
    values = {"Size": float(number if size is None else size), "Speed": speed}
    rivals = {label: (Rival(value, 0.99),) for label, value in values.items()}
    fields = {"unchecked": rivals, "picture": f"{number}.jpg"} | more
    return Card(str(number), fields.pop("name", f"Beast {number}"), values, **fields)


class FirstGame(Sitting):
    def __init__(self, deck=None, **options):
        super().__init__(deck or new_pack(), **options)

    def show(self, player, shown):
        """Shows a card as the camera would: with its reading, unless it has been met."""
        start, deck = len(self.events), self.table.deck
        categories = deck.categories if deck.cards else (SIZE, SPEED, *deck.categories)
        read = with_labels(shown, [each.label for each in categories], {})
        move = mv.Meet((shown.name,), player, updates=(Update(categories, (read,)),))
        self.table.request(mv.Show((shown.name,), player) if deck.has_card(shown.name) else move)
        return self.events[start:]

    def round(self, *cards, call="size"):
        caller = self.table.game.view().turn
        order = self.table.setup.seats_from(caller)
        by_seat = dict(zip(self.table.setup.players, cards, strict=True))
        start = len(self.events)
        self.show(caller, by_seat[caller])
        self.play(f"{caller}: {call}")
        for player in order[1:]:
            self.show(player, by_seat[player])
        return self.events[start:]


def said(events):
    return " ".join(each.get("say", "") for each in events)


def test_the_first_card_brings_the_categories_and_the_verdict_says_every_figure():
    game = FirstGame()
    assert "show me your top card" in said(game.events) and game.scores == {"Asha": 15, "Ben": 15}
    assert "I read Size and Speed. " in said(game.show("Asha", card(3)))
    game.play("Asha: size")
    assert "Ben wins, with Beast 7: seven. Asha had three." in said(game.show("Ben", card(7)))
    assert game.scores == {"Asha": 14, "Ben": 16}


def test_a_card_that_is_refused_is_not_learnt():
    game = FirstGame()
    game.show("Asha", card(1))
    assert named(game.show("Asha", card(2)), "refused")
    assert [each.name for each in game.table.deck.cards] == ["Beast 1"]


def test_undo_forgets_a_first_card_but_no_later_one():
    game = FirstGame()
    game.show("Asha", card(1))
    assert "show me your top card" in game.said("undo") and not game.table.deck.categories
    game.round(card(1), card(2))
    game.round(card(3), card(4))
    game.play("undo round|undo round")
    game.resume()
    assert len(game.table.deck.cards) == 4 and game.scores == {"Asha": 15, "Ben": 15}
    assert game.kinds("Asha: size|Asha shows Beast 1|Ben shows Beast 2")[-2] == "round_won"


def test_a_better_reading_renames_without_losing_the_piles_or_the_checks():
    game = FirstGame()
    game.round(card(1), card(2))
    game.round(card(3), card(4), call="speed")
    better = with_labels(card(1, name="Adder"), ["Length", "Speed"], {"Size": "Length"})
    game.table.learn(Update((Category("Length"), SPEED), (better,), (("Size", "Length"),)))
    game.resume()
    state = game.table.game
    assert state.piles.has("Adder") and ("Adder", "Length") in state.checked
    assert state.deck.card("Beast 2").values == {"Length": 2, "Speed": 1}
    assert "cannot be on top" in game.said("Asha shows Adder")


def test_the_last_round_can_be_corrected_after_the_next_has_brought_new_cards():
    game = FirstGame()
    game.round(card(1), card(2))
    game.show("Ben", card(3))
    assert "Asha wins" in game.said("Asha had 9|yes")
    assert game.table.deck.has_card("Beast 3") and game.scores == {"Asha": 16, "Ben": 14}


@pytest.mark.parametrize("call", ["wingspan", "I call WINGSPAN", "Wingspan!"])
def test_a_category_that_was_missed_is_called_and_its_values_asked_for(call):
    game = FirstGame()
    events = game.round(card(1), card(2), call=call)
    assert named(events, "called")[0]["category"] == "Wingspan"
    assert [each["player"] for each in named(events, "value_due")] == ["Asha"]
    assert named(game.play("Asha: 40"), "value_due")[0]["player"] == "Ben"
    assert named(game.play("Ben: 30"), "round_won")[0]["player"] == "Asha"
    game.play("undo round")
    assert "Wingspan" not in [each.label for each in game.table.game.deck.categories[:2]]


def test_a_value_given_with_a_missed_category_is_not_asked_for_again_but_is_said():
    game = FirstGame()
    events = game.round(card(1), card(2), call="year built 1900")
    assert [each["player"] for each in named(events, "value_due")] == ["Ben"]
    assert "Asha had nineteen hundred" in game.said("Ben: 1850").replace(
        "one thousand nine hundred", "nineteen hundred"
    )
    assert game.scores["Ben"] == 16  # the earliest


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("Asha: sped", "called"),
        ("Asha: SPEED (km/h) 1", "called"),
        ("wingspan", "question"),
        ("Ben: wingspan", "refused"),
        ("Asha: undp", "refused"),
        ("Asha: what is going on here, I wonder, with all this?", "refused"),
        ("Asha: name", "refused"),
    ],
)
def test_only_the_callers_short_words_make_a_category(line, outcome):
    game = FirstGame()
    game.show("Asha", card(1))
    assert game.play(line)[0]["event"] == outcome
    assert len(game.table.deck.categories) == 2


def test_a_complete_pack_takes_no_new_category():
    game = Sitting(replace(ANIMALS, by_picture=True))
    assert game.kinds("Asha: wingspan") == ["refused"]


def test_print_that_may_be_a_label_is_listened_for():
    game = FirstGame()
    game.show("Asha", card(1))
    game.table.learn(Update((SIZE, SPEED), spare_labels=("Cheeky",)))
    game.table.hear("cheeky")
    assert game.last("called")["category"] == "Cheeky"


@pytest.mark.parametrize(("claim", "asked"), [(71, False), (55, True)])
def test_a_read_out_settles_an_unread_figure_if_the_picture_allows_it(claim, asked):
    unsure = card(1, unread=("Size",), unchecked={"Size": (Rival(11, 0.4), Rival(71, 0.3))})
    game = FirstGame()
    game.round(card(8), card(9))
    game.play(f"Ben: size {claim}")
    assert bool(named(game.show("Ben", unsure), "value_due")) == asked


def test_players_turn_a_category_round_and_the_last_verdict_with_it():
    game = FirstGame()
    game.round(card(1), card(2))
    assert "Lowest wins in Size. Asha wins" in game.said("lowest wins")
    assert named(game.round(card(5), card(4)), "round_won")[0]["player"] == "Ben"


@pytest.mark.parametrize(
    ("size", "known", "players"),
    [(24, 0, 2), (32, 0, 2), (31, 0, 3), (26, 0, 3), (30, 27, 2), (22, 19, 3), (24, 20, 2)],
)
@pytest.mark.parametrize("seed", range(3))
def test_the_size_of_the_pack_is_corrected_by_what_is_met(size, known, players, seed):
    """With some cards known, the pack is taken to have 30, or just those."""
    chance, names = random.Random(seed), ("Asha", "Ben", "Cara")[:players]
    cards = [card(n) for n in range(1, size + 1)]
    deck = new_pack()
    if known:
        deck = replace(deck, is_new=False, categories=(SIZE, SPEED), cards=tuple(cards[:known]))
        deck = with_size(deck, 30 if size == 24 else known)
    game = FirstGame(deck, players=",".join(names))
    chance.shuffle(cards)
    piles = {name: deque(cards[seat::players]) for seat, name in enumerate(names)}
    for _ in range(size // players + 3):
        played = [piles[name].popleft() for name in names]
        events = game.round(*played)
        if named(events, "refused"):  # a card of the very last round has to be allowed
            events = game.play("allow it")
        piles[named(events, "round_won")[0]["player"]] += played
        if not all(piles.values()):
            break
        if not all(game.scores.values()):  # they lost every round, before any card could tell
            game.play("recount " + ", ".join(f"{name} {len(piles[name])}" for name in names))
    assert game.scores == {name: len(pile) for name, pile in piles.items()}
    assert game.table.deck.size == size


def test_a_card_put_back_on_top_early_does_not_shrink_the_pack():
    game = FirstGame()
    game.round(card(1), card(2))
    game.round(card(3), card(4))
    assert "cannot be on top" in game.said("Ben shows Beast 1")
    assert not named(game.play("allow it"), "pack_resized") and sum(game.scores.values()) == 30


def test_a_pack_that_only_seemed_smaller_gets_its_cards_back():
    game = FirstGame()
    for n in range(1, 13, 2):
        game.round(*[card(n), card(n + 1)][:: 1 if n % 4 == 1 else -1])
    game.round(card(3), card(1))
    assert game.table.deck.size == 12
    game.round(card(20), card(21))
    assert sum(game.scores.values()) == game.table.deck.size == 30


@pytest.mark.parametrize("each", [12, 26])
def test_a_recount_gives_the_size_and_misses_no_card_that_was_only_assumed(each):
    game = FirstGame()
    game.round(card(1), card(2))
    assert "missing" not in game.said(f"recount Asha {each}, Ben {each}")
    assert game.table.deck.size == 2 * each
    assert named(game.round(card(3), card(2)), "round_won")


def test_the_computer_calls_from_what_it_has_seen_and_not_from_a_card_shown_early():
    calls = set()
    for hidden in (card(9, size=99, speed=0.0), card(9, size=0, speed=99.0)):
        game = FirstGame(players="Asha,Robo", computers=("Robo",))
        game.round(card(1, speed=50.0), card(8, speed=40.0))
        game.show("Asha", hidden)
        assert not game.table.game.public_deck.has_card(hidden.name)
        calls.add(named(game.show("Robo", card(2, speed=60.0)), "called")[0]["category"])
    assert calls == {"Speed"}


def test_the_open_stage_names_each_new_card():
    game = FirstGame(open_stage=True)
    assert "Asha has Beast 1." in said(game.show("Asha", card(1)))
    assert "Ben has Beast 2. Asha, your call." in said(game.show("Ben", card(2)))
