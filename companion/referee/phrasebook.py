"""One game's phrases: the source of the grammar, of help, and of the reading of typed lines."""

import re
from dataclasses import replace
from typing import Any

from companion.base.text import clean, did_you_mean, key, listed
from companion.decks.model import Deck
from companion.games import moves as mv
from companion.games.catalogue import spec_for
from companion.games.game import View
from companion.language import requests as rq
from companion.language.grammar import Grammar, match
from companion.language.numbers import in_words, parse_number
from companion.language.phrases import Phrase, Topic, figure_phrases, only_card, table_phrases
from companion.language.sentences import Sentence

_OF_OTHERS = (mv.Judge, mv.Declare)  # the `player` of these is not the one who speaks


class Phrasebook:
    def __init__(self, deck: Deck, players: tuple[str, ...], game: str = "classic") -> None:
        self._deck = deck
        self._players = players
        self._player_by_key = {key(player): player for player in players}
        self._spec = spec_for(game, deck)
        self._own = own = self._spec.phrases(deck, players)
        self._cards, self._has_secrets = own.cards, self._spec.rules.has_secrets
        self._phrases = (*own.own(), *table_phrases(players), *figure_phrases(deck, players))

    def topics(self, view: View, *, cards_by_name: bool = False) -> frozenset[Topic]:
        """What can be said while the game runs. It depends on public knowledge alone."""
        naming = {Topic.CARD} if cards_by_name and view.due in self._own.cards_named_when else ()
        due = self._own.topics_when.get(view.due, ())
        return frozenset({Topic.ALWAYS, Topic.INTERVENE, *due, *naming})

    def phrases(self, topics: frozenset[Topic]) -> tuple[Phrase, ...]:
        return tuple(phrase for phrase in self._phrases if phrase.topic in topics)

    def grammar(self, topics: frozenset[Topic] = frozenset(Topic)) -> Grammar:
        return tuple(phrase.pattern for phrase in self.phrases(topics))

    def help(self, topics: frozenset[Topic]) -> str:
        advice = self._own.advice()
        return " ".join(advice[topic] for topic in Topic if topic in topics and topic in advice)

    def request_in(self, sentence: Sentence, topics: frozenset[Topic]) -> rq.Request:
        """If the game has moved on while it was being said, its words are read afresh."""
        for phrase in self.phrases(topics):
            if phrase.pattern is sentence.pattern:
                return phrase.build(**sentence.meanings)
        return self.understand_speech(sentence.text, topics)

    def understand_speech(self, text: str, topics: frozenset[Topic]) -> rq.Request:
        if request := self._matched(key(text).split(), topics):
            return request
        raise self._not_understood(text)

    def understand_line(self, line: str, topics: frozenset[Topic]) -> rq.Request:
        """A typed line. Any phrase may be typed at any time, after "Name:" or alone."""
        line = clean(line)
        before, colon, after = line.partition(":")
        if colon and (speaker := self._player_by_key.get(key(before))):
            return _said_by(speaker, self._typed(after, topics))
        try:
            # Unsigned, "score" is the command even in a deck with a category of that name.
            return self._typed(line, topics - {Topic.CALL} | {Topic.INTERVENE, Topic.RESUME})
        except rq.NotUnderstood as error:
            if colon and not isinstance(error, rq.Ambiguous):
                raise self._no_such_player(before) from None
            raise

    def _typed(self, text: str, preferred: frozenset[Topic]) -> rq.Request:
        """Beyond what is said aloud, a keyboard can show cards and give counts in one line."""
        tokens = key(text).split()
        if request := self._matched(tokens, preferred) or self._shows(text):
            return request
        if tokens == ["me"]:
            return rq.Who()
        if tokens[:1] == ["recount"]:
            return self._recount(re.sub(r"[,;:=]", " ", text))
        if tokens[:1] == ["undo"] and (steps := parse_number(tokens[1:])) is not None:
            return rq.Undo(steps)
        if request := self._matched(tokens, preferred, loosely=True):
            return request
        if not self._spec.sees_cards and (bare := re.sub(r"(?<=\d) ?[^\d.,]+$", "", text)) != text:
            return self._typed(bare, preferred)  # the pack's own unit, whatever it is
        raise self._not_understood(text)

    def _matched(
        self, tokens: list[str], preferred: frozenset[Topic], *, loosely: bool = False
    ) -> rq.Request | None:
        for phrase in sorted(self._phrases, key=lambda phrase: phrase.topic not in preferred):
            if (meanings := match(phrase.pattern, tokens, loosely=loosely)) is not None:
                return phrase.build(**meanings)
        return None

    def _not_understood(self, text: str) -> rq.NotUnderstood:
        names = ["undo", "pause", "resume", "score", "help"]
        if not self._has_secrets and self._spec.sees_cards:  # the line may be a mistyped secret
            names += [name for category in self._deck.categories for name in category.names]
            names += [name for card in self._deck.cards for name in card.names]
        hints = (did_you_mean(part, names) for part in (text, *text.split()[:6]))
        hint = next(filter(None, hints), " Check the name, or say help.")
        return rq.NotUnderstood(f"I did not catch that.{hint}")

    def _shows(self, text: str) -> mv.Show | None:
        parts = re.split(r"(?i)(?:\s+shows|^\s*(?:i )?show)\b:?", text, maxsplit=1)
        if len(parts) < 2:
            return None
        if not self._spec.sees_cards:
            return mv.Show(())
        player = self._player_by_key.get(key(parts[0]))
        if parts[0] and not player:
            raise self._no_such_player(parts[0])
        names = [name for name in self._separated(parts[1]) if name.strip()]
        if not names:
            raise rq.NotUnderstood("Which card is shown?")
        return mv.Show(
            tuple(self._card(name, place) for place, name in enumerate(names, 1)), player
        )

    def _separated(self, names: str) -> list[str]:
        if self._cards.is_a_name(names):
            return [names]
        return names.split(";" if ";" in names else ",")

    def _card(self, name: str, place: int) -> str:
        fitting = self._cards.fitting(name)
        if self._has_secrets and len(fitting) != 1:
            fault = "fits several cards" if fitting else "is not in this deck"
            raise rq.NotUnderstood(
                f"The {in_words(place, 'ordinal')} name {fault}. Type it in full."
            )
        if fitting:
            return only_card(fitting)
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


def _said_by(speaker: str, request: rq.Request) -> rq.Request:
    if isinstance(request, rq.Vague):
        return replace(request, move=replace(request.move, player=request.move.player or speaker))
    unsigned: Any = request  # any request with a `player` left open is the speaker's own
    if getattr(request, "player", speaker) is None and not isinstance(request, _OF_OTHERS):
        request = replace(unsigned, player=speaker)
    return request
