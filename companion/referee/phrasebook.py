"""One game's phrases: the source of the grammar, of help, and of the reading of typed lines."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.base.language import ENGLISH, Language
from companion.base.messages import Words, sentences
from companion.base.text import clean, did_you_mean, key, listed
from companion.decks.figures import is_no_value
from companion.decks.model import Deck
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.catalogue import spec_for
from companion.games.enquiries import enquiry_phrases
from companion.games.game import View
from companion.games.phrases import Phrase, Topic, figure_phrases, only_card, table_phrases
from companion.language.grammar import Grammar, match, tokens
from companion.language.names import respellings
from companion.language.numbers import in_words, parse_number
from companion.language.sentences import Sentence

_OF_OTHERS = (mv.Judge, mv.Declare)  # the `player` of these is not the one who speaks


class Phrasebook:
    def __init__(
        self,
        deck: Deck,
        players: tuple[str, ...],
        game: str = "classic",
        language: Language = ENGLISH,
    ) -> None:
        self._deck, self.language = deck, language
        self._players = players
        self._player_by_key = {key(player): player for player in players}
        self._spec = spec_for(game, deck)
        self._own = own = self._spec.phrases(deck, players, language)
        self._cards, self._has_secrets = own.cards, self._spec.rules.has_secrets
        self._phrases = (
            *own.own(),
            *table_phrases(players),
            *figure_phrases(deck, players),
            *enquiry_phrases(deck, own.cards),
            *own.buttons(),
        )

    def topics(self, view: View, *, cards_by_name: bool = False) -> frozenset[Topic]:
        """What can be said while the game runs. It depends on public knowledge alone."""
        cards_by_name = cards_by_name and not view.facing
        naming = {Topic.CARD} if cards_by_name and view.due in self._own.cards_named_when else ()
        due = self._own.topics_when.get(view.due, ())
        return frozenset({Topic.ALWAYS, Topic.INTERVENE, *due, *naming})

    def phrases(self, topics: frozenset[Topic]) -> tuple[Phrase, ...]:
        return tuple(phrase for phrase in self._phrases if phrase.topic in topics)

    def grammar(self, topics: frozenset[Topic] = frozenset(Topic)) -> Grammar:
        return tuple(phrase.pattern for phrase in self.phrases(topics))

    @property
    def advice(self) -> tuple[Mapping[Topic, Words], Mapping[Topic, Words]]:
        """In full, and in brief."""
        return self._own.advice(), self._own.brief_advice()

    def help(self, topics: frozenset[Topic]) -> Words:
        advice = self._own.advice()
        return sentences(*(advice.get(topic) for topic in Topic if topic in topics))

    def request_in(self, sentence: Sentence, topics: frozenset[Topic]) -> rq.Request:
        """If the game has moved on while it was being said, its words are read afresh."""
        for phrase in self.phrases(topics):
            if phrase.pattern is sentence.pattern:
                return phrase.build(**sentence.meanings)
        return self.understand_speech(sentence.text, topics)

    def understand_speech(self, text: str, topics: frozenset[Topic]) -> rq.Request:
        if request := self._matched(tokens(text), topics):
            return request
        raise self._not_understood(text, topics)

    def understand_line(self, line: str, topics: frozenset[Topic]) -> rq.Request:
        """A typed line. Any phrase may be typed at any time, after "Name:" or alone."""
        line = clean(line)
        before, colon, after = line.partition(":")
        if colon and (speaker := self._player_by_key.get(key(before))):
            return self._typed_or_near(after, topics, speaker)
        if Topic.WHO in topics and (player := self._player_by_key.get(key(line))):
            return rq.Who(player)  # whatever else has that name
        try:
            # Unsigned, "score" is the command even in a deck with a category of that name.
            return self._typed_or_near(
                line, topics - {Topic.CALL} | {Topic.INTERVENE, Topic.RESUME}
            )
        except rq.NotUnderstood as error:
            signed = colon and not (before[-1:].isdigit() and after[:1].isdigit())
            if signed and not isinstance(error, rq.Ambiguous):
                raise self._no_such_player(before) from None
            raise

    def _typed_or_near(
        self, text: str, preferred: frozenset[Topic], speaker: str | None = None
    ) -> rq.Request:
        if request := self._typed(text, preferred):
            return _said_by(speaker, request)
        for name, mended in respellings(text, self._names_to_suggest(preferred)):
            with suppress(rq.NotUnderstood):
                request = self._typed(mended, preferred)
            if request:
                raise rq.NearMiss(name, _said_by(speaker, request))
        raise self._not_understood(text, preferred)

    def _typed(self, text: str, preferred: frozenset[Topic]) -> rq.Request | None:
        """Beyond what is said aloud, a keyboard can show cards and give counts in one line."""
        words = tokens(re.sub(r"(?i)(?<=\d)[ ,]+please\W*$", "", text))
        if request := self._matched(words, preferred) or self._shows(text):
            return request
        if words == ["me"]:
            return rq.Who()
        if words[:1] == ["recount"]:
            return self._recount(re.sub(r"[,;:=]", " ", text))
        if words[:1] == ["undo"] and (steps := parse_number(words[1:])) is not None:
            return rq.Undo(steps)
        parts = text.split()
        for tail in (2, 1):  # "n/a", "Ben has unknown"
            if parts and parts[-1] != "?" and is_no_value(" ".join(parts[-tail:])):
                words = tokens(" ".join([*parts[:-tail], "blank"]))
                break
        return self._matched(words, preferred, loosely=True)

    def _matched(
        self, words: list[str], preferred: frozenset[Topic], *, loosely: bool = False
    ) -> rq.Request | None:
        for phrase in sorted(self._phrases, key=lambda phrase: phrase.topic not in preferred):
            if (meanings := match(phrase.pattern, words, loosely=loosely)) is not None:
                return phrase.build(**meanings)
        return None

    def _names_to_suggest(self, topics: frozenset[Topic]) -> list[str]:
        """Cards only where one is named in public: otherwise the line may be a mistyped secret."""
        names = ["undo", "pause", "resume", "score", "help"]
        if not self._has_secrets:
            names += [name for category in self._deck.categories for name in category.names]
        public = not self._has_secrets or not topics.isdisjoint({Topic.GUESS, Topic.ASK})
        if public and self._spec.sees_cards:
            names += [name for card in self._deck.cards for name in card.names]
        return names

    def _not_understood(self, text: str, topics: frozenset[Topic]) -> rq.NotUnderstood:
        names = self._names_to_suggest(topics)
        right = set(map(key, names))
        parts = (part for part in (text, *text.split()[:6]) if key(part) not in right)
        hints = (did_you_mean(part, names) for part in parts)
        usual = "Give one figure" if Topic.VALUE in topics else "Check the name"
        hint = next(filter(None, hints), f" {usual}, or say help.")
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


def _said_by(speaker: str | None, request: rq.Request) -> rq.Request:
    if isinstance(request, rq.Vague):
        return replace(request, move=replace(request.move, player=request.move.player or speaker))
    unsigned: Any = request  # any request with a `player` left open is the speaker's own
    if getattr(request, "player", "") is None and not isinstance(request, _OF_OTHERS):
        request = replace(unsigned, player=speaker)
    return request
