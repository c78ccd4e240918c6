"""One game's phrases: the source of the grammar, of help, and of the reading of typed lines."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from companion.base.language import ENGLISH, Language
from companion.base.messages import Words, did_you_mean, listed, msg, sentences
from companion.base.text import clean, key
from companion.decks.figures import is_no_value
from companion.decks.model import Deck
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.catalogue import spec_for
from companion.games.game import View
from companion.games.phrases import Phrase, Phrases, Topic, only_card
from companion.games.table_phrases import commands, enquiries, figures
from companion.language.glossary import number_said
from companion.language.grammar import Grammar, match
from companion.language.names import respellings
from companion.language.numbers import spoken_number
from companion.language.sentences import Sentence
from companion.language.templates import Templates, with_english
from companion.language.tokens import tokens
from companion.language.typed_lines import typed, typed_in_a_row, typed_ways

_OF_OTHERS = (mv.Judge, mv.Declare)  # the `player` of these is not the one who speaks


class Phrasebook:
    """A table's phrases in its language. English lines are understood too, but not listened for."""

    def __init__(
        self,
        deck: Deck,
        players: tuple[str, ...],
        game: str = "classic",
        language: Language = ENGLISH,
    ) -> None:
        self._deck, self._players, self.language = deck, players, language
        self._player_by_key = {key(player): player for player in players}
        self._spec = spec_for(game, deck)
        self._has_secrets = self._spec.rules.has_secrets
        self._own = self._spec.phrases.in_language(language, deck, players)
        self._phrases = _all_of(self._own)

    def for_deck(self, deck: Deck) -> "Phrasebook":
        """The phrasebook for that state of the deck."""
        if deck is self._deck:
            return self
        if _as_spoken(deck) == _as_spoken(self._deck):
            self._deck = deck
            return self
        return Phrasebook(deck, self._players, self._spec.name, self.language)

    def loose_call(self, line: str) -> mv.Call | None:
        """A typed line as a call, of a category whose label was misread or never read."""
        before, colon, after = clean(line).partition(":")
        speaker = self._player_by_key.get(key(before)) if colon else None
        if (colon and not speaker) or not (
            call := self._own.loose_call(after if colon else before)
        ):
            return None
        return replace(call, player=speaker)

    @cached_property
    def _english(self) -> Phrases:
        own = self.language == ENGLISH
        return self._own if own else self._spec.phrases(self._deck, self._players)

    @cached_property
    def _understood(self) -> tuple[Phrase, ...]:
        return self._phrases if self.language == ENGLISH else self._phrases + _all_of(self._english)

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
        """The advice on each topic, in full and in brief."""
        return self._own.advice(), self._own.brief_advice()

    def help(self, topics: frozenset[Topic]) -> Words:
        advice = self._own.advice()
        return sentences(*(advice.get(topic) for topic in Topic if topic in topics))

    def request_in(self, sentence: Sentence, topics: frozenset[Topic]) -> rq.Request:
        """What the sentence asks. If the game has moved on meanwhile, its words are read afresh."""
        for phrase in self.phrases(topics):
            if phrase.pattern is sentence.pattern:
                return phrase.build(**sentence.meanings)
        return self.understand_speech(sentence.text, topics)

    def understand_speech(self, text: str, topics: frozenset[Topic]) -> rq.Request:
        if request := self._matched(tokens(text), topics):
            return request
        raise self._not_understood(text, topics)

    def understand_line(self, line: str, topics: frozenset[Topic]) -> rq.Request:
        """What a typed line asks. Any phrase may be typed at any time, after "Name:" or alone."""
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
        """What the text asks. A keyboard can also show cards, and give counts in one line."""
        language = self.language
        please = "|".join(map(re.escape, typed_ways("please", language)))
        words = tokens(re.sub(rf"(?i)(?<=\d)[ ,]+(?:{please})\W*$", "", text))
        if request := self._matched(words, preferred) or self._shows(text):
            return request
        if typed("me", " ".join(words), language) is not None:
            return rq.Who()
        if found := typed("recount", key(re.sub(r"[,;:=]", " ", text)), language):
            return self._recount(found["counts"])
        found = typed("undo", " ".join(words), language)
        if found and (steps := number_said(found["steps"], language)) is not None:
            return rq.Undo(steps)
        ways, parts = [words], text.split()
        for tail in (2, 1):  # "n/a", "Ben has unknown"
            if parts and parts[-1] != "?" and is_no_value(" ".join(parts[-tail:])):
                said = (Templates(e).ways("words.no_value")[0] for e in with_english(language))
                ways = [tokens(" ".join([*parts[:-tail], each])) for each in said]
                break
        return next(filter(None, (self._matched(w, preferred, loosely=True) for w in ways)), None)

    def _matched(
        self, words: list[str], preferred: frozenset[Topic], *, loosely: bool = False
    ) -> rq.Request | None:
        for phrase in sorted(self._understood, key=lambda phrase: phrase.topic not in preferred):
            if (meanings := match(phrase.pattern, words, loosely=loosely)) is not None:
                return phrase.build(**meanings)
        return None

    def _names_to_suggest(self, topics: frozenset[Topic]) -> list[str]:
        """Names for a slip. Cards only where one is named in public, or it may be a secret."""
        names = typed_ways("suggested", self.language)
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
        hint = next(filter(None, (did_you_mean(part, names) for part in parts)), None)
        if not hint and Topic.VALUE in topics:
            hint = msg("Give one figure, or say help.")
        hint = hint or msg("Check the name, or say help.")
        return rq.NotUnderstood(sentences(msg("I did not catch that."), hint))

    def _shows(self, text: str) -> mv.Show | None:
        # Known names come first, for a language in which no word parts the player from the cards.
        found = typed("shows", text, self.language, player=rf"\s*(?:{_any_of(self._players)})|.*?")
        if not found:
            return None
        if not self._spec.sees_cards:
            return mv.Show(())
        name = found.get("player", "")
        player = self._player_by_key.get(key(name))
        if name and not player:
            raise self._no_such_player(name)
        names = [name for name in self._separated(found["cards"]) if name.strip()]
        if not names:
            raise rq.NotUnderstood(msg("Which card is shown?"))
        return mv.Show(tuple(self._card(name, at) for at, name in enumerate(names, 1)), player)

    def _separated(self, names: str) -> list[str]:
        if self._own.cards.is_a_name(names):
            return [names]
        return names.split(";" if ";" in names else ",")

    def _card(self, name: str, place: int) -> str:
        fitting = self._own.cards.fitting(name) or self._english.cards.fitting(name)
        if self._has_secrets and len(fitting) != 1:
            nth = spoken_number(place, "ordinal")
            raise rq.NotUnderstood(
                msg("The {ordinal} name fits several cards. Type it in full.", ordinal=nth)
                if fitting
                else msg("The {ordinal} name is not in this deck. Type it in full.", ordinal=nth)
            )
        if fitting:
            return only_card(fitting)
        hint = did_you_mean(name, (each for card in self._deck.cards for each in card.names))
        raise rq.NotUnderstood(sentences(msg("That card is not in this deck."), hint))

    def _recount(self, text: str) -> mv.Recount:
        player = rf" ?(?:{_any_of(self._player_by_key)})"
        counts = typed_in_a_row("count", text, self.language, player=player, count=r" ?\d{1,4}\b")
        if not counts:
            example = ", ".join(f"{player} 10" for player in self._players[:2])
            raise rq.NotUnderstood(
                msg("Say recount alone, or like this: recount {counts}.", counts=example)
            )
        return mv.Recount({self._player_by_key[key(c["player"])]: int(c["count"]) for c in counts})

    def _no_such_player(self, name: str) -> rq.NotUnderstood:
        players = msg("The players are {players}.", players=listed(self._players))
        hint = did_you_mean(name, self._players) or players
        return rq.NotUnderstood(sentences(msg("Nobody of that name is playing."), hint))


def _as_spoken(deck: Deck) -> object:
    return deck.categories, deck.spare_labels, [(c.names, c.values) for c in deck.cards]


def _all_of(game: Phrases) -> tuple[Phrase, ...]:
    return (*game.own(), *commands(game), *figures(game), *enquiries(game), *game.buttons())


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


def _said_by(speaker: str | None, request: rq.Request) -> rq.Request:
    if isinstance(request, rq.Vague):
        return replace(request, move=replace(request.move, player=request.move.player or speaker))
    unsigned: Any = request  # any request with a `player` left open is the speaker's own
    if getattr(request, "player", "") is None and not isinstance(request, _OF_OTHERS):
        request = replace(unsigned, player=speaker)
    return request
