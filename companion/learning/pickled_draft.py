"""Carries a draft that release 0.2.0 pickled over into format 1 of draft_file.

Nothing that the pickle names is imported or run, so this does not depend on today's classes.
"""

import io
import json
import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from companion.learning import draft_file
from companion.learning.draft_file import Json, keep_picture, write_json

NAME = "lesson.pickle"
_OTHERS = {"pathlib.PosixPath", "pathlib._local.PosixPath", "numpy.dtype", "collections.Counter"}
_NUMPY_NUMBER = {"numpy._core.multiarray.scalar", "numpy.core.multiarray.scalar"}
_WORKED_OUT = {"is_learnt", "cards_a_word"}  # by a deck, as is all that begins with an underscore


class _Old:
    """Any object: its attributes, and the `parts` of a tuple or path."""

    __slots__ = ("__dict__", "parts")
    parts: tuple[Any, ...]

    def __new__(cls, *parts: Any) -> "_Old":
        (made := super().__new__(cls)).parts = parts
        return made

    def __setstate__(self, state: object) -> None:
        vars(self).update(state if isinstance(state, dict) else {})

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name)


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module.startswith("companion.") or f"{module}.{name}" in _OTHERS:
            return _Old
        if f"{module}.{name}" in _NUMPY_NUMBER:
            return lambda kind, data: np.frombuffer(data, kind.parts[0]).item()
        raise pickle.UnpicklingError(f"{module}.{name} has no place in a draft")


def carry_over(place: Path) -> None:
    """Writes the new files beside the pickle, with no readings. Damage can raise anything."""
    lesson = _Unpickler(io.BytesIO((place / NAME).read_bytes())).load()
    old, keep = lesson._draft, partial(keep_picture, place)
    # A draft has these only if it was left by a copy of the program from after that release.
    forgotten, missed = getattr(old, "_forgotten", {}), getattr(old, "_missed", {})
    draft = {
        "format": 1,
        "changed": lesson._changed,
        "corrections_made": sorted(getattr(lesson, "_made", ())),
        "corrections": _corrections(old._edits),
        "photos": {photo_id: _photo(lesson, photo_id) for photo_id in lesson._photos},
        "sights_taken": old._sights,
        "sights": {
            key: {"picture": keep(v.jpeg), "hidden": _plain(v.hidden), "removed": v in forgotten}
            for v, key in (old._views | forgotten).items()
        },
        "missed": {key: vars(t) | {"picture": keep(t.picture)} for key, t in missed.items()},
        "rows": {key: [row.printed, row.middle] for key, row in old._row_keys._known.items()},
        "deck": old._saved and _deck(old._saved, getattr(old, "_copies", set()), keep),
    }
    write_json(place / draft_file.NAME, draft)


def _plain(thing: Any) -> Any:
    if isinstance(thing, list | tuple):
        return list(map(_plain, thing))
    if not isinstance(thing, _Old):
        return thing
    own = (name for name in vars(thing) if name[0] != "_" and name not in _WORKED_OUT)
    return thing.parts or {name: _plain(getattr(thing, name)) for name in own}


def _corrections(edits: _Old) -> Json:
    return vars(edits) | {
        "figures": [[*where, *figure] for where, figure in edits.figures.items()],
        "clues": [[*where, text] for where, text in edits.clues.items()],
        "removed": sorted(edits.removed),
        "restored": sorted(edits.restored),
        "same": list(map(sorted, getattr(edits, "same", ()))),
    }


def _photo(lesson: _Old, photo_id: str) -> Json:
    photo, preview = lesson._photos[photo_id], lesson._previews[photo_id]
    page = photo_id.partition(".")[2]
    return {
        "file": photo.name.removesuffix(f" (page {page})"),
        "page": int(page) if page else None,
        "removed": photo_id in getattr(lesson, "_removed", ()),
        "preview": [preview.name, preview.size],
        "size": photo.size,
        "outlines": photo.outlines,
        "sights": photo.keys,
        "advice": [[_kind_of(each), each.cards] for each in photo.advice],
    }


def _kind_of(advice: _Old) -> Any:
    # Two of its kinds each stood for two pieces of advice.
    if advice.text == "No card was found on this page.":
        return "empty page"
    return "missed" if advice.kind == "overlap" and not advice.cards else advice.kind


def _deck(saved: _Old, copies: set[_Old], keep: Callable[[bytes], str]) -> Json:
    cards, rows = saved.review.cards, saved.review.categories
    labels = {row.key: row.category.label for row in rows}
    names = {key: keep(picture) for key, picture in saved.pictures.items()}
    learnt = {
        "format": 1,
        "from_sheet": saved.from_sheet,
        "printed": {row.category.label: row.printed for row in rows},
        "unlabelled": [row.category.label for row in rows if row.doubtful],
        "cards": {
            names[card.key].removesuffix(".jpg"): {
                **{name: getattr(card, name) for name in ("name", "name_state", "name_box")},
                "figures": {labels[key]: vars(figure) for key, figure in card.figures.items()},
            }
            for card in cards
            if card.key in saved.learnt
        },
    }
    return {
        "folder": str(Path(*saved.folder.parts)),
        "copies": [str(Path(*each.parts)) for each in copies],
        "snapshot": _plain(saved.deck),
        "learnt": json.dumps(learnt),
        "pictures": {card.id: names[card.key] for card in cards if card.key in names},
        "card_keys": {card.id: card.key for card in cards},
        "category_keys": {label: key for key, label in labels.items()},
    }
