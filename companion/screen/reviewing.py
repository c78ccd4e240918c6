"""A pack that is being learnt, as the page shows it, and the corrections that the page sends."""

from dataclasses import asdict
from typing import Any

from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.decks.model import written
from companion.learning.lesson_state import KeptPhoto, as_offered, photo_name
from companion.learning.review import CardReview, CategoryReview, FigureReview, Review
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
    "put_in_set": (("card", "set"), {}),
    "change_set": (("set",), {"name": str, "points": int}),
    "remove": (("key",), {}),
    "restore": (("key",), {}),
}


def correction(form: Form) -> tuple[str, list[str], dict[str, Any]]:
    if (method := form.need("do", str)) not in _CORRECTIONS:
        raise BadInput(msg("That is no correction. Reload the page."))
    needed, optional = _CORRECTIONS[method]
    given: dict[str, Any] = {name: form.get(name, kind) for name, kind in optional.items()}
    return method, [form.need(name, str) for name in needed], given


def described(lesson: OpenLesson | None) -> Json | None:
    if not lesson:
        return None
    uploads, state = lesson.uploads, lesson.state
    review = state.review
    photos = (_photo(review, *each) for each in state.photos.items())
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
        "disagreements": [
            {
                "card": each.card,
                "category": each.category,
                "onCard": written(found.category, each.on_card),
                "text": each.text,
            }
            for each in review.disagreements
            for found in review.categories
            if found.key == each.category
        ],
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

    outlines = enumerate(zip(photo.keys, photo.outlines, strict=True))
    return {
        "id": photo_id,
        "name": photo.name,
        "file": photo_name(kept.file),
        "removed": kept.removed,
        "outlines": [{"corners": each, "state": outcome(n, key)} for n, (key, each) in outlines],
        "advice": [advice.text for advice in photo.advice],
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
        "figures": {c.key: _figure(card.figures[c.key], c, review) for c in review.categories},
    }


def _figure(figure: FigureReview, each: CategoryReview, review: Review) -> Json:
    category, is_doubtful = each.category, figure.state == "doubtful"
    others = review.values_in(each.key) if is_doubtful else []
    return {
        "state": figure.state,
        "text": "" if is_doubtful else written(category, figure.value),
        "read": as_offered(figure.read, category, others),
        "box": figure.box,
        "rowBox": figure.row_box,
    }
