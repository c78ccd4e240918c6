"""Two pages press their own buttons at random: through the result, Play again and restarts."""

import os
import random
from contextlib import ExitStack
from dataclasses import replace
from itertools import product

import pytest

from companion.base import paths
from companion.decks.folder import load_folder
from companion.decks.model import Rival
from companion.games import choices
from companion.games.moves import is_step
from companion.host.host import Host
from companion.importing.saving import save
from companion.screen import touch
from tests.screen.helpers import running

PAGES = ("a" * 32, "b" * 32)
FEWEST_PRESSES, MOST_PRESSES = 90, 600
BOUGHT = {"deck": None, "headings": "Speed, Price", "cards": 8}
FOUR = "Asha,Ben,Cara,Dev"
GAMES = {
    "printed": ("classic", "Asha,Ben,Cara", {}),
    "open": ("trump", "Asha,Ben", {"open": True, "turnSeconds": 400}),
    "learnt": ("classic", "Asha,Ben", {"deck": "learnt"}),
    "bought": ("classic", "Asha,Ben,Cara", BOUGHT),
    "no cards": ("classic", "Asha", {"noCards": True}),
    "guess": ("guess", "Asha,Ben,Cara", {"rounds": 3}),
    "guess alone": ("guess", "Asha", {"refereeReads": True, "rounds": 3}),
    "guess bought": ("guess", "Asha,Ben,Cara", BOUGHT),
    "checked": ("hissteria", FOUR, {}),
    "honour": ("hissteria", FOUR, {"honour": True}),
}
ENDS_OR_IDLES = ("EndGame", "Leave", "Query", "Commentary", "Volume")


class Family:
    def __init__(self, chance):
        self.chance, self.stack = chance, ExitStack()
        self.screen = self.stack.enter_context(running())
        self.met = set()

    def start(self, name, players, options):
        self.screen.start(name, players, **options, minutes=10)
        self.look()

    def look(self):
        messages = self.screen.messages()
        self.shown, self.cards = messages["state"]["game"], messages["deck"]["cards"]
        self.game = self.screen.on_host(lambda: self.screen.host.table.game)
        self.check_the_result()
        self.check_the_cards()

    def buttons(self, page):
        offered = self.shown["mendings" if self.shown["over"] else "buttons"]
        assert len({each["id"] for each in offered}) == len(offered)
        ours = (b for b in offered if b["pages"] is None or any(map(page.startswith, b["pages"])))
        return {each["id"]: each for each in ours if each["enabled"]}

    def press(self, page, button, answers):
        seen = {name: self.shown[name] for name in ("sitting", "revision")}
        reply = self.screen.send("press", button=button, page=page, answers=answers, **seen).json
        assert reply["outcome"] != "late", button
        before, self.message = self.game, reply["message"]
        self.look()
        assert reply["outcome"] == "made" or self.game is before, "a refusal changed the game"
        return reply["outcome"] == "made"

    def answers_to(self, button):
        """Every way to answer its questions, in any order."""
        ways = list(product(*(self.options(ask, button) for ask in button["asks"])))
        self.chance.shuffle(ways)
        fields = [ask["field"] for ask in button["asks"]]
        return [dict(zip(fields, way, strict=True)) for way in ways]

    def options(self, ask, button):
        if ask["kind"] == "number":
            return list("01234")
        if ask["kind"] not in ("card", "cards"):
            return list(map(str, ask["options"]))
        cards = [c["name"] for c in self.cards if not ask["options"] or c["set"] in ask["options"]]
        if ask["kind"] == "card":
            return cards
        if not ask["private"]:
            return [[card] for card in cards]
        dealt = cards[self.game.setup.players.index(button["player"]) :: 4]
        return [dealt] * 12 + [[card] for card in cards[:: self.chance.randint(1, 3)]] + [cards[:2]]

    def press_any(self):
        page = self.chance.choice(PAGES)
        if not (buttons := list(self.buttons(page).values())):
            return
        (button,) = self.chance.choices(buttons, list(map(self.weight, buttons)))
        name, before, asked, rounds = button["id"], self.game, self.question(), self.rounds
        self.met.add(name.split()[0])
        for answers in self.answers_to(button):
            if self.press(page, name, answers):
                break
            if "allow it" in self.message and self.chance.random() < 0.5:
                self.allow(page, button, answers)
                return
        else:
            assert self.is_excused(name), f"{name} is offered, and always refused"
            return
        if name in ("undo", "UndoRound"):
            assert not self.shown["over"] or self.rounds == rounds, "a round is lost for good"
        elif self.game is not before and not (asked or name == "allow"):
            self.undo_and_repeat(page, name, answers)

    def weight(self, button):
        if button["id"] == "EndGame" and self.shown["clock"]["paused"]:
            return 1
        if button["id"].startswith(ENDS_OR_IDLES):
            return 0.1
        return 10 if button["place"] == "main" else 3 if button["id"] == "Amend card" else 1

    def allow(self, page, refused, answers):
        """The card goes to the round that it was meant for."""
        player = answers.get("player", refused["player"])
        number = self.game.round - (refused["id"] == "Amend card")
        assert self.press(page, "allow", {})
        meant = self.game if self.game.round == number else self.game.just_settled
        assert (meant.round, meant.view(player).hand) == (number, (answers["cards"],))
        self.met.add(f"allowed {refused['id']}")

    def is_excused(self, name):
        """A page cannot know what a player holds, or what the other piles leave to count."""
        return name.startswith(("count", "drop", "ask", "have")) or (
            name.startswith("show") and self.game.setup.honour
        )

    def question(self):
        return self.screen.on_host(lambda: self.screen.host.table.question)

    def undo_and_repeat(self, page, name, answers):
        def last_moves():
            journal = self.screen.host.journal
            return journal.actions(self.shown["id"], journal.length(self.shown["id"]) - 2)

        steps = [each for each in self.screen.on_host(last_moves) if each["kind"] != "undo"]
        by_itself = steps[-1]["kind"] in ("computer_call", "time_up")
        if self.chance.random() > 0.4 or not (is_step(steps[-1]["kind"]) or by_itself):
            return
        before = self.standing()
        if "undo" not in self.buttons(page):
            assert self.shown["clock"]["played"] >= 600, f"{name} cannot be undone"
            return
        assert self.press(page, "undo", {})
        if name not in self.buttons(page) and name.startswith(("guess", "right", "wrong")):
            return  # the undo has cleared the buzzers
        assert self.press(page, name, answers), f"{name} cannot be played again"
        if self.question():
            assert self.press(page, "yes", {})
        assert self.standing() == before, f"undoing {name} and repeating it changed the game"
        self.met.add("repeated")

    def standing(self):
        views = [self.game.view(player) for player in (None, *self.game.setup.players)]
        return views, self.game.result, self.game.figures_learnt()

    def check_the_result(self):
        stored = self.screen.request(f"/api/games/{self.shown['id']}").json
        assert (stored["scores"] is not None) == self.shown["over"]
        if self.shown["over"]:
            score = "cards" if self.shown["unit"] == "card" else "points"
            shown = [t["score"] for t in self.shown["teams"]]
            assert stored["scores"] == (shown or [s[score] for s in self.shown["seats"]])
            assert stored["winners"] in (list(self.game.result.winners), [])
        numbers = [each["number"] for each in stored["rounds"] if each["number"]]
        self.rounds = len(numbers)
        assert numbers == list(range(1, len(numbers) + 1))
        if self.shown["unit"] == "card" and stored["roundCount"] == len(stored["rounds"]):
            assert len(numbers) == self.game.round - 1

    def check_the_cards(self):
        game, names = self.game, sorted(card.name for card in self.game.deck.cards)
        held = sum(seat["cards"] or 0 for seat in self.shown["seats"])
        if piles := getattr(game, "piles", None):
            in_piles = [card for pile in piles.held.values() for batch in pile for card in batch]
            every = [*in_piles, *piles.centre, *piles.aside]
            assert sorted(filter(None, every)) == names
            assert (held, self.shown["centre"]) == (len(in_piles), len(piles.centre))
        elif game.setup.shuffle is None and not self.cards_may_have_left():
            sets = getattr(game, "sets_won", ())
            gone = getattr(game, "rounds_played", sum(len(game.deck.cards_of(s)) for s in sets))
            assert held + gone == len(names) or game.result

    def cards_may_have_left(self):
        journal = self.screen.host.journal
        return self.game.gone or self.screen.on_host(
            lambda: journal.events(self.shown["id"], "recounted")
        )

    def wait(self):
        self.screen.on_host(lambda: self.screen.host.table.pass_time(250))
        self.look()

    def restart(self):
        before, over, number = self.standing(), self.shown["over"], self.shown["id"]
        self.stack.close()
        self.screen = self.stack.enter_context(running())
        assert (self.screen.send("resume", game=number).status == 200) != over
        if over:
            self.play_again()
        else:
            self.look()
            assert self.standing() == before
            self.met.add("resumed")

    def play_again(self):
        before = self.game
        if self.screen.send("start", again=self.shown["id"]).status != 200:
            assert before.gone
            self.start(*self.chosen)
            return
        self.look()
        staying = [player for player in before.setup.players if player not in before.gone]
        assert list(self.game.setup.players) == staying
        assert list(self.game.setup.computers) == [
            c for c in before.setup.computers if c in staying
        ]
        self.met.add("again")

    def play(self, chosen, wanted):
        """It goes on until it has met all that is wanted."""
        self.chosen = chosen
        self.start(*chosen)
        for count in range(MOST_PRESSES):
            if count >= FEWEST_PRESSES and self.met >= wanted:
                break
            luck = self.chance.random()
            if luck < 0.03:
                self.restart()
            elif self.shown["over"] and luck < 0.25:
                self.play_again()
            elif not self.shown["over"] and luck < 0.1:
                self.wait()
            else:
                self.met |= {"mended"} if self.shown["over"] else set()
                self.press_any()


@pytest.fixture
def learnt(pets):
    deck = load_folder(paths.home() / "decks" / "pets")
    unread = replace(deck.cards[0], values={"Size": None, "Year": 1908}, unread=("Size",))
    deck = replace(deck, code="LRN", by_picture=True, cards=(unread, *deck.cards[1:]))
    sizes = {(card.name, "Size"): card.values["Size"] for card in deck.cards[1:]}
    deck = deck.with_rivals({at: (Rival(v, 0.9), Rival(4, 0.05)) for at, v in sizes.items()})
    save(deck, paths.home() / "photo.jpg", paths.home() / "decks" / "learnt", [])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 1))))
@pytest.mark.parametrize("kind", GAMES)
def test_no_run_of_presses_loses_a_result_a_card_or_a_move(kind, seed, learnt, monkeypatch):
    """Set SEEDS for a longer search."""
    chance = random.Random(f"{kind} {seed}")
    monkeypatch.setattr(choices.secrets, "randbelow", chance.randrange)
    monkeypatch.setattr(Host, "_tick", lambda *_: None)  # only the test moves the clock
    monkeypatch.setattr(touch, "AT_ONCE_SECONDS", 0)
    wanted = {"repeated", "mended", "again", "resumed"}
    wanted |= {"allowed Amend card"} if kind == "printed" else set()
    family = Family(chance)
    with family.stack:
        family.play(GAMES[kind], wanted)
    assert family.met >= wanted
