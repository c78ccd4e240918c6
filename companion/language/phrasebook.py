"""One game's phrases: the source of the grammar, of help, and of the reading of typed lines."""

import re
from dataclasses import replace

from companion.decks.model import Deck
from companion.games import moves as mv
from companion.games.game import Due, View
from companion.language import requests as rq
from companion.language.grammar import Grammar, Slot, match, perhaps
from companion.language.names import CardNames
from companion.language.numbers import parse_number
from companion.language.phrases import (
    Phrase,
    Topic,
    advice,
    call_phrases,
    figure_phrases,
    table_phrases,
)
from companion.text import clean, counted, did_you_mean, key, listed

_MOST_CARDS_OFFERED = 5


def topics_in_play(view: View, *, cards_by_name: bool) -> frozenset[Topic]:
    """What can be said while the game runs. It depends on public knowledge alone."""
    # Calls stay audible after the call, so that a second one is refused rather than misheard.
    topics = {Topic.ALWAYS, Topic.INTERVENE, Topic.CALL, Topic.MEND}
    if view.due is Due.CARDS:
        topics.add(Topic.FIGURE)
    if cards_by_name:
        topics.add(Topic.CARD)
    return frozenset(topics)


class Phrasebook:
    def __init__(self, deck: Deck, players: tuple[str, ...]) -> None:
        self._deck = deck
        self._players = players
        self._player_by_key = {key(player): player for player in players}
        self._cards = CardNames(deck)
        card = Slot(self._cards.meanings, "fitting", from_deck=True)
        self._phrases = (
            *call_phrases(deck),
            *table_phrases(players),
            Phrase(Topic.CARD, (perhaps("i have", "i've got"), perhaps("the"), card), _show),
            *figure_phrases(deck, players),
        )

    def grammar(self, topics: frozenset[Topic] = frozenset(Topic)) -> Grammar:
        return tuple(phrase.pattern for phrase in self._phrases if phrase.topic in topics)

    def help(self, topics: frozenset[Topic]) -> str:
        said = (advice(topic, self._deck, self._players) for topic in Topic if topic in topics)
        return " ".join(filter(None, said))

    def understand_speech(self, text: str, topics: frozenset[Topic]) -> rq.Request:
        return self._request(text, preferred=topics)

    def understand_line(self, line: str, topics: frozenset[Topic]) -> rq.Request:
        """A typed line. Any phrase may be typed at any time, after "Name:" or alone."""
        line = clean(line)
        before, colon, after = line.partition(":")
        if colon and (speaker := self._player_by_key.get(key(before))):
            return _said_by(speaker, self._typed(after, topics))
        try:
            # Unsigned, "score" is the command even in a deck with a category of that name.
            return self._typed(line, frozenset({Topic.ALWAYS, Topic.INTERVENE, Topic.RESUME}))
        except rq.NotUnderstood as error:
            if colon and not isinstance(error, rq.Ambiguous):
                raise self._no_such_player(before) from None
            raise

    def _typed(self, text: str, preferred: frozenset[Topic]) -> rq.Request:
        """Beyond what is said aloud, a keyboard can show cards and give counts in one line."""
        try:
            return self._request(text, preferred)
        except rq.Ambiguous:
            raise
        except rq.NotUnderstood:
            tokens = key(text).split()
            if shown := self._shows(text):
                return shown
            if tokens[:1] == ["recount"]:
                return self._recount(re.sub(r"[,;:=]", " ", text))
            if tokens[:1] == ["undo"] and (steps := parse_number(tokens[1:])) is not None:
                return rq.Undo(steps)
            if fitting := self._cards.fitting(text):
                return _show(fitting)
            raise

    def _request(self, text: str, preferred: frozenset[Topic]) -> rq.Request:
        tokens = key(text).split()
        for phrase in sorted(self._phrases, key=lambda phrase: phrase.topic not in preferred):
            if (meanings := match(phrase.pattern, tokens)) is not None:
                return phrase.build(**meanings)
        names = [name for category in self._deck.categories for name in category.names]
        names += [name for card in self._deck.cards for name in card.names]
        names += ["undo", "pause", "resume", "score", "help"]
        hint = next(filter(None, (did_you_mean(part, names) for part in (text, *tokens[:6]))), "")
        raise rq.NotUnderstood(f"I did not catch that.{hint or ' Say help to hear what I know.'}")

    def _shows(self, text: str) -> mv.Show | None:
        parts = re.split(r"(?i)\s+shows\b:?", text, maxsplit=1)
        if len(parts) < 2:
            return None
        if not (player := self._player_by_key.get(key(parts[0]))):
            raise self._no_such_player(parts[0])
        names = [parts[1]] if self._cards.is_a_name(parts[1]) else parts[1].split(";")
        cards = tuple(self._card(name) for name in names if name.strip())
        if not cards:
            raise rq.NotUnderstood(f"Which card does {player} show?")
        return mv.Show(cards, player)

    def _card(self, name: str) -> str:
        if fitting := self._cards.fitting(name):
            return _only(fitting)
        hint = did_you_mean(name, (each for card in self._deck.cards for each in card.names))
        raise rq.NotUnderstood(f"That card is not in this deck.{hint}")

    def _recount(self, text: str) -> mv.Recount:
        names = "|".join(map(re.escape, sorted(self._player_by_key, key=len, reverse=True)))
        entry = rf" ({names})(?: has)? (\d{{1,4}})(?: cards?)?"
        if not re.fullmatch(f"recount(?:{entry})+", key(text)):
            example = ", ".join(f"{player} 10" for player in self._players[:2])
            raise rq.NotUnderstood(f"Say recount alone, or like this: recount {example}.")
        return mv.Recount({self._player_by_key[p]: int(n) for p, n in re.findall(entry, key(text))})

    def _no_such_player(self, name: str) -> rq.NotUnderstood:
        hint = did_you_mean(name, self._players) or f" The players are {listed(self._players)}."
        return rq.NotUnderstood(f"Nobody of that name is playing.{hint}")


def _only(fitting: tuple[str, ...]) -> str:
    if len(fitting) > _MOST_CARDS_OFFERED:
        raise rq.Ambiguous(f"That fits {counted(len(fitting), 'card')}. Which one?")
    if len(fitting) > 1:
        raise rq.Ambiguous(f"Which one: {listed(fitting, 'or')}?")
    return fitting[0]


def _show(fitting: tuple[str, ...]) -> mv.Show:
    return mv.Show((_only(fitting),))


def _said_by(speaker: str, request: rq.Request) -> rq.Request:
    if isinstance(request, mv.Call | mv.Show | rq.Figure | rq.Answer) and request.player is None:
        return replace(request, player=speaker)
    return request
