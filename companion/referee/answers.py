"""Answers to questions. They are made from the deck and the public view alone."""

from dataclasses import dataclass

from companion.decks.model import Deck
from companion.games import remarks as rm
from companion.games.events import Event
from companion.games.game import View
from companion.games.narration import GameNarrator, syllables
from companion.games.phrases import Topic
from companion.games.requests import Query
from companion.games.spec import GameSpec
from companion.language import teaching
from companion.referee.phrasebook import Phrasebook

_BEATS_OF_HELP = 34  # under eight seconds
_MORE = "Or say undo, or more help."
_PRESSING = (Topic.ANSWER, Topic.ALLOW, Topic.VALUE, Topic.REPLY, Topic.RESUME)


@dataclass(frozen=True)
class Answers:
    """The table as it stands when the question is put."""

    deck: Deck
    spec: GameSpec
    narrator: GameNarrator
    phrasebook: Phrasebook
    view: View
    topics: frozenset[Topic]
    waiting_for: str
    clock: rm.Time
    last_said: str
    last_card: str | None

    def to(self, query: Query) -> Event:
        match query.about:
            case "score":
                return rm.Score(self.view.scores, self.view.centre)
            case "time":
                return self.clock
            case "turn":
                return rm.Waiting(self.waiting_for)
            case "repeat":
                return rm.Repeated(self.last_said or self.waiting_for)
            case "help":
                return rm.Help(query.advice or self._help())
            case "more help":
                return rm.Help(self.phrasebook.help(self.topics))
            case "rules":
                return rm.Help(self.spec.in_brief)
            case "leader":
                return rm.Facts(self.narrator.standings(self.view))
            case "term":
                return rm.Facts(teaching.about_term(self.deck, query.subject))
            case "card" | "that card":
                return rm.Facts(self._about(query.subject or self.last_card))
        return rm.Facts(self.narrator.public_facts(query, self.view))

    def _about(self, card: str | None) -> str:
        if not card:
            return "Which card? Ask again, with its name."
        excuse = self.narrator.will_not_tell_of(card, self.view)
        return excuse or teaching.about_card(self.deck, self.deck.card(card))

    def _help(self) -> str:
        """What is due, and the fullest advice on it that there is time for."""
        full, brief = self.phrasebook.advice
        # A call is listened for after it has been made, and sets can be asked about at any time.
        due = self.topics - {Topic.SETS} - {Topic.CALL if self.view.category else None}
        topic = next(each for each in (*_PRESSING, *Topic) if each in due and each in full)
        advice = (full[topic], brief.get(topic))
        wordings = [f"{self.waiting_for} {each} {_MORE}" for each in advice if each]
        wordings += [f"{self.waiting_for} {each}" for each in advice if each]
        fitting = (each for each in wordings if _beats(each) <= _BEATS_OF_HELP)
        return next(fitting, self.waiting_for)


def _beats(text: str) -> int:
    """Syllables, and the pauses between them."""
    return syllables(text) + sum(map(text.count, ",.:?"))
