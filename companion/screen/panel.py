"""The buttons of this moment: the game's own, and those of every table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile

from companion.games import events as ev
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.page import Button, Input, Page, Stake, doing
from companion.games.phrases import Topic, taking_a_figure
from companion.referee.questions import Counting, OpenQuestion, Which
from companion.referee.table import Table
from companion.screen.buzzers import Buzzers
from companion.screen.teaching import teaching_buttons

_QUERIES = {
    "score": "Say the score",
    "time": "Say the time",
    "turn": "Whose turn?",
    "repeat": "Say that again",
    "help": "What can I say?",
    "left": "What is left?",
    "leader": "Who is winning?",
    "rules": "How do you play?",
}
_SPOKEN_ONLY = ("more help", "that card")
_UNDO = Button("undo", "Undo", rq.Undo, "bar", Stake.EVERY_MOVE, needs=(rq.Undo(),))
_UNDO_ROUND = Button("UndoRound", "Undo the round", rq.UndoRound, "more", needs=(rq.UndoRound(),))
_ALLOW = Button(
    "allow", "Allow it", rq.Allow, stake=Stake.EVERY_MOVE, look="no", needs=(rq.Allow(),)
)
_SKIP = Button("Skip", "Skip", mv.Skip, "more", confirm="Skip this round?", needs=(mv.Skip(),))
_RECOUNT = Button("StartRecount", "Recount", rq.StartRecount, "more", needs=(mv.Recount({}),))
_END = Button(
    "EndGame",
    "End the game",
    mv.EndGame,
    "more",
    Stake.NOTHING,
    confirm="End the game now?",
)


def page_of(table: Table, buzzed: tuple[str, ...] = ()) -> Page:
    events = ((event, batch) for batch in table.happened() for event in reversed(batch))
    latest = next((each for each in events if isinstance(each[0], ev.Verdict)), None)
    verdict = latest[0] if latest and isinstance(latest[0], ev.Verdict) else None
    newest_first = (event for batch in table.happened() for event in reversed(batch))
    since = list(takewhile(lambda event: event is not verdict, newest_first))[::-1]
    words = (latest and table.narrator.say(*latest)) or ""
    view = table.game.view()
    return table.spec.page(table.deck, table.setup, view, verdict, since, words, buzzed)


def secret_holders(table: Table, page: str) -> set[str]:
    """The players who now have cards to show to the referee alone, and may do so on that page."""
    private = (each for each in page_of(table).buttons() if any(a.private for a in each.asks))
    pages = table.game.pages_of_hands()
    return {b.player for b in private if b.player and pages.get(b.player, page) == page}


class Panel:
    def __init__(self, table: Table, buzzers: Buzzers) -> None:
        self._table, self._page = table, page_of(table, buzzers.queue)

    def buttons(self) -> list[Button]:
        table = self._table
        if table.game.result:
            answers = self._answers(table.question) if table.question else ()
            mendings = [_ALLOW, _UNDO, _UNDO_ROUND, *self._page.corrections()]
            return self._standing([*answers, *mendings])
        due = [_RECOUNT]
        if not table.clock.paused:
            due = [*self._page.buttons(), *self._page.corrections(), *self._interventions()]
        due += (*self._fixed_phrases(), *teaching_buttons(table))
        if table.question:
            due = [*self._answers(table.question), *(replace(b, place="more") for b in due)]
        return [*self._bar(), *self._standing([*due, _UNDO_ROUND, _END])]

    def _standing(self, buttons: list[Button]) -> list[Button]:
        return [b for b in buttons if not b.needs or any(map(self._table.foresee, b.needs))]

    def _bar(self) -> Iterator[Button]:
        """Its buttons keep their places."""
        question = self._table.question
        if question and question.is_called_off_by(rq.Undo()):
            yield replace(_UNDO, needs=())
        else:
            yield replace(_UNDO, enabled=bool(self._standing([_UNDO])))
        # One id for both, so that the second of two phones does not cancel the first one's pause.
        paused = self._table.clock.paused
        label, act = ("Resume", doing(rq.Resume())) if paused else ("Pause", doing(rq.Pause()))
        yield Button("pause", label, act, "bar", Stake.PAUSE)

    def _interventions(self) -> Iterator[Button]:
        who = Input("player", "player", "Who is leaving?", self._page.present)
        yield from (_ALLOW, _SKIP, _RECOUNT)
        few = len(self._page.present) <= self._table.game.fewest_players
        check = "That may end the game. Are they leaving?" if few else "Their cards go too. Sure?"
        yield Button("Leave", "Someone is leaving", mv.Leave, "more", asks=(who,), confirm=check)

    def _fixed_phrases(self) -> Iterator[Button]:
        for phrase in self._table.phrasebook.phrases(self._table.topics):
            if isinstance(query := phrase.fixed, rq.Query) and query.about not in _SPOKEN_ONLY:
                name, label = f"Query about={query.about}", _QUERIES.get(query.about)
                yield Button(name, label or phrase.wording, doing(query), "more", Stake.NOTHING)
            elif phrase.fixed and phrase.topic is Topic.MOVE:
                act = doing(phrase.fixed)
                yield Button(f"say {phrase.wording}", phrase.wording, act, stake=Stake.EVERY_MOVE)

    def _answers(self, question: OpenQuestion) -> Iterator[Button]:
        refusal = "Cancel"
        if isinstance(question, Which):
            yield from (_answer(f"which {c}", c, mv.Guess(c)) for c in question.vague.fitting)
        elif Topic.WHO in question.topics:
            for player in self._page.present:
                yield replace(_answer(f"who {player}", player, rq.Who(player)), player=player)
        elif Topic.FIGURE in question.topics:
            ask = Input("value", "number", question.text)
            counting = taking_a_figure(rq.Figure)
            yield Button("count", "Enter the number", counting, stake=Stake.QUESTION, asks=(ask,))
            for player, count in question.counts.items() if isinstance(question, Counting) else ():
                again = replace(ask, prompt=f"{player} said {count}. How many is it?")
                label, act = f"Change {player}'s {count}", partial(counting, player=player)
                yield Button(
                    f"count {player}", label, act, "main", Stake.QUESTION, (again,), player
                )
        else:
            refusal = "No"
            yield replace(_answer("yes", "Yes", rq.Answer(True)), look="yes")
        yield replace(_answer("no", refusal, rq.Answer(False)), look="no")


def _answer(name: str, label: str, request: rq.Request) -> Button:
    return Button(name, label, doing(request), stake=Stake.QUESTION)
