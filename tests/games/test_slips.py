"""Random games of Guess and Hissteria, played both cleanly and with slips that are mended."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from companion.games import moves as mv
from companion.games.guess.moves import AllGiveUp, GiveUp, Hint
from companion.games.hissteria.moves import ShowAgain
from companion.games.requests import Undo
from tests.games.test_hissteria import random_table
from tests.helpers import FAMILIES, Sitting, named


class Twins:
    def __init__(self, chance, *args, **options):
        self.chance = chance
        self.clean, self.sloppy = Sitting(*args, **options), Sitting(*args, **options)

    @property
    def game(self):
        return self.clean.table.game

    def both(self, move):
        self.clean.table.request(move)
        self.sloppy.table.request(move)

    def slip(self, move):
        """Whether it was taken. It may well end the game."""
        game = self.sloppy.table.game
        if not game.accepts(move):
            return False
        self.sloppy.table.request(move)
        return self.sloppy.table.game is not game

    def correct(self, correction):
        """It is spoken, and is sometimes undone, perhaps across a restart, and made again."""
        sloppy, before = self.sloppy, self.sloppy.table.game
        if self.chance.random() < 0.4 and self.slip(correction):
            if self.chance.random() < 0.3:
                sloppy.resume()
            sloppy.table.request(Undo())
            assert sloppy.table.game == before
        start = len(sloppy.events)
        sloppy.table.request(correction)
        assert sloppy.events[start]["event"] != "refused" and sloppy.events[start]["say"]

    def slip_and_undo(self, moves):
        """Some of the moves in any order, taken back in any strides."""
        made = sum(map(self.slip, self.chance.sample(moves, self.chance.randint(1, 4))))
        while made:
            made -= (steps := self.chance.randint(1, made))
            self.sloppy.table.request(Undo(steps))

    def refused(self, move):
        before = self.sloppy.table.game
        self.sloppy.table.request(move)
        assert self.sloppy.events[-1]["event"] == "refused" and self.sloppy.table.game is before


class Hands(Twins):
    """The real cards, and which of them the whole table has seen change hands."""

    def __init__(self, chance, honour):
        self.deck, self.players, self.team = random_table(chance)
        teams = tuple(dict.fromkeys(self.team.values()))
        super().__init__(
            chance, self.deck, "hissteria", ",".join(self.players), teams=teams, honour=honour
        )
        self.cards = [card.name for card in self.deck.cards]
        seats = self.players * len(self.cards)
        self.holder = dict(zip(chance.sample(self.cards, len(self.cards)), seats, strict=False))
        self.honour, self.seen = honour, {}

    def hand(self, player, among=None):
        return tuple(c for c in among or self.cards if self.holder.get(c) == player)

    def impossible(self, player, cards):
        taken = [card for card in self.hand(player) if card in self.seen]
        elsewhere = any(self.seen.get(card, player) != player for card in cards)
        return elsewhere or len({*taken, *cards}) > len(self.hand(player))

    def show(self, player, among=None):
        """The sloppy table may first give them to another player, or show the wrong ones."""
        if not (cards := self.hand(player, among)):
            return
        chance, pool, move = self.chance, among or self.cards, mv.Show(cards, player)
        other = chance.choice([each for each in self.players if each != player])
        wrong = tuple(chance.sample(pool, chance.randint(1, min(len(pool), len(cards) + 1))))
        due = self.game.view().due
        self.clean.table.request(move)
        if chance.random() < 0.3 and self.slip(mv.Show(cards, other)):
            self.correct(mv.Reassign(player))
            return
        if self.honour and self.impossible(player, wrong):
            self.refused(mv.Show(wrong, player))
        elif chance.random() < 0.5 and self.slip(mv.Show(wrong, player)):
            # Showing again takes the floor in a drop, so it is left to whoever has it.
            pending = self.sloppy.table.game.view().pending
            again = not self.honour or (pending and pending.player == player)
            still_due = self.sloppy.table.game.view().due is due or not self.honour
            self.correct(ShowAgain(player)) if again and still_due else self.undo()
        self.sloppy.table.request(move)

    def undo(self):
        self.sloppy.table.request(Undo())

    def show_hands(self):
        for player in self.chance.sample(self.players, len(self.players)) * (not self.honour):
            self.show(player)

    def ask(self):
        chance, asker = self.chance, self.game.view().turn
        card = chance.choice(
            self.deck.cards_of(self.deck.card(chance.choice(self.hand(asker))).set)
        )
        target = chance.choice(
            [p for p in self.holder.values() if self.team[p] != self.team[asker]]
        )
        given = self.holder.get(card) == target
        self.both(mv.Ask(card, target))
        if self.honour:
            if self.impossible(target, [card]):
                self.refused(mv.Reply(True))
            if chance.random() < 0.2 and self.slip(mv.Reply(not given)):
                self.undo()
            self.both(mv.Reply(given))
        if given:
            self.holder[card] = self.seen[card] = asker

    def drop(self):
        card, dropper = self.chance.choice(list(self.holder.items()))
        cards = self.deck.cards_of(name := self.deck.card(card).set)
        if self.honour and self.chance.random() < 0.3 and self.slip(mv.Drop(name, dropper)):
            self.slip(mv.Show(cards[:1], self.chance.choice(self.players)))
            self.correct(mv.Skip()) if self.sloppy.table.game.open_drop else self.undo_drop()
        self.both(mv.Drop(name, dropper))
        while due := self.game.view().pending:
            self.show(due.player, cards)
            if self.game.view().pending:
                self.both(mv.Next())
        holding = {self.team[self.holder.pop(each)] for each in cards if each in self.holder}
        dropped = self.clean.last("set_dropped")
        assert set(dropped["to"]) == (holding - {self.team[dropper]} or holding)

    def undo_drop(self):
        self.sloppy.table.request(Undo(2))

    def leave(self):
        self.both(mv.Leave(player := self.chance.choice(list(self.holder.values()))))
        self.holder = {card: each for card, each in self.holder.items() if each != player}

    def recount(self):
        self.both(mv.Recount({player: len(self.hand(player)) for player in self.players}))
        self.seen = {}
        self.show_hands()

    def blunder(self):
        def someone():
            return self.chance.choice(self.players)

        card = self.chance.choice(self.cards)
        self.slip_and_undo([
            mv.Ask(card, someone()), mv.Reply(True), mv.Drop(self.deck.card(card).set, someone()),
            mv.Show((card,), someone()), mv.Reassign(someone()), ShowAgain(someone()), mv.Skip(),
            mv.Next(), mv.Leave(someone()), mv.Recount({someone(): 1}),
        ])  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("honour", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_hissteria_with_mended_slips_equals_the_honest_game(seed, honour):
    table = Hands(chance := random.Random(seed), honour)
    table.show_hands()
    steps = (table.ask, table.drop, table.blunder, table.leave, table.recount)
    while not table.game.result:
        chance.choices(steps, (20, 3, 6, 0.7, 0.5))[0]()
        mended = table.sloppy.table.game
        assert replace(mended, last_show=None) == replace(table.game, last_show=None)
        assert +Counter(mended.counts) == Counter(table.holder.values())
    assert named(table.clean.events, "foul") == named(table.clean.events, "refused") == []
    assert table.sloppy.last("game_over") == table.clean.last("game_over")


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"shuffle": 5},
        {"extras": (("three_names", 1),)},
        {"extras": (("players_read", 1),)},
        {"extras": (("three_names", 1),), "shuffle": 5},
    ],
)
@pytest.mark.parametrize("seed", range(4))
def test_guess_with_mended_slips_equals_the_clean_game(seed, options):
    chance = random.Random(seed)
    players = ("Asha", "Ben", "Cara", "Dev", "Esha")[: 2 + seed]
    table = Twins(chance, FAMILIES, "guess", ",".join(players), **options)
    cards = [card.name for card in FAMILIES.cards]
    while not (game := table.game).result:
        moves = [mv.Guess(card, chance.choice(players)) for card in game.offered or cards]
        moves += [mv.Next(), Hint(), mv.Pass(), GiveUp(chance.choice(players)), AllGiveUp()]
        moves += [mv.Show((card,)) for card in cards if card != game.secret]
        if chance.random() < 0.3:
            mishaps = [mv.Skip(), mv.Leave(chance.choice(players)), mv.Recount({players[0]: 0})]
            table.slip_and_undo([*filter(game.accepts, moves), *mishaps, mv.Next()])
        table.both(chance.choice(list(filter(game.accepts, moves))))
        if chance.random() < 0.05 and not table.game.result:
            table.sloppy.resume()
        game = table.sloppy.table.game
        assert game == table.game
        assert not game.reader or sum(game.counts.values()) + len(game.spent) == len(cards)
    revealed = named(table.clean.events, "revealed")
    assert sorted(each["card"] for each in revealed) == sorted(cards)
    won = Counter(each["player"] for each in revealed)
    assert table.sloppy.last("game_over")["scores"] == {p: 10 * won[p] for p in players}
