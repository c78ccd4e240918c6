"""What the referee says in any game. It is brief: children play a round in about eight seconds."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from companion.base.messages import Words, listed, msg, plural, sentences
from companion.decks.model import Deck
from companion.games import events as ev
from companion.games import remarks as rm
from companion.games.events import Event, Scores
from companion.games.game import Game, View, card_count
from companion.games.requests import Query
from companion.games.setup import Setup
from companion.language.numbers import spoken_duration, spoken_value

_COMMENTARIES = {
    "quiet": msg("All right. Just the verdicts."),
    "lively": msg("All right. I will say what catches my eye."),
    "teach": msg("All right. I will tell you about the cards as they come."),
}


def syllables(text: str) -> int:
    """A rough count, good enough to choose between a long wording and a short one."""
    spoken = re.sub(r"(?<=[^aeiou\W])e(?=s?\b|t[ey])|(?<=[aeiou][^aeiout\W])e(?=d\b)", "", text)
    return sum(
        len(word) if word.isupper() else max(1, len(re.findall("[aeiouy]+", word.lower())))
        for word in re.findall(r"\w+", spoken)
    )


def side(name: str) -> Words:
    """A player, or a team by its first member."""
    first, plus, _ = name.partition("+")
    return msg("{player}'s team", player=first.strip()) if plus else name


def tally(counts: Iterable[tuple[Words, float]]) -> Words:
    """Names with their numbers: 'Asha 7, Ben 5'."""
    each = (msg("{name} {number}", name=name, number=number) for name, number in counts)
    return sentences(*each, between=", ")


class GameNarrator:
    """The words for what every game has. A game's own narrator adds those for its own events."""

    def __init__(self, deck: Deck, setup: Setup, rules: type[Game]) -> None:
        self._deck, self._setup, self._game = deck, setup, rules
        # Beside a screen, a player is told what to tap wherever a device is lacking.
        self.taps_cards = False  # there is no camera
        self.taps_words = False  # there is no microphone

    def follow(self, deck: Deck) -> None:
        """Speaks of this deck from now on, since a game may learn more of its own."""
        self._deck = deck

    def paused(self) -> Words:
        how = msg("Tap Play on.") if self.taps_words else msg("Say resume.")
        return sentences(msg("The game is paused."), how)

    def turn(self, player: str) -> Words:
        return msg("{player}, your turn.", player=player)

    def waiting_for(self, view: View) -> Words:
        return self.turn(view.turn)

    def what_to_tap(self, view: View) -> Words:
        """What is shown after `waiting_for`, where that does not say how."""
        return ""

    def public_facts(self, query: Query, view: View) -> Words:
        return self.waiting_for(view)

    def prompt_after(self, events: Sequence[Event], view: View) -> Words | None:
        """What to ask for after a move, if its events do not say."""
        return None

    def will_not_tell_of(self, card: str, view: View) -> Words | None:
        """Why not, if a card's facts could give a secret away now."""
        return None

    def standings(self, view: View) -> Words:
        scores = {name: score for name, score in view.scores.items() if name not in view.gone}
        top = max(scores.values())
        leaders = [side(name) for name, score in scores.items() if score == top]
        names, score = listed(leaders), self._game.scored(top)
        if len(leaders) > 1:
            return msg("{names} are level, with {score} each.", names=names, score=score)
        if not (behind := [each for each in scores.values() if each != top]):
            return msg("{name} is winning, with {score}.", name=names, score=score)
        lead = top - max(behind)
        return msg(
            "{name} is winning, with {score}, {lead} ahead.", name=names, score=score, lead=lead
        )

    def openings(self) -> list[Words]:
        """How the answers to moves begin, so that their first sound can be made beforehand."""
        return []

    def say(self, event: Event, batch: Sequence[Event]) -> Words | None:
        """The words for `event`, given the batch of events that one move caused."""
        match event:
            case ev.Turn(player):
                return self.turn(player)
            case ev.Skipped():
                return msg("Skipped.")
            case ev.Reassigned(player):
                return msg("That card is {player}'s.", player=player)
            case ev.PlayerOut(player):
                return msg("{player} is out.", player=player)
            case ev.PlayerLeft(player):
                return msg("{player} has left.", player=player)
            case ev.TurnPassed(player):
                return msg("That turn is over, {player}.", player=player)
            case ev.Recounted(counts, centre, missing):
                held = _scores(counts, card_count, centre)
                lost = plural("{count} card missing.", "{count} cards missing.", missing)
                return sentences(msg("Recounted."), held, lost if missing else None)
            case ev.LastRoundAgain():
                return msg("Time is up, so the game ends after this round.")
            case ev.LastRound():
                return msg("Time is up. Finish this round.")
            case ev.Undone():
                return sentences(*_undone(event))
            case ev.GameOver():
                lead = msg("Time is up.") if event.reason == "time" else msg("Game over.")
                return sentences(lead, self._winners(event), _other_scores(event))
            case rm.Started(resumed=True):
                return sentences(msg("Carrying on."), _scores(event.scores, self._game.scored))
            case rm.Started():
                return sentences(self._title(event.seconds), self._who_deals(event.dealer))
            case rm.Refused(words) | rm.TextEvent(words):
                return words
            case rm.CommentaryChosen(level):
                return _COMMENTARIES[level]
            case rm.Paused():
                how = msg("Tap Play on.") if self.taps_words else msg("Say resume to play on.")
                return sentences(msg("Paused."), how)
            case rm.Resumed():
                return msg("Play on.")
            case rm.TimeWarning(remaining, half_time=True):
                return msg("Half time. {time} left.", time=spoken_duration(remaining))
            case rm.Time(played, remaining=None):
                return msg("No time limit. {time} played.", time=spoken_duration(played))
            case rm.Time() | rm.TimeWarning():
                return msg("{time} left.", time=spoken_duration(event.remaining or 0))
            case rm.Score(scores, centre):
                return _scores(scores, self._game.scored, centre)
            case rm.DeckChanged():
                return self._deck_changed(event)
            case rm.ForeignCode(other_deck=True):
                return msg("That card is from another deck.")
            case rm.ForeignCode():
                return msg("That code is not one of our cards.")
        return None

    def _title(self, seconds: float | None) -> Words:
        if seconds:
            return msg("{game}, {time}.", game=self._game.title, time=spoken_duration(seconds))
        return msg("{game}.", game=self._game.title)

    def _who_deals(self, dealer: str) -> Words:
        if self._setup.shuffle:
            return msg("I draw the cards.")
        if dealer in self._setup.computers:
            return msg("Somebody deals for {dealer}.", dealer=dealer)
        return msg("{dealer} deals.", dealer=dealer)

    def really_says(self, card: str, label: str, value: float | None) -> Words:
        """The question that is put before the deck is changed."""
        return msg(
            "Does the card {card} really say {value} for {category}?",
            card=card,
            value=self._figure(label, value),
            category=label,
        )

    def _deck_changed(self, change: rm.DeckChanged) -> Words:
        place = {"category": change.category, "card": change.card}
        if isinstance(change.value, str):
            return msg("I have taken {category} for {card} out of the deck.", **place)
        if isinstance(change.was, str):
            return msg("I have added that to the deck.")
        value = self._figure(change.category, change.value)
        return msg(
            "I have changed the deck: {category} for {card} is {value}.", value=value, **place
        )

    def _figure(self, label: str, value: float | None) -> Words:
        return msg("nothing") if value is None else spoken_value(self._deck.category(label), value)

    def _winners(self, over: ev.GameOver) -> Words:
        names = listed(map(side, over.winners))
        score = self._game.scored(over.scores[over.winners[0]])
        if len(over.scores) == 1:
            return msg("{name}, you scored {score}.", name=names, score=score)
        if over.reason == "no_cards":
            return msg("{names} share the win.", names=names)
        if len(over.winners) > 1:
            return msg("{names} share the win, with {score} each.", names=names, score=score)
        return msg("{name} wins the game, with {score}.", name=names, score=score)


def _ranked(scores: Scores) -> list[tuple[Words, float]]:
    return [(side(name), scores[name]) for name in sorted(scores, key=lambda name: -scores[name])]


def _other_scores(over: ev.GameOver) -> Words:
    rest = {name: score for name, score in over.scores.items() if name not in over.winners}
    each = [msg("{name} has {score}", name=name, score=score) for name, score in _ranked(rest)]
    # Translators: a list such as "Ben has 7 and Cara has 5", which this makes a sentence.
    return msg("{scores}.", scores=listed(each)) if each else ""


def _scores(scores: Scores, scored: Callable[[float], Words], centre: int = 0) -> Words:
    (name, top), *rest = _ranked(scores)
    # Translators: as in "Asha has 9 cards, Ben 7, Cara 5."
    said = msg("{name} has {score}, {others}.", name=name, score=scored(top), others=tally(rest))
    if not rest:
        said = msg("{name} has {score}.", name=name, score=scored(top))
    return sentences(said, msg("{cards} in the centre.", cards=centre) if centre else None)


def _undone(event: ev.Undone) -> Iterator[Words]:
    yield msg("Undone.")
    for player in dict.fromkeys(card.player for card in event.returned):
        cards = [each.card for each in event.returned if each.player == player]
        names: list[Words] = [card for card in cards if card]
        if (unnamed := len(cards) - len(names)) > 1:
            names.append(card_count(unnamed))
        elif unnamed:
            names.append(msg("the last card played"))
        yield msg("{player} takes back {cards}.", player=player, cards=listed(names))
    if down := [each.card or msg("{player}'s card", player=each.player) for each in event.staying]:
        yield plural("{cards} stays down.", "{cards} stay down.", len(down), cards=listed(down))
    if event.correction:
        yield msg("The correction to round {round} is off.", round=event.correction)
    if event.centre:
        yield plural(
            "{count} card back to the centre.", "{count} cards back to the centre.", event.centre
        )
    if event.call:
        yield msg("The call of {category} is off.", category=event.call)
    if event.sets:
        yield msg("The cards of {sets} go back to whoever held them.", sets=listed(event.sets))
