"""One game's phrases: the source of the grammar, of help, and of the reading of typed lines."""

import re
from dataclasses import replace

from companion.base.text import clean, did_you_mean, key, listed
from companion.decks.model import Deck
from companion.games import moves as mv
from companion.games.catalogue import GAMES
from companion.games.game import Due, View
from companion.language import requests as rq
from companion.language.grammar import Grammar, Slot, match, perhaps
from companion.language.names import CardNames, which_one
from companion.language.numbers import in_words, parse_number
from companion.language.phrases import (
    Phrase,
    Topic,
    advice,
    call_phrases,
    figure_phrases,
    table_phrases,
)
from companion.language.read_aloud_phrases import judging_phrases, value_phrases
from companion.language.sentences import Sentence
from companion.language.snake_phrases import guess_phrases, hissteria_phrases

# A move stays audible when it is not due, so that it is refused rather than misheard.
_TOPICS_WHEN = {
    Due.CALL: {Topic.CALL, Topic.MEND},
    Due.CARDS: {Topic.CALL, Topic.MEND, Topic.FIGURE},
    Due.VALUES: {Topic.CALL, Topic.VALUE, Topic.SETTLE},
    Due.READING: {Topic.NEXT},
    Due.GUESS: {Topic.GUESS, Topic.NEXT},
    Due.HANDS: {Topic.MEND, Topic.SETS},
    Due.ASK: {Topic.ASK, Topic.SETS, Topic.MEND},
    Due.REPLY: {Topic.REPLY, Topic.SETS},
    Due.DROPPED_SET: {Topic.NEXT, Topic.MEND, Topic.SETS},
    Due.NOTHING: set(),
}
_WITH_A_BOUGHT_PACK = {Topic.MEND: Topic.SETTLE, Topic.GUESS: Topic.JUDGE}
_SIGNED = (mv.Value, mv.Call, mv.Show, mv.Guess, mv.Ask, mv.Drop, rq.Figure, rq.Answer, rq.Who)


def topics_in_play(view: View, *, cards_by_name: bool, unlisted: bool = False) -> frozenset[Topic]:
    """What can be said while the game runs. It depends on public knowledge alone."""
    topics = {Topic.ALWAYS, Topic.INTERVENE, *_TOPICS_WHEN[view.due]}
    if unlisted:
        return frozenset(_WITH_A_BOUGHT_PACK.get(topic, topic) for topic in topics)
    if cards_by_name and view.due in (Due.CALL, Due.CARDS, Due.DROPPED_SET):
        topics.add(Topic.CARD)
    return frozenset(topics)


class Phrasebook:
    def __init__(self, deck: Deck, players: tuple[str, ...], game: str = "classic") -> None:
        self._deck = deck
        self._players = players
        self._player_by_key = {key(player): player for player in players}
        self._cards = CardNames(deck)
        self._has_secrets = GAMES[game].has_secrets
        card = Slot(self._cards.meanings, "fitting", from_deck=True, lookup=self._cards.fitting)
        naming = Phrase(Topic.CARD, (perhaps("i have", "i've got"), perhaps("the"), card), _show)
        if deck.unlisted:
            own = [*(judging_phrases(players) if game == "guess" else value_phrases(deck, players))]
        elif game == "guess":
            own = [*guess_phrases(players, self._cards)]
        elif game == "hissteria":
            own = [*hissteria_phrases(deck, players, self._cards), naming]
        else:
            own = [*call_phrases(deck), naming]
        self._phrases = (*own, *table_phrases(players), *figure_phrases(deck, players))

    def phrases(self, topics: frozenset[Topic]) -> tuple[Phrase, ...]:
        return tuple(phrase for phrase in self._phrases if phrase.topic in topics)

    def grammar(self, topics: frozenset[Topic] = frozenset(Topic)) -> Grammar:
        return tuple(phrase.pattern for phrase in self.phrases(topics))

    def help(self, topics: frozenset[Topic]) -> str:
        said = (advice(topic, self._deck, self._players) for topic in Topic if topic in topics)
        return " ".join(filter(None, said))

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
        if self._deck.unlisted and (bare := re.sub(r"(?<=\d) ?[^\d.,]+$", "", text)) != text:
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
        if not self._has_secrets and not self._deck.unlisted:  # the line may be a mistyped secret
            names += [name for category in self._deck.categories for name in category.names]
            names += [name for card in self._deck.cards for name in card.names]
        hints = (did_you_mean(part, names) for part in (text, *text.split()[:6]))
        hint = next(filter(None, hints), " Check the name, or say help.")
        return rq.NotUnderstood(f"I did not catch that.{hint}")

    def _shows(self, text: str) -> mv.Show | None:
        parts = re.split(r"(?i)(?:\s+shows|^\s*(?:i )?show)\b:?", text, maxsplit=1)
        if len(parts) < 2:
            return None
        if self._deck.unlisted:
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
    if len(fitting) > 1:
        raise rq.Ambiguous(which_one(fitting))
    return fitting[0]


def _show(fitting: tuple[str, ...]) -> mv.Show:
    return mv.Show((_only(fitting),))


def _said_by(speaker: str, request: rq.Request) -> rq.Request:
    if isinstance(request, rq.Vague):
        return replace(request, move=replace(request.move, player=request.move.player or speaker))
    if isinstance(request, _SIGNED) and request.player is None:
        return replace(request, player=speaker)
    return request
