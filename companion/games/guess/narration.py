"""What the referee says in Guess the Snake."""

from collections.abc import Iterable, Sequence

from companion.base.messages import Words, listed, msg, sentences
from companion.games import events as ev
from companion.games.events import Event
from companion.games.game import Due, View
from companion.games.guess.events import GuessView, GuessWithdrawn, Hinted, NamesOffered, Passed
from companion.games.guess.rules import POINTS, a_player_reads
from companion.games.narration import GameNarrator, tally
from companion.games.requests import Query
from companion.language.numbers import spoken_number, spoken_value
from companion.language.teaching import labelled


def hint_in_words(hint: Hinted) -> Words:
    return {
        "set": msg("Its family is {set}.", set=hint.text),
        "letter": msg("Its first letter is {letter}.", letter=hint.text),
        "not": msg("It is not {card}.", card=hint.text),
        "reader": msg("{player}, give a hint.", player=hint.text),
    }[hint.about]


class GuessNarrator(GameNarrator):
    def turn(self, player: str) -> Words:
        if self._deck.unlisted and self.taps_words:
            return msg("{player}, look at your top card, and tap First clue.", player=player)
        if self._deck.unlisted:
            return msg("{player}, look at your top card, and say next.", player=player)
        if self.taps_cards:
            return msg("{player}, tap your secret card, where nobody can see.", player=player)
        return msg("{player}, show your top card to me alone.", player=player)

    def openings(self) -> list[Words]:
        return [*(f"{label}:" for label in self._deck.clues), *map(_right, self._setup.players)]

    def waiting_for(self, view: View) -> Words:
        if view.due is not Due.GUESS:
            return self.turn(view.turn)
        read, of = len(view.clues), view.clues[0].of
        how = _choice_in(view) or msg("Guess, or say next.")
        if self.taps_words:
            how = msg("Buzz, or tap Next clue.") if read < of else msg("Buzz, or tap Give up.")
        return sentences(msg("That was clue {number} of {clues}.", number=read, clues=of), how)

    def public_facts(self, query: Query, view: View) -> Words:
        if query.about == "clues":
            hints = view.hints if isinstance(view, GuessView) else ()
            said = (*map(self._clue, view.clues), *map(hint_in_words, hints), _choice_in(view))
            return sentences(*said) or msg("No clue has been read yet.")
        if view.guesses_left:
            return msg("Guesses left: {counts}.", counts=tally(view.guesses_left.items()))
        return self.waiting_for(view)

    def will_not_tell_of(self, card: str, view: View) -> Words | None:
        """One excuse for every card that is still to come, so that it gives none away."""
        if isinstance(view, GuessView) and view.clues and card not in view.played:
            return msg(
                "Not while you are guessing: it could give the card away. Ask me afterwards."
            )
        return None

    def say(self, event: Event, batch: Sequence[Event]) -> Words | None:
        match event:
            case ev.Clue(number=1) if self._setup.shuffle:
                return sentences(msg("New card."), self._clue(event))
            case ev.Clue(_, number, of):
                return sentences(msg("Last clue.") if number == of else None, self._clue(event))
            case NamesOffered(cards):
                return _is_it(cards)
            case Hinted():
                return hint_in_words(event)
            case Passed(player, gave_up=True) if player:
                return msg("{player} gives up on this card.", player=player)
            case Passed():
                return msg("All right.")
            case GuessWithdrawn(player, points=0):
                return msg("{player} has that guess back.", player=player)
            case GuessWithdrawn(player, _, points):
                score = self._game.scored(points)
                return msg(
                    "{player}'s guess and its {points} are off.", player=player, points=score
                )
            case ev.Guessed(player, correct=True):
                return sentences(_right(player), msg("{points}.", points=self._game.scored(POINTS)))
            case ev.Guessed(player, _, card, left):
                wrong = msg("Not {card}.", card=card) if card else msg("Wrong.")
                some = msg("{player} has {guesses} left.", player=player, guesses=left)
                none = msg("{player} has none left.", player=player)
                return sentences(wrong, some if left else none)
            case ev.Revealed(_, reader) if self._deck.unlisted:
                return msg("{reader}, show the card to all, and put it aside.", reader=reader)
            case ev.Revealed(card) if card:
                return sentences(msg("It was {card}.", card=card), self._deck.card(card).reveal)
            case ev.Revealed(_, reader):
                return msg("Skipped. {reader}, put your top card aside.", reader=reader)
        return super().say(event, batch)

    def _clue(self, clue: ev.Clue) -> Words:
        if a_player_reads(self._deck, self._setup):
            return msg("Read out: {label}.", label=clue.label)
        if clue.value is None:
            return labelled(clue.label, clue.text or msg("not known"))
        category = self._deck.category(clue.label)
        value = spoken_value(category, clue.value)
        if category.out_of:
            value = msg("{value} out of {most}", value=value, most=spoken_number(category.out_of))
        if clue.in_doubt:
            value = msg("{value}, if I read it right", value=value)
        return labelled(clue.label, value)


def _right(player: str) -> Words:
    return msg("Right, {player}!", player=player)


def _is_it(names: Iterable[str]) -> Words:
    return msg("Is it {names}?", names=listed(names, "or"))


def _choice_in(view: View) -> Words:
    """A question on those of the names offered that have not been ruled out for all to hear."""
    if not isinstance(view, GuessView) or not view.offered:
        return ""
    return _is_it(name for name in view.offered if name not in view.ruled_out)
