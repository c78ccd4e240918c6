"""What the referee says in any game. It is brief: children play a round in about eight seconds."""

import re
from collections.abc import Sequence

from companion.base.text import counted, listed
from companion.decks.model import Deck
from companion.games import events as ev
from companion.games import remarks as rm
from companion.games.events import Event, Scores
from companion.games.game import Game, View
from companion.games.requests import Query
from companion.games.setup import Setup
from companion.language.numbers import spoken_duration, spoken_value

_COMMENTARIES = {
    "quiet": "All right. Just the verdicts.",
    "lively": "All right. I will say what catches my eye.",
    "teach": "All right. I will tell you about the cards as they come.",
}


def syllables(text: str) -> int:
    """A rough count, good enough to choose between a long wording and a short one."""
    spoken = re.sub(r"(?<=[^aeiou\W])e(?=s?\b|t[ey])|(?<=[aeiou][^aeiout\W])e(?=d\b)", "", text)
    return sum(
        len(word) if word.isupper() else max(1, len(re.findall("[aeiouy]+", word.lower())))
        for word in re.findall(r"\w+", spoken)
    )


def side(name: str) -> str:
    """A player, or a team by its first member."""
    first, plus, _ = name.partition("+")
    return f"{first.strip()}'s team" if plus else name


class GameNarrator:
    """A game's own narrator adds the words for its own events."""

    round_name = "round"  # what a verdict settles

    def __init__(self, deck: Deck, setup: Setup, rules: type[Game]) -> None:
        self._deck, self._setup, self._game = deck, setup, rules
        # Beside a screen, a player is told what to tap wherever a device is lacking.
        self.taps_cards = False  # there is no camera
        self.taps_words = False  # there is no microphone

    def paused(self) -> str:
        return f"The game is paused. {'Tap Play on' if self.taps_words else 'Say resume'}."

    def turn(self, player: str) -> str:
        return f"{player}, your turn."

    def waiting_for(self, view: View) -> str:
        return self.turn(view.turn)

    def what_to_tap(self, view: View) -> str:
        """Shown after `waiting_for`, where that does not say how."""
        return ""

    def public_facts(self, query: Query, view: View) -> str:
        return self.waiting_for(view)

    def prompt_after(self, events: Sequence[Event], view: View) -> str | None:
        """What to ask for after a move, if its events do not say."""
        return None

    def will_not_tell_of(self, card: str, view: View) -> str | None:
        """Why not, if a card's facts could give a secret away now."""
        return None

    def standings(self, view: View) -> str:
        scores = {name: score for name, score in view.scores.items() if name not in view.gone}
        top = max(scores.values())
        leaders = [side(name) for name, score in scores.items() if score == top]
        score = counted(top, self._game.score_unit)
        if len(leaders) > 1:
            return f"{listed(leaders)} are level, with {score} each."
        behind = [each for each in scores.values() if each != top]
        lead = f", {round(top - max(behind), 2):g} ahead" if behind else ""
        return f"{leaders[0]} is winning, with {score}{lead}."

    def openings(self) -> list[str]:
        """How the answers to moves begin, so that their first sound can be made beforehand."""
        return []

    def say(self, event: Event, batch: Sequence[Event]) -> str | None:
        """The words for `event`, given the batch of events that one move caused."""
        match event:
            case ev.Turn():
                return self.turn(event.player)
            case ev.Skipped():
                return "Skipped."
            case ev.Reassigned():
                return f"That card is {event.player}'s."
            case ev.PlayerOut():
                return f"{event.player} is out."
            case ev.PlayerLeft():
                return f"{event.player} has left."
            case ev.TurnPassed():
                return f"That turn is over, {event.player}."
            case ev.Recounted():
                missing = f" {counted(event.missing, 'card')} missing." if event.missing else ""
                return f"Recounted. {_tally(event.counts, 'card', event.centre)}{missing}"
            case ev.LastRoundAgain():
                return f"Time is up, so the game ends after this {self.round_name}."
            case ev.LastRound():
                return "Time is up. Finish this round."
            case ev.Undone():
                return _undone(event)
            case ev.GameOver():
                return self._game_over(event) + _other_scores(event)
        return self._remark(event)

    def _remark(self, event: Event) -> str | None:
        match event:
            case rm.Started() if event.resumed:
                return f"Carrying on. {self._scores(event.scores)}"
            case rm.Started():
                limit = f", {spoken_duration(event.seconds)}" if event.seconds else ""
                deal = "I draw the cards." if self._setup.shuffle else f"{event.dealer} deals."
                if event.dealer in self._setup.computers and not self._setup.shuffle:
                    deal = f"Somebody deals for {event.dealer}."
                return f"{self._game.title}{limit}. {deal}"
            case rm.Refused():
                return event.reason
            case rm.Sentence():
                return event.text
            case rm.CommentaryChosen():
                return _COMMENTARIES[event.level]
            case rm.Paused():
                return f"Paused. {'Tap Play on' if self.taps_words else 'Say resume to play on'}."
            case rm.Resumed():
                return "Play on."
            case rm.TimeWarning():
                return "Half time. " * event.half_time + f"{spoken_duration(event.remaining)} left."
            case rm.Score():
                return self._scores(event.scores, event.centre)
            case rm.Time() if event.remaining is None:
                return f"No time limit. {spoken_duration(event.played)} played."
            case rm.Time():
                return f"{spoken_duration(event.remaining or 0)} left."
            case rm.DeckChanged():
                return self._deck_changed(event)
            case rm.ForeignCode() if event.other_deck:
                return "That card is from another deck."
            case rm.ForeignCode():
                return "That code is not one of our cards."
        return None

    def really_says(self, card: str, label: str, value: float | None) -> str:
        """It is asked before the deck is changed."""
        return f"Does the card {card} really say {self._figure(label, value)} for {label}"

    def _deck_changed(self, change: rm.DeckChanged) -> str:
        figure = f"{change.category} for {change.card}"
        if isinstance(change.value, str):
            return f"I have taken {figure} out of the deck."
        if isinstance(change.was, str):
            return "I have added that to the deck."
        value = self._figure(change.category, change.value)
        return f"I have changed the deck: {figure} is {value}."

    def _figure(self, label: str, value: float | None) -> str:
        return "nothing" if value is None else spoken_value(self._deck.category(label), value)

    def _scores(self, scores: Scores, centre: int = 0) -> str:
        return _tally(scores, self._game.score_unit, centre)

    def _game_over(self, over: ev.GameOver) -> str:
        lead = "Time is up." if over.reason == "time" else "Game over."
        score = counted(over.scores[over.winners[0]], self._game.score_unit)
        winners = listed([side(winner) for winner in over.winners])
        if len(over.scores) == 1:
            return f"{lead} {winners}, you scored {score}."
        if over.reason == "no_cards":
            return f"{lead} {winners} share the win."
        if len(over.winners) > 1:
            return f"{lead} {winners} share the win, with {score} each."
        return f"{lead} {winners} wins the game, with {score}."


def _other_scores(over: ev.GameOver) -> str:
    rest = [(name, score) for name, score in over.scores.items() if name not in over.winners]
    rest.sort(key=lambda each: -each[1])
    parts = [f"{side(name)} has {round(score, 2):g}" for name, score in rest]
    return f" {listed(parts)}." if parts else ""


def _tally(scores: Scores, unit: str, centre: int = 0) -> str:
    (leader, top), *rest = sorted(scores.items(), key=lambda item: -item[1])
    parts = [f"{side(leader)} has {counted(top, unit)}"]
    parts += [f"{side(name)} {round(score, 2):g}" for name, score in rest]
    return ", ".join(parts) + "." + (f" {centre} in the centre." if centre else "")


def _undone(event: ev.Undone) -> str:
    parts = ["Undone."]
    for player in dict.fromkeys(card.player for card in event.returned):
        cards = [each.card for each in event.returned if each.player == player]
        names = [card for card in cards if card]
        if unnamed := len(cards) - len(names):
            names.append(counted(unnamed, "card") if unnamed > 1 else "the last card played")
        parts.append(f"{player} takes back {listed(names)}.")
    if staying := [each.card or f"{each.player}'s card" for each in event.staying]:
        parts.append(f"{listed(staying)} {'stay' if len(staying) > 1 else 'stays'} down.")
    if event.correction:
        parts.append(f"The correction to round {event.correction} is off.")
    if event.centre:
        parts.append(f"{counted(event.centre, 'card')} back to the centre.")
    if event.call:
        parts.append(f"The call of {event.call} is off.")
    if event.sets:
        parts.append(f"The cards of {listed(event.sets)} go back to whoever held them.")
    return " ".join(parts)
