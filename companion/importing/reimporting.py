"""A sheet imported again. Its cards may be printed, so what was settled before still holds."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import Words, by_place, listed, msg, sentences
from companion.base.text import key
from companion.decks.library import deck_folders, is_own, own_and_removed, playable
from companion.decks.model import Category, Deck
from companion.decks.sheet import read_bytes
from companion.importing import corrections
from companion.importing.columns import Columns
from companion.importing.corrections import Corrections, Kept, KeptFault
from companion.importing.editions import changes
from companion.importing.identity import is_same_deck, with_ids_of
from companion.importing.saving import save
from companion.importing.shelving import free_folder, free_title, name_for
from companion.importing.sources import old_encoding, read_grid
from companion.importing.understanding import Understood, understand

# What browsers and file managers add to the name of a second file.
_A_COPY = re.compile(r"(?i)^copy of |(?: ?\(\d+\)| -? ?copy(?: \d+)?)+$")


@dataclass(frozen=True)
class RivalDeck:
    """A deck that saving a sheet might be meant to replace."""

    folder: Path
    deck: Deck
    is_the_same: bool  # or else it only has the same name

    def changes_for(self, deck: Deck) -> list[Words]:
        return changes(self.deck, with_ids_of(self.deck, deck)) if self.is_the_same else []


def understand_again(path: Path, told: Corrections, folders: Iterable[Path]) -> Understood:
    """Reads a sheet with the corrections of the first of these folders that holds its deck."""
    for folder, earlier in playable(folders):
        try:
            understood = _with_corrections(path, told, Kept.load(folder), earlier)
        except BadInput as error:
            if not is_same_deck(understand(path, told).deck, earlier):
                continue
            terminal = msg(
                "That is with the corrections kept in {folder}; --afresh drops them.", folder=folder
            )
            page = msg(
                "That is with the corrections saved with this deck. Start afresh to drop them."
            )
            cure = by_place(terminal=terminal, page=page)
            raise KeptFault(sentences(error.words, cure)) from error
        if is_same_deck(understood.deck, earlier):
            return understood
    return understand(path, told)


def save_understood(
    understood: Understood, source: Path, folder: Path, notes: list[Words], *, as_new: bool = False
) -> Deck:
    needed = understood.kept.corrections != Corrections() or (folder / corrections.FILE).exists()
    files = {corrections.FILE: understood.kept.as_bytes()} if needed else {}
    deck, pictures, called = understood.deck, understood.pictures, understood.picture_places
    return save(
        deck, source, folder, notes, pictures=pictures, called=called, files=files, as_new=as_new
    )


def _with_corrections(path: Path, told: Corrections, kept: Kept, earlier: Deck) -> Understood:
    before = _still_fitting(path, kept.corrections)
    layout = told.over(before)
    columns = Columns(read_grid(path, layout.sheet, layout.encoding), layout.cards_in, [])
    before.headings = kept.headings_for(columns.sheet_headings)
    columns.rename(told.headings or before.headings)
    spoken_of = [columns.reference(columns.named(each)) for each in told.columns]
    gone = [each for each in before.columns if each not in columns.references]
    before = before.with_columns(lambda each: None if each in (*gone, *spoken_of) else each)
    understood = understand(path, told.over(before))
    notes = list(understood.notes)
    if said := _as_flags(before, told):
        terminal = msg(
            "Kept from the last import: {flags}. To drop that, give --afresh.", flags=said
        )
        page = msg("Your earlier corrections are kept. Change any of them here.")
        notes.append(by_place(terminal=terminal, page=page))
    if gone:
        notes.append(
            msg("The sheet no longer has {columns}, which you had corrected.", columns=listed(gone))
        )
    directed = {*before.lowest, *before.highest}
    return _won_as_before(replace(understood, notes=notes), earlier, directed, spoken_of)


def _still_fitting(path: Path, before: Corrections) -> Corrections:
    """The corrections, without what was said of the file as it was then saved."""
    before = replace(before)
    if before.encoding and not old_encoding(read_bytes(path)):
        before.encoding = None
    if before.details and not before.details.is_file():
        before.details = None
    if sheet := before.sheet:
        before.sheet = None
        with suppress(BadInput):
            before.sheet = sheet if read_grid(path, sheet).sheets else None
    return before


def _as_flags(before: Corrections, told: Corrections) -> str:
    flags = []
    for name, value in vars(before).items():
        if name in corrections.SEVERAL_COLUMNS:
            flags += [f"--{name} {each}" for each in value]
        elif value and not getattr(told, name):
            given = ",".join(value) if name == "headings" else value
            flags.append(f"--{name.replace('_', '-')} {given}")
    return ", ".join(flags)


def _won_as_before(
    understood: Understood, earlier: Deck, directed: set[str], spoken_of: list[str]
) -> Understood:
    """Lets the saved deck outrank a guess. It may have been edited, or predate kept corrections."""
    ways = {key(category.label): category.wins for category in earlier.categories}
    uses, reasons = list(understood.uses), dict(understood.reasons)
    for at, (column, use) in enumerate(zip(understood.columns, understood.uses, strict=True)):
        if not isinstance(use, Category) or column in spoken_of:
            continue
        wins = ways.get(key(use.label), use.wins)
        if column in directed or (wins != use.wins and reasons[use.label] != "sheet"):
            uses[at], reasons[use.label] = replace(use, wins=wins), "earlier"
    categories = tuple(use for use in uses if isinstance(use, Category))
    deck = replace(understood.deck, categories=categories)
    return replace(understood, deck=deck, uses=tuple(uses), reasons=reasons)


def without_copy_mark(name: str) -> str:
    return _A_COPY.sub("", name) or name


def understand_beside(
    path: Path, told: Corrections, *, afresh: bool = False
) -> tuple[Understood, RivalDeck | None]:
    """Reads a sheet with the corrections of its likeliest deck, whatever the file is called now."""
    plain = None
    with suppress(BadInput):  # it may need those corrections
        plain = understand(path, told)
    decks = _likeliest_first(without_copy_mark(path.stem), plain.deck if plain else None)
    if plain and (afresh or not decks):
        understood = plain
    else:
        understood = understand_again(path, told, [] if afresh else decks)
    same = (f for f, deck in decks.items() if is_same_deck(understood.deck, deck))
    return understood, next((RivalDeck(f, decks[f], is_the_same=True) for f in same), None)


def save_beside(understood: Understood, source: Path, notes: list[Words]) -> Deck:
    """Saves a sheet as a new deck, with a name and codes of its own."""
    title = without_copy_mark(understood.deck.title)
    new = replace(understood, deck=replace(understood.deck, title=free_title(title)))
    return save_understood(new, source, free_folder(name_for(title)), notes, as_new=True)


def namesake(title: str) -> RivalDeck | None:
    own = playable(filter(is_own, deck_folders().values()))
    alike = (
        RivalDeck(f, deck, is_the_same=False) for f, deck in own if key(deck.title) == key(title)
    )
    return next(alike, None)


def _likeliest_first(name: str, deck: Deck | None) -> dict[Path, Deck]:
    """The decks that a sheet may be of. If it cannot be read, any may hold what it needs."""

    def figures(each: Deck) -> set[tuple[str, float | None]]:
        return {(card.name, value) for card in each.cards for value in card.values.values()}

    def named_alike(folder: Path) -> bool:
        return key(re.sub(r"-\d+$", "", folder.name)) == key(name) or key(folder.name) == key(name)

    decks, ours = dict(playable(own_and_removed())), figures(deck) if deck else set()
    names = {key(card.name) for card in deck.cards} if deck else set()
    likely = [
        folder
        for folder, other in decks.items()
        if not deck or named_alike(folder) or any(key(c.name) in names for c in other.cards)
    ]
    likely.sort(key=lambda f: (not is_own(f), -len(ours & figures(decks[f])), not named_alike(f)))
    return {folder: decks[folder] for folder in likely}
