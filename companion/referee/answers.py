"""Answers to questions. They are made from the deck and the public view alone."""

from companion.base.messages import Message, Wording, Words, msg, sentences
from companion.games import remarks as rm
from companion.games.events import Event
from companion.games.narration import syllables
from companion.games.phrases import Topic
from companion.games.requests import Query
from companion.games.story import story_of
from companion.language import teaching
from companion.referee.phrasebook import Phrasebook
from companion.referee.play import GameInPlay

_BEATS_OF_HELP = 34  # under eight seconds
_PRESSING = (Topic.ANSWER, Topic.ALLOW, Topic.VALUE, Topic.REPLY, Topic.RESUME)


def answer(
    query: Query, play: GameInPlay, phrasebook: Phrasebook, topics: frozenset[Topic]
) -> Event:
    view = play.game.view()
    match query.about:
        case "score":
            return rm.Score(view.scores, view.centre)
        case "time":
            return rm.Time(play.clock.played, play.clock.remaining(play.setup))
        case "turn":
            return rm.Waiting(play.waiting_for)
        case "repeat":
            return rm.Repeated(play.last_said or play.waiting_for)
        case "help":
            # A call is listened for after it is made, and sets can be asked about at any time.
            due = topics - {Topic.SETS} - {Topic.CALL if view.category else None}
            return rm.Help(query.advice or _help(play.waiting_for, phrasebook, due))
        case "more help":
            return rm.Help(phrasebook.help(topics))
        case "rules":
            return rm.Help(play.spec.in_brief)
        case "leader":
            return rm.Facts(play.narrator.standings(view))
        case "term":
            return rm.Facts(teaching.about_term(play.deck, query.subject))
        case "card" | "that card":
            if not (card := query.subject or story_of(play.game, play.spec.story).card):
                return rm.Facts(msg("Which card? Ask again, with its name."))
            excuse = play.narrator.will_not_tell_of(card, view)
            deck = play.game.deck_as_played
            return rm.Facts(excuse or teaching.about_card(deck, deck.card(card)))
    return rm.Facts(play.narrator.public_facts(query, view))


def _help(waiting_for: Words, phrasebook: Phrasebook, due: frozenset[Topic]) -> Words:
    """What is due, and the fullest advice on it that there is time for."""
    full, brief = phrasebook.advice
    topic = next(each for each in (*_PRESSING, *Topic) if each in due and each in full)
    advice = [sentences(waiting_for, each) for each in (full[topic], brief.get(topic)) if each]
    with_more = (sentences(each, msg("Or say undo, or more help.")) for each in advice)
    return Message(_first_short_enough, (*with_more, *advice), waiting_for)


def _first_short_enough(word: Wording, wordings: tuple[Words, ...], otherwise: Words) -> str:
    for text in map(word, wordings):
        if syllables(text) + sum(map(text.count, ",.:?")) <= _BEATS_OF_HELP:  # pauses count too
            return text
    return word(otherwise)
