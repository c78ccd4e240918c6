"""The earlier editions of a deck: how each differs from it, and going back to one."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import Words, listed, listed_up_to, msg, msg_in
from companion.base.text import clean, key
from companion.decks.committing import MANIFEST
from companion.decks.directions import winner
from companion.decks.editing import as_file, manifest_in
from companion.decks.folder import load_folder
from companion.decks.library import playable
from companion.decks.manifest import read_manifest
from companion.decks.model import Deck, written
from companion.decks.unchecked import unchecked_file
from companion.decks.writing import EARLIER, edition_files, write
from companion.importing import corrections
from companion.importing.designing import with_design, with_pictures
from companion.importing.shelving import changing, free_title

_MOST_NAMED = 8


@dataclass(frozen=True)
class Edition:
    number: int
    deck: Deck
    changes: list[Words]  # that going back to it would make


def edition_numbers(folder: Path) -> list[int]:
    """The numbers of a deck's editions, latest first."""
    names = (each.parent.name for each in folder.glob(f"{EARLIER}/*/{MANIFEST}"))
    return sorted((int(name) for name in names if name.isdecimal()), reverse=True)


def editions(folder: Path) -> list[Edition]:
    """A deck's editions that can be played, latest first."""
    now = dict(playable([folder])).get(folder)
    return [
        Edition(int(each.name), deck, list(_changes_back(now, deck)) if now else [])
        for each, deck in playable(folder / EARLIER / str(n) for n in edition_numbers(folder))
    ]


def edition_numbered(folder: Path, number: int) -> Edition:
    if not (found := editions(folder)):
        raise BadInput(msg("The deck {name} has no earlier edition.", name=folder.name))
    if edition := next((each for each in found if each.number == number), None):
        return edition
    fault = msg(
        "The deck {name} has no edition {number}. Choose {numbers}.",
        name=folder.name,
        number=number,
        numbers=listed([str(each.number) for each in reversed(found)], "or"),
    )
    raise BadInput(fault)


def go_back(folder: Path, number: int) -> Deck:
    """Restores an edition. The present deck becomes one, so this can be taken back likewise."""
    with changing(folder):
        was, kept = edition_numbered(folder, number).deck, folder / EARLIER / str(number)
        manifest, name = manifest_in(kept), clean(folder.resolve().name)
        title = free_title(str(manifest.get("title", name)), but_for=folder)
        deck = replace(_with_ids_retired(was, folder), name=name, title=title)
        with suppress(BadInput):  # as much of the present deck as can be read
            now = read_manifest(folder / MANIFEST)
            deck = _with_look_of(now, replace(deck, name=now.name, title=now.title))
            deck = _with_look_of(load_folder(folder), deck)
        manifest.update(name=deck.name, title=deck.title, retired=deck.retired)
        pictured = [card for card, old in zip(deck.cards, was.cards, strict=True) if card != old]
        files = edition_files(kept) | with_pictures(kept, pictured)
        files |= unchecked_file(deck)  # an edition from 0.2.0 has none of its own
        if (folder / corrections.FILE).exists():
            files.setdefault(corrections.FILE, corrections.Kept().as_bytes())
        write(folder, files | as_file(with_design(manifest, deck)), new_edition=True, expected=deck)
    return deck


def _with_look_of(now: Deck, deck: Deck) -> Deck:
    """The edition with today's design and pictures, since designing makes no edition.

    Learning photos does make one.
    """
    colours = {key(each.name): each.colour for each in now.sets}
    sets = tuple(replace(s, colour=colours.get(key(s.name)) or s.colour) for s in deck.sets)
    present = {} if now.by_picture or deck.by_picture else {card.id: card for card in now.cards}
    cards = tuple(
        replace(card, picture=has.picture, picture_credit=has.picture_credit)
        if (has := present.get(card.id)) and card.picture in ("", has.picture)
        else card
        for card in deck.cards
    )
    return replace(deck, design=now.design, sets=sets, cards=cards)


def _with_ids_retired(deck: Deck, folder: Path) -> Deck:
    """Retires the ids of other editions' cards, which may be printed, so none is given again."""
    others = [each.deck for each in reversed(editions(folder))]
    others += dict(playable([folder])).values()
    names: dict[str, str] = {}
    for other in others:
        names |= {i: name for i, _, name in (each.partition(": ") for each in other.retired)}
        names |= {card.id: card.name for card in other.cards}
    in_use = {card.id for card in deck.cards}
    return replace(deck, retired=tuple(f"{i}: {n}" for i, n in names.items() if i not in in_use))


def changes(earlier: Deck, deck: Deck) -> list[Words]:
    """What a person should know when `deck` replaces an earlier edition."""
    if not (found := _lines(_differences(earlier, deck))):
        return [msg("No card, figure or category differs from the earlier edition.")]
    again = msg("Printed cards show the earlier edition, so print again those that differ.")
    return [*found, again]


def _changes_back(now: Deck, deck: Deck) -> Iterator[Words]:
    pictures, cards = {card.id: card.picture for card in now.cards}, _with_look_of(now, deck).cards
    other = [card for card in cards if pictures.get(card.id, card.picture) != card.picture]
    of_pictures = {
        msg("Pictures go back to this edition's"): [card.name for card in other if card.picture],
        msg("Photos taken off"): [card.name for card in other if not card.picture],
    }
    yield from _lines([*_differences(now, deck), *of_pictures.items()])
    if deck.by_picture and not now.by_picture:
        yield msg("The camera will know the cards by their photos.")
    elif now.by_picture and not deck.by_picture:
        yield msg("The camera will not know the cards by their photos.")


def _lines(lists: Iterable[tuple[Words, Sequence[Words]]]) -> list[Words]:
    return [
        msg("{heading}: {items}.", heading=heading, items=listed_up_to(_MOST_NAMED, items))
        for heading, items in lists
        if items
    ]


def _differences(earlier: Deck, deck: Deck) -> Iterator[tuple[Words, Sequence[Words]]]:
    """Each kind of change, with its instances. Cards are told apart by their ids."""
    was, ids = {card.id: card for card in earlier.cards}, {card.id for card in deck.cards}
    cards = [(was[card.id], card) for card in deck.cards if card.id in was]
    before, after = ({key(c.label): c for c in each.categories} for each in (earlier, deck))
    categories = [(before[name], after[name]) for name in after if name in before]
    renamed = [msg("{old} to {new}", old=a.name, new=b.name) for a, b in cards if a.name != b.name]
    turned = [
        msg("{label} ({way})", label=new.label, way=winner(new.wins))
        for old, new in categories
        if old.wins != new.wins
    ]
    units = [
        msg("{label} in {unit}", label=new.label, unit=new.unit or msg_in("unit", "none"))
        for old, new in categories
        if old.unit != new.unit
    ]
    figures = [
        msg(
            "{label} of {card} from {old} to {new}",
            label=new.label,
            card=card.name,
            old=written(old, had),
            new=written(new, has),
        )
        for old_card, card in cards
        for old, new in categories
        if (had := old_card.values[old.label]) != (has := card.values[new.label])
    ]
    points = {each.name: each.points for each in earlier.sets}
    revalued = [
        each.name for each in deck.sets if points.get(each.name, each.points) != each.points
    ]
    retold = [b.name for a, b in cards if (a.facts, a.details) != (b.facts, b.details)]
    yield msg("New cards"), [card.name for card in deck.cards if card.id not in was]
    yield msg("Cards taken out"), [card.name for card in earlier.cards if card.id not in ids]
    yield msg("Renamed"), renamed
    yield msg("New categories"), [after[name].label for name in after if name not in before]
    yield msg("Categories taken out"), [before[name].label for name in before if name not in after]
    yield msg("Now won the other way"), turned
    yield msg("New units"), units
    yield msg("Changed figures"), figures
    yield msg("In another set"), [new.name for old, new in cards if old.set != new.set]
    yield msg("Sets worth other points"), revalued
    yield msg("Changed clues"), [new.name for old, new in cards if old.clues != new.clues]
    yield msg("Changed facts"), retold
