"""The buttons of this moment: the game's own, and those of every table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.base.messages import Words, msg
from companion.games import events as ev
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.page import Button, Input, Page, Stake, doing
from companion.games.phrases import Topic, taking_a_figure
from companion.referee.questions import Counting, OpenQuestion, Which
from companion.referee.table import Table
from companion.screen.buzzers import Buzzers
from companion.storage.steps import Change

_QUERIES = {
    "score": msg("Say the score"),
    "time": msg("Say the time"),
    "turn": msg("Whose turn?"),
    "repeat": msg("Say that again"),
    "help": msg("What can I say?"),
    "left": msg("What is left?"),
    "leader": msg("Who is winning?"),
    "rules": msg("How do you play?"),
}
_COMMENTARIES: dict[rq.Commentary, Words] = {
    "quiet": msg("Quiet: verdicts only"),
    "lively": msg("Lively: with remarks"),
    "teach": msg("Teach: with facts"),
}
_SPOKEN_ONLY = ("more help", "that card")
_UNDO = Button("undo", msg("Undo"), rq.Undo, "bar", Stake.EVERY_MOVE, needs=(rq.Undo(),))
_UNDO_ROUND = Button(
    "UndoRound", msg("Undo the round"), rq.UndoRound, "more", needs=(rq.UndoRound(),)
)
_ALLOW = Button(
    "allow", msg("Allow it"), rq.Allow, stake=Stake.EVERY_MOVE, look="no", needs=(rq.Allow(),)
)
_SKIP = Button(
    "Skip", msg("Skip"), mv.Skip, "more", confirm=msg("Skip this round?"), needs=(mv.Skip(),)
)
_RECOUNT = Button("StartRecount", msg("Recount"), rq.StartRecount, "more", needs=(mv.Recount({}),))
_END = Button(
    "EndGame",
    msg("End the game"),
    mv.EndGame,
    "more",
    Stake.NOTHING,
    confirm=msg("End the game now?"),
)


def page_of(table: Table, buzzed: tuple[str, ...] = ()) -> Page:
    verdict, words, since = None, None, list[ev.Event]()
    newest_first = ((each, move) for move in table.happened() for each in reversed(move))
    for event, batch in newest_first:
        if isinstance(event, ev.Verdict):
            verdict, words = event, table.narrator.say(event, batch)
            break
        since.insert(0, event)
    view = table.game.view()
    return table.spec.page(table.deck, table.setup, view, verdict, since, words or "", buzzed)


def secret_holders(table: Table, page: str) -> set[str]:
    """The players who now have cards to show to the referee alone, and may do so on that page."""
    private = (each for each in page_of(table).buttons() if any(a.private for a in each.asks))
    pages = table.game.pages_of_hands()
    return {b.player for b in private if b.player and pages.get(b.player, page) == page}


class Panel:
    """The buttons of one moment. What each request would do is worked out at most once."""

    def __init__(self, table: Table, buzzers: Buzzers) -> None:
        self._table, self.page = table, page_of(table, buzzers.queue)
        self._foreseen: dict[str, Change | None] = {}

    def foresee(self, request: rq.Request) -> Change | None:
        if (name := repr(request)) not in self._foreseen:  # not every request can be hashed
            self._foreseen[name] = self._table.foresee(request)
        return self._foreseen[name]

    def owners(self, request: rq.Request) -> set[tuple[str, str]]:
        """The players whose hands it would use or change, each with the page that entered it.

        No other page may make it, since even a refusal would tell what the hand holds.
        """
        game = self._table.game
        pages = game.pages_of_hands()
        if isinstance(request, mv.Show | mv.Ask | mv.Drop):
            return {each for each in pages.items() if each[0] == request.player}
        if not (game.has_secrets and (change := self.foresee(request))):
            return set()
        players = game.hands_changed_by(change.events)
        either = (*pages.items(), *change.game.pages_of_hands().items())
        return {each for each in either if each[0] in players}

    def buttons(self) -> list[Button]:
        table = self._table
        if table.game.result:
            answers = self._answers(table.question) if table.question else ()
            mendings = [_ALLOW, _UNDO, _UNDO_ROUND, *self.page.corrections()]
            return self._standing([*answers, *mendings])
        due = [_RECOUNT]
        if not table.clock.paused:
            due = [*self.page.buttons(), *self.page.corrections(), *self._interventions()]
        due += (*self._fixed_phrases(), *self._teaching())
        if table.question:
            due = [*self._answers(table.question), *(replace(b, place="more") for b in due)]
        return [*self._bar(), *self._standing([*due, _UNDO_ROUND, _END])]

    def _standing(self, buttons: list[Button]) -> list[Button]:
        return [b for b in buttons if not b.needs or any(map(self.foresee, b.needs))]

    def _bar(self) -> Iterator[Button]:
        """The buttons that keep their places."""
        question = self._table.question
        if question and question.is_called_off_by(rq.Undo()):
            yield replace(_UNDO, needs=())
        else:
            yield replace(_UNDO, enabled=bool(self._standing([_UNDO])))
        # One id for both, so that the second of two phones does not cancel the first one's pause.
        paused = self._table.clock.paused
        label, request = (msg("Resume"), rq.Resume()) if paused else (msg("Pause"), rq.Pause())
        yield Button("pause", label, doing(request), "bar", Stake.PAUSE)

    def _interventions(self) -> Iterator[Button]:
        who = Input("player", "player", msg("Who is leaving?"), self.page.present)
        yield from (_ALLOW, _SKIP, _RECOUNT)
        check = msg("Their cards go too. Sure?")
        if len(self.page.present) <= self._table.game.fewest_players:
            check = msg("That may end the game. Are they leaving?")
        label = msg("Someone is leaving")
        yield Button("Leave", label, mv.Leave, "more", asks=(who,), confirm=check)

    def _fixed_phrases(self) -> Iterator[Button]:
        for phrase in self._table.phrasebook.phrases(self._table.topics):
            if isinstance(query := phrase.fixed, rq.Query) and query.about not in _SPOKEN_ONLY:
                name, label = f"Query about={query.about}", _QUERIES.get(query.about)
                yield Button(name, label or phrase.wording, doing(query), "more", Stake.NOTHING)
            elif phrase.fixed and phrase.topic is Topic.MOVE:
                act = doing(phrase.fixed)
                yield Button(f"say {phrase.wording!s}", phrase.wording, act, stake=Stake.EVERY_MOVE)

    def _teaching(self) -> Iterator[Button]:
        """The buttons for the commentary and its volume, and for asking about cards and terms."""
        deck, more = self._table.deck, partial(Button, place="more", stake=Stake.NOTHING)
        for level, label in _COMMENTARIES.items():
            chosen, act = level == self._table.commentator.level, doing(rq.ChooseCommentary(level))
            yield more(f"Commentary {level}", label, act, look="yes" if chosen else "plain")
        yield more("Volume Quieter", msg("Quieter"), doing(rq.TurnVolume(False)))
        yield more("Volume Louder", msg("Louder"), doing(rq.TurnVolume(True)))
        if deck.unlisted:
            return
        label, card = msg("Tell me about a card"), Input("subject", "card", msg("Which card?"))
        if deck.cards:
            yield more("Query about=card", label, partial(rq.Query, "card"), asks=(card,))
        if names := (*(c.label for c in deck.categories), *(term.name for term in deck.terms)):
            label = msg("What does it mean?")
            term = Input("subject", "choice", msg("Which one?"), names)
            yield more("Query about=term", label, partial(rq.Query, "term"), asks=(term,))

    def _answers(self, question: OpenQuestion) -> Iterator[Button]:
        refusal = msg("Cancel")
        if isinstance(question, Which):
            yield from (_answer(f"which {c}", c, mv.Guess(c)) for c in question.vague.fitting)
        elif Topic.WHO in question.topics:
            for player in self.page.present:
                yield replace(_answer(f"who {player}", player, rq.Who(player)), player=player)
        elif Topic.FIGURE in question.topics:
            yield from _counts(question)
        else:
            refusal = msg("No")
            yield replace(_answer("yes", msg("Yes"), rq.Answer(True)), look="yes")
        yield replace(_answer("no", refusal, rq.Answer(False)), look="no")


def _counts(question: OpenQuestion) -> Iterator[Button]:
    """The buttons to give the count that is due, and to change each that has been given."""
    ask, act = Input("value", "number", question.text), taking_a_figure(rq.BareFigure)
    due = Button("count", msg("Enter the number"), act, stake=Stake.QUESTION, asks=(ask,))
    yield due
    for player, count in question.counts.items() if isinstance(question, Counting) else ():
        prompt = msg("{player} said {count}. How many is it?", player=player, count=count)
        label = msg("Change {player}'s {count}", player=player, count=count)
        again, asks = partial(act, player=player), (replace(ask, prompt=prompt),)
        yield replace(due, id=f"count {player}", label=label, act=again, asks=asks, player=player)


def _answer(name: str, label: Words, request: rq.Request) -> Button:
    return Button(name, label, doing(request), stake=Stake.QUESTION)
