"""The words of a verdict, which are kept short enough to say between two rounds."""

from collections.abc import Iterable

from companion.base.messages import Message, Wording, Words, msg, sentences
from companion.decks.figures import context_of, read_figure, settled
from companion.decks.model import Category, Deck
from companion.decks.units import tidy
from companion.games import events as ev
from companion.games.narration import syllables
from companion.language.numbers import spoken_figure, spoken_multiple, spoken_number, spoken_value

_SYLLABLES_A_VERDICT = 17  # a syllable takes up to a quarter of a second


def win_in_words(won: ev.RoundWon, deck: Deck) -> Words:
    """Who won and with what. A long value loses its unit, and a very large one is then rounded."""
    if won.value is None:
        if won.card:
            return msg("{player} wins, with {card}.", player=won.player, card=won.card)
        return msg("{player} wins.", player=won.player)
    category = deck.category(won.category)
    if deck.unlisted:  # any mishearing that changes the winner shows in the winning value
        return _win(won, category, _deciding(won, won.value, category))
    values = [spoken_value(category, won.value, with_unit=unit) for unit in (True, False)]
    if won.value >= 10_000 and not deck.is_learnt:  # a misread figure has to be noticed
        values.append(msg("about {number}", number=_rounded(won.value)))
    return Message(_first_short_enough, *(_win(won, category, value) for value in values))


def draw_in_words(drawn: ev.RoundDrawn, deck: Deck) -> Words:
    is_unchecked = any(play.unchecked and play.value == drawn.value for play in drawn.plays)
    if drawn.value is None or not (deck.unlisted or is_unchecked):
        return msg("A draw.")
    category = deck.category(drawn.category)
    if deck.unlisted:
        return msg("A draw, at {value}.", value=_deciding(drawn, drawn.value, category))
    return msg("A draw, at {value}.", value=in_brief(category, drawn.value))


def rest_in_words(ended: ev.RoundWon | ev.RoundDrawn, deck: Deck) -> Words:
    """The unchecked figures other than the best, which the words of a win or draw have given."""
    rest = (play for play in ended.plays if ended.value is None or play.value != ended.value)
    return unchecked_in_words(rest, ended.category, deck)


def unchecked_in_words(plays: Iterable[ev.Play], label: str, deck: Deck) -> Words:
    said = [(p.player, in_brief(deck.category(label), p.value)) for p in plays if p.unchecked]
    if not said:
        return ""
    (player, value), *rest = said
    if not rest:
        return msg("{player} had {value}.", player=player, value=value)
    others = (msg("{name} {number}", name=name, number=number) for name, number in rest)
    # Translators: as in "Asha had five, Ben ninety, Cara twelve."
    return msg(
        "{player} had {value}, {others}.",
        player=player,
        value=value,
        others=sentences(*others, between=", "),
    )


def in_brief(category: Category, value: float | None) -> Words:
    return msg("nothing") if value is None else spoken_value(category, value, with_unit=False)


def _first_short_enough(word: Wording, *wordings: Words) -> str:
    texts = [word(each) for each in wordings]
    fitting = (text for text in texts if syllables(text) <= _SYLLABLES_A_VERDICT)
    return next(fitting, min(texts, key=syllables))


def _win(won: ev.RoundWon, category: Category, value: Words) -> Words:
    of, low = {"player": won.player, "card": won.card, "value": value}, category.wins == "low"
    if category.kind == "rank":
        named = msg("{player} wins, with {card}: ranked {value}.", **of)
        bare = msg("{player} wins, ranked {value}.", **of)
    elif low and category.kind == "year":
        named = msg("{player} wins, with {card}: the earliest, {value}.", **of)
        bare = msg("{player} wins, with the earliest: {value}.", **of)
    elif low:
        named = msg("{player} wins, with {card}: the lowest, {value}.", **of)
        bare = msg("{player} wins, with the lowest: {value}.", **of)
    elif category.basis == "game rating":
        named = msg("{player} wins, with {card}: rated {value}.", **of)
        bare = msg("{player} wins, rated {value}.", **of)
    else:
        named = msg("{player} wins, with {card}: {value}.", **of)
        bare = msg("{player} wins, with {value}.", **of)
    return named if won.card else bare


def _rounded(value: float) -> Words:
    leading = round(value, 2 - len(str(int(value))))
    sizes = [each for each in (10**6, 10**9, 10**12) if each <= leading]
    return spoken_multiple(leading, sizes[-1]) if sizes else spoken_number(tidy(leading))


def _deciding(ended: ev.RoundEnded, value: float, category: Category) -> Words:
    """The best value read aloud. Where the units differ, it has its own, and so has a rival's."""
    plays = [play for play in ended.plays if play.value is not None]
    plays.sort(key=lambda play: abs((play.value or 0) - value))
    read = [read_figure(play.written, context_of(category)) for play in plays]
    if not read or not read[0]:
        return spoken_value(category, value, with_unit=False)
    best, *rest = settled([each for each in read if each], context_of(category))
    if rival := next((each for each in rest if each.unit not in ("", best.unit)), None):
        return msg("{best} against {rival}", best=spoken_figure(best), rival=spoken_figure(rival))
    if best.form or best.scaled or best.qualifier or best.unit:
        return spoken_figure(best, with_unit=False)
    return spoken_value(category, best.amount, with_unit=False)
