"""Codes and ids. They are printed on cards, so they outlive every edit of the sheet."""

import hashlib
import itertools
import json
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from rapidfuzz import fuzz, process

from companion.base import paths
from companion.base.errors import BadInput
from companion.base.messages import Words, msg, sentences
from companion.base.text import key
from companion.decks.library import codes_on_the_shelf, whereabouts
from companion.decks.model import CODE_LENGTH, CODE_LETTERS, Card, Deck
from companion.storage.files import whole_file
from companion.storage.locks import Locks


def is_same_deck(deck: Deck, earlier: Deck) -> bool:
    """Whether they share half their names, and half their categories or else their figures."""

    def half_shared(ours: set[Hashable], theirs: set[Hashable]) -> bool:
        return 2 * len(ours & theirs) >= min(len(ours), len(theirs))

    def features(each: Deck) -> list[set[Hashable]]:
        return [
            {key(card.name) for card in each.cards},
            {key(category.label) for category in each.categories},
            {(key(card.name), value) for card in each.cards for value in card.values.values()},
        ]

    names, labels, figures = map(half_shared, features(deck), features(earlier))
    return names and (labels or figures)


def with_ids_of(earlier: Deck | None, deck: Deck) -> Deck:
    """Gives each card the id that it had. No id is ever given to another card."""
    retired = [entry.partition(": ") for entry in earlier.retired] if earlier else []
    old = {card.id: card for card in earlier.cards} if earlier else {}
    old |= {card_id: Card(card_id, name, {}) for card_id, _, name in retired}
    unused = itertools.count(1 + max((int(each) for each in old if each.isdecimal()), default=0))
    ids: dict[str, str] = {}

    def match_by(feature: Callable[[Card], Hashable]) -> None:
        waiting: dict[Hashable, list[str]] = {}
        for card in old.values():
            waiting.setdefault(feature(card), []).append(card.id)
        for card in deck.cards:
            if card.name not in ids and feature(card) and (found := waiting.get(feature(card))):
                ids[card.name] = old.pop(found.pop(0)).id

    def figures(card: Card) -> tuple[float, ...]:
        return tuple(value for value in card.values.values() if value is not None)

    match_by(lambda card: (key(re.sub(r" \(\d+\)$", "", card.name)), figures(card)))
    match_by(lambda card: key(card.name))
    match_by(lambda card: figures(card) if len(figures(card)) > 2 else ())  # only renamed
    for card in (card for card in deck.cards if card.name not in ids):
        names = {card_id: each.name for card_id, each in old.items()}
        for name, _, card_id in process.extract(
            card.name, names, scorer=fuzz.ratio, processor=key, score_cutoff=75
        ):
            # A respelling, on more evidence than the name: Henry VII is very like Henry VIII.
            was = figures(old[card_id])
            alike = 2 * len(set(was) & set(figures(card))) > len(was)
            if alike or (not was and card.id == card_id and name):
                ids[card.name] = old.pop(card_id).id
                break
    cards = tuple(replace(card, id=ids.get(card.name) or str(next(unused))) for card in deck.cards)
    return replace(deck, cards=cards, retired=tuple(f"{c.id}: {c.name}" for c in old.values()))


class Register:
    """Every code given out on this machine, with the sheet and folder of its deck."""

    def __init__(self) -> None:
        self._path = paths.home() / "codes.json"
        self.notes: list[Words] = []
        self._entries: dict[str, dict[str, str]] = {}
        self._damaged = b""
        try:
            data = self._path.read_bytes()
        except FileNotFoundError:
            return
        except OSError as error:
            fault = msg("Cannot read {path}: {cause}.", path=self._path, cause=error.strerror)
            raise BadInput(sentences(fault, msg("Move it aside."))) from error
        found = None
        with suppress(ValueError, RecursionError):
            found = json.loads(data)
        if isinstance(found, dict):
            self._entries = {code: entry for code, entry in found.items() if _is_entry(entry)}
        if self._entries != found:
            self._damaged = data

    @classmethod
    @contextmanager
    def locked(cls) -> Iterator["Register"]:
        """Gives the register as it stands, with other imports kept waiting."""
        with closing(Locks(paths.home() / "codes.lock")) as locks, locks.waited_for(0):
            yield cls()

    def folders_made_from(self, source: Path) -> list[Path]:
        """The folders where those decks are now, latest first."""
        return [
            whereabouts(code, Path(each["folder"]))
            for code, each in reversed(self._entries.items())
            if each["source"] == str(source.resolve())
        ]

    def new_code(self, deck: Deck) -> str:
        """A code made from the content, so that decks from other machines are unlikely to clash."""
        taken = {*self._entries, *codes_on_the_shelf().values()}
        taken.update(re.findall(r"\w+", self._damaged.decode("latin-1")))
        content = repr(
            sorted((card.name, [*map(str, card.values.values())]) for card in deck.cards)
        )
        digests = (hashlib.sha256(f"{n}{content}".encode()).digest() for n in itertools.count())
        codes = ("".join(CODE_LETTERS[b % 32] for b in digest[:CODE_LENGTH]) for digest in digests)
        return next(code for code in codes if code not in taken)

    def record(self, code: str, source: Path, folder: Path) -> None:
        """Enters a deck that is saved already, so a failure is only noted."""
        self._entries.pop(code, None)
        self._entries[code] = {"source": str(source.resolve()), "folder": str(folder.resolve())}
        try:
            self._write()
        except OSError as error:
            note = msg(
                "The deck is saved, but {path} could not be written: {cause}. "
                "To keep its codes, import any later edition into this same folder.",
                path=self._path,
                cause=error.strerror,
            )
            self.notes.append(note)

    def _write(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if self._damaged:
            digest = hashlib.sha256(self._damaged).hexdigest()[:8]
            with whole_file(aside := self._path.with_name(f"codes-damaged-{digest}.json")) as path:
                path.write_bytes(self._damaged)
            note = msg("The list of deck codes was damaged. It is kept as {path}.", path=aside)
            self.notes.append(note)
        with whole_file(self._path) as path:
            path.write_text(json.dumps(self._entries, indent=1), "utf-8")


def _is_entry(entry: object) -> bool:
    return isinstance(entry, dict) and all(
        isinstance(path := entry.get(name), str) and "\0" not in path
        for name in ("source", "folder")
    )
