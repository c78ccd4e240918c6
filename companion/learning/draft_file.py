"""How a pack that is being learnt is stored, so that a kill or a new release loses none of it.

draft.json holds what the owner gave and corrected. It names pictures and the photos' own files
beside it, which are written first and never change. readings.json holds what OCR made of them, and
only saves time. Format 2 added the photos' files, each card's turn, and rows that were only typed.
"""

import json
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from companion.base.errors import CompanionError
from companion.base.messages import msg
from companion.decks.model import Deck, with_tuples
from companion.learning import read_cards_file, side_file
from companion.learning.advice import Advice
from companion.learning.assembling import ReadCards
from companion.learning.edits import Edits
from companion.learning.lesson_state import KeptPhoto, PictureFile, photo_name
from companion.learning.ocr import Ocr, OcrText
from companion.learning.review import Photo
from companion.learning.saved import Saved, saved_as
from companion.learning.text import Rect, TextLine
from companion.learning.twins import Traits
from companion.learning.views import CardView, decoded, view_of
from companion.learning.work import Work
from companion.storage.files import whole_file

NAME, FORMAT = "draft.json", 2
READINGS, READER = "readings.json", 4  # raise it when cards come to be read in another way

Json = dict[str, Any]


@dataclass
class StoredDraft:
    work: Work = field(default_factory=Work)
    photos: dict[str, KeptPhoto] = field(default_factory=dict)  # by id
    changed: bool = False
    made: set[str] = field(default_factory=set)  # corrections, by the ids that their senders gave


def keep_picture(place: Path, picture: bytes) -> str:
    """Writes a picture, unless it is there already, and gives its name."""
    if not (path := place / f"{side_file.fingerprint(picture)}.jpg").exists():
        _write(path, picture)
    return path.name


def keep_original(place: Path, file_id: str, file: Path) -> str:
    """Copies a file that was sent, from which a card can be cut again, and gives its name."""
    if not (path := place / f"{file_id}.original").exists():
        with whole_file(path, private=True) as copy:
            shutil.copyfile(file, copy)
    return path.name


def write_json(path: Path, document: Json) -> None:
    _write(path, json.dumps(document, default=float).encode())  # NumPy's numbers


def _write(path: Path, data: bytes) -> None:
    with whole_file(path, private=True) as file:
        file.write_bytes(data)


def store_draft(place: Path, stored: StoredDraft) -> None:
    work, keep = stored.work, cache(partial(keep_picture, place))
    draft = {
        "format": FORMAT,
        "changed": stored.changed,
        "corrections_made": sorted(stored.made),
        "corrections": _corrections(work.edits),
        "photos": {photo_id: _photo(each) for photo_id, each in stored.photos.items()},
        "sights_taken": work.sights_taken,
        "sights": {
            key: {
                "picture": keep(view.jpeg),
                "hidden": view.hidden,
                "turns": view.quarter_turns,
                "removed": view in work.forgotten,
            }
            for view, key in (work.views | work.forgotten).items()
        },
        "missed": {k: vars(t) | {"picture": keep(t.picture)} for k, t in work.missed.items()},
        "rows": work.rows,
        "deck": work.saved and _deck(place, work.saved, work.copies),
    }
    if work.has_new_readings:
        views = work.views | work.forgotten | work.samples
        readings = {
            "reader": READER,
            "pictures": {keep(view.jpeg): _reading(view) for view in views},
            "samples": {key: keep(view.jpeg) for view, key in work.samples.items()},
            "read": work.read and read_cards_file.as_json(work.read),
            "read_from": _read_from(draft),
        }
        write_json(place / READINGS, readings)
    write_json(place / NAME, draft)
    work.has_new_readings = False


def _read_from(draft: Json) -> str:
    """All that a reading of the pack depends on. A kill can come between the two files."""
    return json.dumps(
        [draft["sights"], draft["rows"], draft["corrections"]["restored"]], default=float
    )


def load_draft(place: Path) -> StoredDraft:
    """Reads the files. Damage can raise almost anything."""
    draft = json.loads((place / NAME).read_bytes())
    if draft["format"] > FORMAT:
        raise CompanionError(
            msg(
                "The pack that was being learnt is from a later release of Companion. "
                "Update Companion to go on with it, or start again."
            )
        )
    work = Work(_edits_from(draft["corrections"]), sights_taken=draft["sights_taken"])
    work.rows = with_tuples(draft["rows"])
    read, work.samples, work.read = _readings_in(place, _read_from(draft))
    ocr = cache(Ocr)
    for key, sight in draft["sights"].items():
        jpeg = _picture(place, sight["picture"])
        if not (view := read.get(sight["picture"])):
            view = view_of(decoded(jpeg), ocr(), upright=True, seen=list(work.views))
        hidden = [Rect(*each) for each in sight["hidden"]]
        view = replace(view, jpeg=jpeg, hidden=hidden, quarter_turns=sight.get("turns", 0))
        (work.forgotten if sight["removed"] else work.views)[view] = key
    for key, each in draft["missed"].items():
        work.missed[key] = Traits(each["name"], each["values"], _picture(place, each["picture"]))
    if deck := draft["deck"]:
        work.saved, work.copies = _saved_from(place, deck), set(map(Path, deck["copies"]))
    photos = {photo_id: _photo_from(with_tuples(p)) for photo_id, p in draft["photos"].items()}
    return StoredDraft(work, photos, draft["changed"], set(draft["corrections_made"]))


def _picture(place: Path, name: str) -> bytes:
    if name != f"{side_file.fingerprint(picture := (place / name).read_bytes())}.jpg":
        raise ValueError(f"{name} has been changed")
    return picture


def _corrections(edits: Edits) -> Json:
    return vars(edits) | {
        "figures": [[*where, *figure] for where, figure in edits.figures.items()],
        "clues": [[*where, text] for where, text in edits.clues.items()],
        "removed": sorted(edits.removed),
        "restored": sorted(edits.restored),
        "same": list(map(sorted, edits.same)),
    }


def _edits_from(made: Json) -> Edits:
    return replace(
        Edits(**made),
        figures={(card, row): (state, value) for card, row, state, value in made["figures"]},
        clues={(card, label): text for card, label, text in made["clues"]},
        removed=set(made["removed"]),
        restored=set(made["restored"]),
        same=tuple(map(frozenset, made["same"])),
    )


def _photo(kept: KeptPhoto) -> Json:
    photo = kept.photo
    return {
        "file": kept.file,
        "page": kept.page,
        "removed": kept.removed,
        "original": kept.original,
        "preview": [kept.preview.name, kept.preview.size],
        "size": photo.size,
        "outlines": photo.outlines,
        "sights": photo.keys,
        "erased": photo.erased,
        "advice": [[each.kind, each.cards] for each in photo.advice],
    }


def _photo_from(each: Json) -> KeptPhoto:
    file, page, keys = each["file"], each["page"], each["sights"]
    advice = tuple(Advice(kind, cards, len(keys) == 1) for kind, cards in each["advice"])
    photo = Photo(photo_name(file, page), each["size"], each["outlines"], advice, keys)
    photo, preview = replace(photo, erased=each.get("erased", ())), PictureFile(*each["preview"])
    return KeptPhoto(file, page, photo, preview, each["removed"], each.get("original", ""))


def _deck(place: Path, saved: Saved, copies: set[Path]) -> Json:
    """A whole copy of the deck that the draft began from, which may be deleted meanwhile."""
    cards, pictures = saved.review.cards, saved.pictures
    learnt = {key: pictures[key] for key in saved.learnt}
    return {
        "folder": str(saved.folder),
        "copies": sorted(map(str, copies)),
        "snapshot": saved.deck.snapshot(),
        "learnt": side_file.contents(saved.review, learnt, from_sheet=saved.from_sheet).decode(),
        "pictures": {c.id: keep_picture(place, pictures[c.key]) for c in cards if c.has_picture},
        "card_keys": {card.id: card.key for card in cards},
        "category_keys": {each.category.label: each.key for each in saved.review.categories},
    }


def _saved_from(place: Path, deck: Json) -> Saved:
    return saved_as(
        Path(deck["folder"]),
        Deck.from_snapshot(deck["snapshot"]),
        side_file.parsed(deck["learnt"]),
        {card: _picture(place, name) for card, name in deck["pictures"].items()},
        deck["card_keys"],
        deck["category_keys"],
    )


def _reading(view: CardView) -> Json:
    return {
        "measures": [view.width, view.height, view.slant, view.sharpness],
        "lines": list(map(vars, view.lines)),
        "again": [[box, way, vars(text)] for box, way, text in view.read_again],
    }


def _readings_in(
    place: Path, read_from: str
) -> tuple[Mapping[str, CardView], dict[CardView, str], ReadCards | None]:
    """The views by their pictures' names, the samples and the cards. None, if any is of no use."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        if (readings := json.loads((place / READINGS).read_bytes()))["reader"] == READER:
            views = {n: _view(_picture(place, n), r) for n, r in readings["pictures"].items()}
            samples = {replace(views[name]): key for key, name in readings["samples"].items()}
            is_current = readings["read"] and readings["read_from"] == read_from
            read = read_cards_file.from_json(readings["read"]) if is_current else None
            return views, samples, read
    return {}, {}, None


def _view(jpeg: bytes, reading: Json) -> CardView:
    width, height, slant, sharpness = reading["measures"]
    lines = [replace(TextLine(**with_tuples(e)), box=Rect(*e["box"])) for e in reading["lines"]]
    again = [(Rect(*box), way, OcrText(**with_tuples(t))) for box, way, t in reading["again"]]
    return CardView(jpeg, width, height, slant, lines, sharpness, read_again=again)
