"""The buttons of this moment. What is due is laid out by hand, and all else goes under More."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from companion.games import moves as mv
from companion.games.events import AnswerDue, SetDue
from companion.games.game import Due
from companion.language.phrases import Topic
from companion.language.requests import Request
from companion.referee.questions import OpenQuestion, Which
from companion.referee.table import Table
from companion.screen.buttons import Ask, Button, Stake
from companion.screen.buzzers import Buzzers
from companion.screen.sayable import CARD, Sayable, by_meaning

_YES, _NO = "Answer yes=True", "Answer yes=False"
# These stay audible when they are not due, only to be refused. They have buttons when they are.
_ONLY_WHEN_DUE = ("Call", "Show", "Next", "Guess", "Judge", "Value", "Who", "Figure", _YES, _NO)
# A label, and the question for the first thing that it asks. Without one, the wording serves.
_LABELS = {
    "Query about=score": ("Say the score", ""),
    "Query about=time": ("Say the time", ""),
    "Query about=turn": ("Whose turn?", ""),
    "Query about=repeat": ("Say that again", ""),
    "Query about=help": ("What can I say?", ""),
    "Query about=left": ("What is left?", ""),
    "Query about=set": ("What is in a set?", "Which set?"),
    "UndoRound": ("Undo the round", ""),
    "Skip": ("Skip", ""),
    "EndGame": ("End the game", ""),
    "Leave": ("Someone is leaving", "Who is leaving?"),
    "Reassign": ("That was someone else's card", "Whose was the last card?"),
    "Value correction=True": ("Correct a value", "Whose value was wrong?"),
    "Declare": ("Name the round's winner", "Who wins the round?"),
}
_CONFIRMATIONS = {
    "EndGame": "End the game now? This cannot be undone.",
    "Skip": "Skip this round?",
}


class Panel:
    def __init__(self, table: Table, buzzers: Buzzers) -> None:
        self._table, self._buzzers = table, buzzers
        self._view = table.game.view()
        self._said = by_meaning(table.phrasebook.phrases(table.topics))
        self._placed = set(_ONLY_WHEN_DUE)
        self._present = tuple(p for p in table.setup.players if p not in self._view.gone)

    def buttons(self) -> list[Button]:
        table = self._table
        if table.game.result:
            return []
        due = [] if table.clock.paused else [*self._due(), *self._allow()]
        if table.question:
            due = [*self._answers(table.question), *(replace(b, place="more") for b in due)]
        return [*self._bar(), *due, *self._the_rest()]

    def _say(self, meaning: str, by: str | None = None, **fixed: Any) -> Callable[..., Request]:
        """The request of a phrase. `by` signs it, as "Name:" does a typed line."""
        self._placed.add(meaning)
        sayable, signature = self._said[meaning], {"player": by} if by else {}

        def request(**answers: Any) -> Request:
            unsigned: Any = sayable.request(**fixed, **answers)
            signed: Request = replace(unsigned, **signature)
            return signed

        return request

    def _bar(self) -> Iterator[Button]:
        yield Button("undo", "Undo", self._say("Undo"), "bar", Stake.EVERY_MOVE)
        # One id for both, so that the second of two phones does not cancel the first one's pause.
        label = "Resume" if self._table.clock.paused else "Pause"
        yield Button("pause", label, self._say(label), "bar", Stake.PAUSE)

    def _allow(self) -> Iterator[Button]:
        if "Allow" in self._said:
            yield Button("allow", "Allow it", self._say("Allow"), stake=Stake.EVERY_MOVE, look="no")

    def _answers(self, question: OpenQuestion) -> Iterator[Button]:
        answer = partial(Button, stake=Stake.QUESTION)
        refusal = "Cancel"
        if isinstance(question, Which):
            for card in question.vague.fitting:
                yield answer(f"which {card}", card, self._say("Guess", fitting=card))
        elif Topic.WHO in question.topics:
            for player in self._present:
                yield answer(
                    f"who {player}", player, self._say("Who", player=player), player=player
                )
        elif Topic.FIGURE in question.topics:
            ask = Ask("value", "number", question.text)
            yield answer("count", "Enter the number", self._say("Figure"), asks=(ask,))
        else:
            refusal = "No"
            yield answer("yes", "Yes", self._say(_YES), look="yes")
        yield answer("no", refusal, self._say(_NO), look="no")

    def _due(self) -> Iterator[Button]:
        layouts: dict[Due, Callable[[], Iterator[Button]]] = {
            Due.CALL: self._calling,
            Due.CARDS: self._playing_cards,
            Due.VALUES: self._reading_values,
            Due.READING: self._starting_to_read,
            Due.GUESS: self._guessing,
            Due.HANDS: self._showing_hands,
            Due.ASK: self._asking,
            Due.REPLY: self._replying,
            Due.DROPPED_SET: self._showing_a_set,
        }
        yield from layouts[self._view.due]()
        if "Declare" in self._said:
            draw = self._said["Declare"].request
            yield Button("draw", "Call the round a draw", draw, "more", look="plain")

    def _calling(self) -> Iterator[Button]:
        table, caller = self._table, self._view.turn
        for label in self._said["Call"].options("category"):
            hint = "lowest wins" if table.deck.category(label).wins == "low" else ""
            yield Button(
                f"call {label}", label, self._say("Call", caller, category=label), hint=hint
            )
        if not table.deck.unlisted:
            early = self._top_cards()
            yield from (
                early if table.setup.open_stage else (replace(b, place="more") for b in early)
            )

    def _playing_cards(self) -> Iterator[Button]:
        yield from self._top_cards()
        asks = (
            Ask("player", "player", "Whose value?", self._present),
            Ask("value", "number", f"{self._view.category}?"),
        )
        yield Button("read out", "Read out a value", self._say("Figure"), "more", asks=asks)

    def _top_cards(self) -> Iterator[Button]:
        for player in self._view.awaiting:
            ask = Ask("cards", "card", f"{player}, which is your top card?")
            yield _showing(player, f"{player}'s card", ask)

    def _reading_values(self) -> Iterator[Button]:
        for player in self._view.awaiting:
            ask = Ask(
                "value", "number", f"{player}, your {self._view.category}?", blank_allowed=True
            )
            say = self._say("Value", player=player)
            yield _own(f"value {player}", f"{player}'s value", say, player, ask)

    def _starting_to_read(self) -> Iterator[Button]:
        reader = self._view.turn
        if self._table.deck.unlisted:
            yield Button("next", "First clue", self._say("Next"), stake=Stake.CLUE)
        else:
            ask = Ask("cards", "card", f"{reader}, which is your top card?", private=True)
            yield _showing(reader, f"{reader}'s secret card", ask)

    def _guessing(self) -> Iterator[Button]:
        buzzers, clues = self._buzzers, self._view.clues
        for player, left in self._view.guesses_left.items():
            button = _own(f"buzz {player}", player, partial(buzzers.buzz, player), player)
            hint = "Buzz" if left else "No guesses left"
            if player in buzzers.queue:
                place = buzzers.queue.index(player)
                hint = f"Number {place + 1} in line" if place else "First!"
            button = replace(button, hint=hint, enabled=bool(left))
            yield replace(button, look="buzzer lit" if player == buzzers.holder else "buzzer")
        if holder := buzzers.holder:
            yield from self._guess_of(holder)
            giving_way = _own(f"pass {holder}", "Pass", partial(buzzers.release, holder), holder)
            yield replace(giving_way, look="plain")
        else:
            guessers = (player for player, left in self._view.guesses_left.items() if left)
            yield from (replace(b, place="more") for p in guessers for b in self._guess_of(p))
        label = "Next clue" if clues[-1].number < clues[-1].of else "Give up"
        yield Button("next", label, self._say("Next"), stake=Stake.CLUE)

    def _guess_of(self, player: str) -> Iterator[Button]:
        if not self._table.deck.unlisted:
            ask = Ask(CARD, "card", f"{player}, which card is it?")
            yield _own(
                f"guess {player}", f"{player}'s guess", self._say("Guess", player), player, ask
            )
            return
        for correct, word in ((True, "right"), (False, "wrong")):
            say = self._say("Judge", player=player, correct=correct)
            button = _own(f"{word} {player}", f"{player} is {word}", say, player)
            yield replace(button, look="yes" if correct else "no")

    def _showing_hands(self) -> Iterator[Button]:
        for player in self._view.awaiting:
            prompt, size = f"{player}, which cards do you hold?", self._view.held[player]
            ask = Ask("cards", "cards", prompt, most=size, private=True)
            yield _showing(player, f"{player}'s hand", ask)

    def _asking(self) -> Iterator[Button]:
        view, setup = self._view, self._table.setup
        team = next(each for each in map(setup.members, setup.teams) if view.turn in each)
        card = Ask(CARD, "card", "Which card?", view.sets_left)
        for target in (p for p in self._present if p not in team and view.held[p]):
            ask = replace(card, prompt=f"{target}, can I have…")
            say = self._say("Ask", view.turn, target=target)
            yield Button(f"ask {target}", f"Ask {target}", say, asks=(ask,), player=target)
        asks = (
            Ask("set", "choice", "Which set is dropped?", view.sets_left),
            Ask("player", "player", "Who drops it?", self._present),
        )
        yield Button("drop", "Drop a set", self._say("Drop"), stake=Stake.NOTHING, asks=asks)

    def _replying(self) -> Iterator[Button]:
        due = self._view.pending
        assert isinstance(due, AnswerDue)
        yield Button("have", "Yes, here it is", self._say(_YES, due.target), look="yes")
        yield Button("have not", "No, sorry", self._say(_NO, due.target), look="no")

    def _showing_a_set(self) -> Iterator[Button]:
        due = self._view.pending
        assert isinstance(due, SetDue)
        for player in filter(self._view.held.get, self._table.setup.seats_from(due.player)):
            prompt = f"{player}, which of {due.set} do you hold?"
            ask = Ask("cards", "cards", prompt, (due.set,), most=due.missing)
            yield _showing(player, f"{player}'s cards", ask)
        yield Button("next", "Next player", self._say("Next"), stake=Stake.CLUE)

    def _the_rest(self) -> Iterator[Button]:
        for meaning, sayable in self._said.items():
            if meaning not in self._placed:
                label, question = _LABELS.get(meaning, (sayable.wording, ""))
                yield Button(
                    meaning,
                    label,
                    sayable.request,
                    "more",
                    Stake.NOTHING if meaning.startswith(("Query", "EndGame")) else Stake.ROUND,
                    asks=tuple(self._asks_for(sayable, question or f"{label}?")),
                    confirm=_CONFIRMATIONS.get(meaning, ""),
                )

    def _asks_for(self, sayable: Sayable, question: str) -> Iterator[Ask]:
        for field, slot in sayable.slots.items():
            if slot.any_number:
                yield Ask(
                    field, "number", "Which value?", blank_allowed=None in sayable.options(field)
                )
            elif field == "player":
                yield Ask(field, "player", question, self._present)
            elif field == CARD:
                yield Ask(field, "card", question)
            else:
                yield Ask(field, "choice", question, sayable.options(field))


def _own(
    name: str, label: str, act: Callable[..., Request | None], player: str, *asks: Ask
) -> Button:
    return Button(name, label, act, stake=Stake.OWN_PLAY, asks=asks, player=player)


def _showing(player: str, label: str, ask: Ask) -> Button:
    """This stands in for the camera and not for a phrase, since a secret cannot be said."""

    def show(cards: str | tuple[str, ...]) -> Request:
        return mv.Show((cards,) if isinstance(cards, str) else cards, player)

    return _own(f"show {player}", label, show, player, ask)
