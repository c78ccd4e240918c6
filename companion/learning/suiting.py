"""Why a pack does not suit a game, and what its owner can do about it."""

from dataclasses import dataclass

from companion.base.messages import Words, listed, msg, sentences
from companion.decks.model import Card, Deck
from companion.games.catalogue import SPECS, spec_for
from companion.learning.review import Review

_A_CATEGORY = "categories", msg("Add a category, or photos that show the figures clearly.")
_CURES = {
    "classic": _A_CATEGORY,
    "trump": _A_CATEGORY,
    "guess": ("categories", msg("Add a category, and its figures will serve as clues.")),
    "hissteria": ("sets", msg("Put every card in a set, such as a family of four.")),
}


@dataclass(frozen=True)
class Misfit:
    text: Words
    part: str  # of the review, where it can be mended


def lacks_of(deck: Deck) -> dict[str, Words]:
    """What the deck lacks for each game that it does not suit, by the game's name."""
    return {game: lack for game in SPECS if (lack := spec_for(game, deck).rules.lacks(deck))}


def misfits_of(review: Review) -> list[Misfit]:
    """One for each thing that the pack lacks, with all the games that need it."""
    categories = tuple(each.category for each in review.categories)
    cards = tuple(Card(card.key, card.name, {}, set=card.set) for card in review.cards)
    deck = Deck("", review.title, "", categories, cards, review.clues, review.sets, by_picture=True)
    lacks, misfits = lacks_of(deck), {}
    for game, lack in lacks.items():
        games = listed((SPECS[each].title for each in lacks if str(lacks[each]) == str(lack)), "or")
        part, cure = _CURES.get(game, ("", ""))
        why = msg("This pack does not suit {games}, as it lacks {lack}.", games=games, lack=lack)
        misfits[str(lack)] = Misfit(sentences(why, cure), part)
    return list(misfits.values())
