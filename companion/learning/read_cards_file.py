"""What was read of a pack, as JSON, so that a draft opens again with no OCR."""

from dataclasses import asdict, replace
from typing import Any

from companion.base import messages
from companion.decks.model import CardSet, Category, Rival, with_tuples
from companion.learning.assembling import NO_FIGURES, ReadCards
from companion.learning.review import CardReview, CategoryReview, FigureReview, Review, SetAside

Json = dict[str, Any]

_in_any_language = messages.msg  # its text is in the template already, from where it was made


def as_json(read: ReadCards) -> Json:
    return review_as_json(read.review) | {"samples": list(map(asdict, read.samples))}


def review_as_json(review: Review) -> Json:
    return {
        "categories": [asdict(each) | {"why": str(each.why)} for each in review.categories],
        "cards": list(map(asdict, review.cards)),
        "sets": [each.name for each in review.sets],
        "clues": review.clues,
        "set_aside": [each.key for each in review.set_aside],
    }


def from_json(stored: Json) -> ReadCards:
    return ReadCards(review_from(stored), tuple(map(_card, stored["samples"])))


def review_from(stored: Json) -> Review:
    return Review(
        categories=tuple(_category(**each) for each in stored["categories"]),
        cards=tuple(map(_card, stored["cards"])),
        sets=tuple(CardSet(name, 0) for name in stored["sets"]),
        clues=tuple(stored["clues"]),
        set_aside=tuple(SetAside(key, NO_FIGURES) for key in stored["set_aside"]),
    )


def _category(key: str, category: Json, why: str, **others: Any) -> CategoryReview:
    return CategoryReview(key, Category(**with_tuples(category)), _in_any_language(why), **others)


def _card(card: Json) -> CardReview:
    figures = {key: _figure(each) for key, each in card["figures"].items()}
    return CardReview(**with_tuples(card | {"figures": figures}))


def _figure(figure: Json) -> FigureReview:
    rivals = tuple(Rival(**each) for each in figure["rivals"])
    return replace(FigureReview(**with_tuples(figure)), rivals=rivals)
