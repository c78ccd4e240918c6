"""companion deck learn."""

import shlex
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from companion.base.errors import BadInput
from companion.base.messages import Wording, Words, listed, listed_up_to, msg, plural, sentences
from companion.base.pictures import FilePage, pages_of
from companion.base.text import clean
from companion.cli.terminal import Terminal
from companion.decks.committing import holds_a_deck
from companion.decks.folder import load_folder
from companion.decks.library import argument_for, find_folder, is_own
from companion.games.game import card_count
from companion.importing.shelving import check_title_is_free
from companion.learning.draft import MOST_SIGHTS, Draft
from companion.learning.review import Photo, Review
from companion.learning.suiting import misfits_of


def learn(args: Namespace) -> None:
    terminal: Terminal = args.terminal
    pages = _pages(terminal, args.pictures)
    draft, asks = _draft(args.into, args.out), sys.stdin.isatty() and not args.yes
    if args.title:
        if draft.folder or is_own(args.out):
            check_title_is_free(args.title, but_for=draft.folder)
        draft.set_title(args.title)
    if not (pages or args.camera or (draft.folder and (asks or args.title))):
        raise BadInput(
            msg(
                "Give photos of the cards, or --camera auto. To correct a deck, give --into DECK "
                "in a terminal, without --yes."
            )
        )
    photos = _read(terminal, draft, pages) if pages else []
    for photo in photos:
        for advice in photo.advice:
            terminal.show(advice.text, lead=f"{clean(terminal.word(photo.name))}: ", indent=2)
    if args.camera:
        from companion.cli.showing import learn_from_camera

        photos += learn_from_camera(terminal, draft, args.camera)
    review = draft.review()
    for line in _report(review, photos, terminal.word):
        terminal.show(line, indent=4)
    if asks and len(review.cards) + len(review.set_aside) > 1 and not _approved(terminal, draft):
        terminal.show(msg("Nothing was saved."))
        return
    if photos and (folder := draft.folder) and not any(c.sights for c in draft.review().cards):
        raise BadInput(
            msg("No card in the pictures belongs to {folder}, which is left alone.", folder=folder)
        )
    draft.save(args.out)
    for each in () if asks else misfits_of(draft.review()):  # the review has said so already
        terminal.show(each.text, indent=2)
    deck = shlex.quote(argument_for(draft.folder or args.out))
    later = msg("To correct it later: companion deck learn --into {deck}", deck=deck)
    terminal.show(sentences(msg("Saved in {folder}.", folder=draft.folder), later))
    terminal.show(msg("Next: companion play --deck {deck}", deck=deck))


def _approved(terminal: Terminal, draft: Draft) -> bool:
    """Whether to save it. Breaking off keeps the photos' work, and the answers so far."""
    from companion.cli.reviewing import Reviewer

    try:
        return Reviewer(terminal, draft).review()
    except (KeyboardInterrupt, BadInput):  # the latter, once nobody answers
        print()
        return True


def _pages(terminal: Terminal, given: Sequence[Path]) -> list[FilePage]:
    """The pages to read. What is left out, or a slip in a name, is told before the long wait."""
    pages: list[FilePage] = []
    left_out: list[Words] = []
    for file in dict.fromkeys(file for path in given for file in _files(path, given, left_out)):
        try:
            pages += pages_of(file)
        except BadInput as error:
            left_out.append(error.words)
        if len(pages) > MOST_SIGHTS:
            raise BadInput(
                msg(
                    "That is over {most} pictures and pages. Learn some of them, and then "
                    "add the rest with --into.",
                    most=MOST_SIGHTS,
                )
            )
    if given and not pages:
        raise BadInput(sentences(*left_out, between="\n"))
    for reason in left_out:
        terminal.tell(msg("Left out: {reason}", reason=reason))
    return pages


def _files(path: Path, given: Sequence[Path], left_out: list[Words]) -> Iterator[Path]:
    """The file, or those in the folder. A folder inside it may well hold another pack."""
    try:
        if not path.exists():
            raise BadInput(msg("There is no picture {path}. Check the path.", path=path))
        if not path.is_dir():
            yield path
            return
        if not (found := sorted(path.iterdir())):
            left_out.append(msg("The folder {path} is empty.", path=path))
    except OSError as error:
        raise BadInput(
            msg("Cannot read {path}: {cause}. Check the path.", path=path, cause=error.strerror)
        ) from error
    for each in found:
        if each in given:
            continue
        if each.name.startswith("."):  # as a phone marks a deleted photo
            left_out.append(msg("{path} is hidden. To read it, give its name too.", path=each))
        elif each.is_file():
            yield each
        elif each.is_dir():
            left_out.append(msg("{path} is a folder. To read it, give its name too.", path=each))
        else:
            left_out.append(msg("{path} is not a file.", path=each))


def _draft(into: str | None, out: Path | None) -> Draft:
    if into:
        return Draft(find_folder(into))
    if not out:
        raise BadInput(msg("Say where to save the pack, with --out FOLDER, or give --into DECK."))
    if out.exists() and not out.is_dir():
        raise BadInput(msg("{path} is a file. Give --out a folder.", path=out))
    if not (holds_a_deck(out) or (out / "cards.csv").exists()):
        return Draft()
    if not load_folder(out).by_picture:
        raise BadInput(
            msg(
                "{path} already holds a deck. To attach the photos to it, give --into {path}. "
                "Otherwise choose another --out.",
                path=out,
            )
        )
    return Draft(out)


def _read(terminal: Terminal, draft: Draft, pages: Sequence[FilePage]) -> list[Photo]:
    """Reads the pages. One that cannot be opened is left out, unless none can be."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    photos, failures = [], []
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=1.3 * len(pages))
        for number, page in enumerate(pages):

            def moved(done: int, cards: int, number: int = number) -> None:
                bar.update(task, completed=number + (done + 1) / (cards + 1))

            reading = msg("Reading {number} of {count}", number=number + 1, count=len(pages))
            bar.update(task, description=terminal.word(reading))
            try:
                photos.append(draft.add(page, progress=moved))
            except BadInput as error:
                failures.append(error.words)
        if not photos:
            raise BadInput(sentences(*failures, between="\n"))
        bar.update(task, description=terminal.word(msg("Checking the figures")))
        draft.review()
    for reason in failures:
        terminal.tell(msg("Left out: {reason}", reason=reason))
    return photos


def _report(review: Review, photos: Sequence[Photo], word: Wording) -> Iterator[Words]:
    """What has been learnt, a line at a time."""
    count, names = len(review.cards), listed_up_to(3, [card.name for card in review.cards])
    found = plural("{count} card: {names}.", "{count} cards: {names}.", count, names=names)
    yield found if count else msg("0 cards.")
    labels = {each.key: each.category.label for each in review.categories}
    for each in review.categories:
        name = each.category.label_with_unit
        why = msg("{category}: highest wins, because {reason}.", category=name, reason=each.why)
        if each.category.wins == "low":
            why = msg("{category}: lowest wins, because {reason}.", category=name, reason=each.why)
        yield sentences(" ", why, msg("Its label could not be read.") if each.doubtful else "")
    if clues := [clue for clue in review.clues if clue not in labels.values()]:
        yield msg("Clues: {clues}.", clues=listed(clues))
    if review.sets:
        yield msg("Sets: {sets}.", sets=listed(each.name for each in review.sets))
        if loose := [card.name for card in review.cards if not card.set]:
            yield msg("In no set: {cards}.", cards=listed_up_to(8, loose))
    sources = {key: clean(word(photo.name)) for photo in photos for key in photo.keys}
    if twice := [c.name for c in review.cards if len(sources.keys() & c.sights) > 1]:
        yield msg("Seen more than once, and counted once: {cards}.", cards=listed_up_to(8, twice))
    asides = Counter((a.name, sources.get(a.key), a.reason) for a in review.set_aside)
    for (title, photo, reason), count in asides.items():
        cards = title or (msg("a card") if count == 1 else card_count(count))
        yield (
            msg("Set aside {cards} in {photo}: {reason}.", cards=cards, photo=photo, reason=reason)
            if photo
            else msg("Set aside {cards}: {reason}.", cards=cards, reason=reason)
        )
    if doubtful := [card.name for card in review.cards if card.name_state == "doubtful"]:
        yield msg("Check these names: {names}.", names=listed(doubtful))
    if review.unread:
        yield plural(
            "{count} figure left unread, to be asked for when first played:",
            "{count} figures left unread, to be asked for when first played:",
            review.unread,
        )
    for card in review.cards:
        if unread := [labels[key] for key, f in card.figures.items() if f.state == "doubtful"]:
            yield sentences(f"  {card.name}:", listed(unread))
    yield from (each.text for each in review.disagreements)
    yield from review.notes
