"""A pack that is being learnt, as the page shows it, and the corrections that the page sends."""

from dataclasses import asdict
from typing import Any

from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.decks.model import Category, written
from companion.learning.doubts import KEYS, ReviewDoubt, doubts_in
from companion.learning.lesson_state import NO_ORIGINAL, KeptPhoto, photo_name
from companion.learning.review import (
    CardReview,
    CategoryReview,
    Outline,
    Point,
    Review,
)
from companion.learning.suiting import misfits_of
from companion.screen.arrivals import SentFile
from companion.screen.lessons import OpenLesson
from companion.screen.web import Form, Json

# For each of the draft's corrections: the texts that it needs, and what it may be given besides.
_CORRECTIONS: dict[str, tuple[tuple[str, ...], dict[str, type]]] = {
    "set_title": (("title",), {}),
    "set_name": (("card", "name"), {}),
    "set_figure": (("card", "category", "figure"), {}),
    "set_clue": (("card", "label", "text"), {}),
    "set_category": (("category",), {"label": str, "unit": str, "wins": str}),
    "add_category": (("label",), {}),
    "put_in_set": (("card", "set"), {}),
    "change_set": (("set",), {"name": str, "points": int}),
    "remove": (("key",), {}),
    "restore": (("key",), {}),
}


def correction(form: Form) -> tuple[str, list[Any], dict[str, Any]]:
    if (method := form.need("do", str)) == "set_outline":
        return method, [form.need("photo", str), _outline(form, "was"), _outline(form, "now")], {}
    if method == "confirm":
        return method, [form.need("category", str), form.need("shown", dict)], {}
    if method not in _CORRECTIONS:
        raise BadInput(msg("That is no correction. Reload the page."))
    needed, optional = _CORRECTIONS[method]
    given: dict[str, Any] = {name: form.get(name, kind) for name, kind in optional.items()}
    return method, [form.need(name, str) for name in needed], given


def _outline(form: Form, name: str) -> Outline | None:
    corners = tuple(map(point_in, form.several(name, list)))
    if len(corners) not in (0, 4):
        raise BadInput(msg("An outline needs four corners, all on the photo."))
    return corners or None


def point_in(given: list[Any]) -> Point:
    match given:
        case [int(x) | float(x), int(y) | float(y)] if 0 <= x <= 1 and 0 <= y <= 1:
            return x, y
    raise BadInput(msg("That place is not on the photo. Reload the page."))


def described(lesson: OpenLesson | None) -> Json | None:
    if not lesson:
        return None
    uploads, state = lesson.uploads, lesson.state
    review = state.review
    photos = (_photo(review, *each) for each in state.photos.items())
    categories = {each.key: each.category for each in review.categories}
    unread = (_unread(key, each) for key, each in uploads.items() if key not in state.photos)
    return {
        "id": lesson.id,
        "fault": lesson.fault,
        "deck": state.deck,
        "deckIsRemoved": state.deck_is_removed,
        "changed": state.changed,
        "title": review.title,
        "reading": any(each.is_due for each in uploads.values()),
        "photos": [*photos, *unread],
        "pictures": {key: asdict(picture) for key, picture in state.pictures.items()},
        "categories": list(map(_category, review.categories)),
        "removedCategories": list(map(_category, review.removed_categories)),
        "cards": [_card(card, review) for card in review.cards],
        "sets": [{"name": each.name, "points": each.points} for each in review.sets],
        "setAside": list(map(vars, review.set_aside)),
        "doubts": [_doubt(each, categories) for each in doubts_in(review)],
        "misfits": list(map(vars, misfits_of(review))),
        "notes": review.notes,
    }


def _unread(photo_id: str, sent: SentFile) -> Json:
    name, fields = photo_name(sent.name), ("done", "fault", "removed")
    return {"id": photo_id, "name": name, "file": name, **{f: getattr(sent, f) for f in fields}}


def _photo(review: Review, photo_id: str, kept: KeptPhoto) -> Json:
    photo = kept.photo
    advised = {place for advice in photo.advice for place in advice.cards}

    def outcome(place: int, key: str) -> str:
        if not (card := review.card_for(key)):
            return "aside"
        return "poor" if place in advised else "again" if key != card.sights[0] else "good"

    def name_on(key: str) -> str:
        return card.name if (card := review.card_for(key)) else ""

    outlines = enumerate(zip(photo.keys, photo.outlines, strict=True))
    return {
        "id": photo_id,
        "name": photo.name,
        "file": photo_name(kept.file),
        "removed": kept.removed,
        "outlines": [
            {"corners": corners, "state": outcome(place, key), "name": name_on(key)}
            for place, (key, corners) in outlines
        ],
        "advice": [advice.text for advice in photo.advice],
        "whyFixed": "" if kept.original else NO_ORIGINAL,
    }


def _category(each: CategoryReview) -> Json:
    fields = {name: getattr(each.category, name) for name in ("label", "unit", "wins")}
    # Translators: a category wins the way it does "Because it is a year", for one.
    because = msg("Because {why}", why=each.why)
    return {
        "key": each.key,
        "why": each.why,
        "because": because,
        "doubtful": each.doubtful,
        **fields,
    }


def _card(card: CardReview, review: Review) -> Json:
    return {
        "key": card.key,
        "name": card.name,
        "nameState": card.name_state,
        "nameBox": card.name_box,
        "set": card.set,
        "clues": card.clues,
        "figures": {c.key: _figure(card, c) for c in review.categories},
    }


def _figure(card: CardReview, each: CategoryReview) -> Json:
    figure, category = card.figures[each.key], each.category
    return {
        "state": figure.state,
        "unchecked": figure.state in ("sure", "no value") and bool(figure.rivals or not card.id),
        "text": "" if figure.state == "doubtful" else written(category, figure.value),
        "read": figure.read,
        "box": figure.box,
        "rowBox": figure.row_box,
    }


def _doubt(doubt: ReviewDoubt, categories: dict[str, Category]) -> Json:
    texts = (written(categories[doubt.category or ""], value) for value in doubt.offers)
    return {
        "card": doubt.card,
        "category": doubt.category,
        "offers": [{"key": key, "text": text} for key, text in zip(KEYS, texts, strict=False)],
        "isDisagreement": doubt.is_disagreement,
    }
