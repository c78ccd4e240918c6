"""companion deck print"""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.base.errors import BadInput
from companion.base.messages import Words, msg, plural, sentences
from companion.decks.folder import load_folder
from companion.decks.library import find_folder
from companion.decks.model import Deck
from companion.games.game import card_count

_OF_A_FACE = ("style", "size", "bleed")


def check_pdf_name(out: Path) -> None:
    if out.suffix.lower() != ".pdf":
        fault = msg("--out must end in .pdf, so that nothing else is overwritten: {path}", path=out)
        raise BadInput(fault)


def print_deck(args: Namespace) -> None:
    _check_flags(args)
    if args.controls:
        _print_controls(args)
        return
    if args.deck is None or args.out is None:
        fault = msg("Give a deck and a file, as in: companion deck print snakes --out cards.pdf")
        raise BadInput(fault)
    folder = find_folder(args.deck)
    deck = load_folder(folder)
    style, size = args.style or deck.design.style, args.size or deck.design.size
    deck = replace(deck, design=replace(deck.design, style=style, size=size))
    notes: list[Words] = []
    how = {"backs": not args.no_backs, "folder": folder, "bleed": args.bleed or 0.0, "notes": notes}
    made = (_write_singles if args.png or args.svg else _write_pdf)(args, deck, how)
    args.terminal.show(sentences(_wrote(args.out, made), *notes, between="\n"))


def _wrote(out: Path, made: Words) -> Words:
    return msg("Wrote {path}: {things}.", path=out, things=made)


def _on_pages(things: Words, pages: int) -> Words:
    return plural("{things}, {count} page", "{things}, {count} pages", pages, things=things)


def _check_flags(args: Namespace) -> None:
    if args.controls and args.stickers:
        raise BadInput(msg("The control cards do not come as stickers. Leave out --stickers."))
    kinds = [name for name in ("controls", "stickers", "svg", "png") if getattr(args, name)]
    rest = kinds[1:] + [name for name in _OF_A_FACE if getattr(args, name) and kinds != ["png"]]
    if kinds and rest:
        fault = msg("--{a} does not go with --{b}. Leave out one of them.", a=rest[0], b=kinds[0])
        raise BadInput(fault)


def _write_pdf(args: Namespace, deck: Deck, how: dict[str, Any]) -> Words:
    from companion.printing.cards import print_cards
    from companion.printing.stickers import print_stickers

    check_pdf_name(args.out)
    if args.stickers:
        pages = print_stickers(deck, args.out, args.paper, args.word)
        return _on_pages(plural("{count} sticker", "{count} stickers", len(deck.cards)), pages)
    pages = print_cards(deck, args.out, args.paper, word=args.word, **how)
    return _on_pages(card_count(len(deck.cards)), pages)


def _write_singles(args: Namespace, deck: Deck, how: dict[str, Any]) -> Words:
    from companion.printing.singles import DOTS_AN_INCH, write_codes, write_pngs

    if args.out.is_file() or args.out.suffix.lower() in (".pdf", ".png", ".svg"):
        fault = msg(
            "There will be a file for each card, so --out must be a folder: {path}", path=args.out
        )
        raise BadInput(fault)
    if args.svg:
        return plural("{count} code", "{count} codes", write_codes(deck, args.out))
    count = write_pngs(deck, args.out, word=args.word, **how)
    return plural(
        "{count} picture at {dots} dpi", "{count} pictures at {dots} dpi", count, dots=DOTS_AN_INCH
    )


def _print_controls(args: Namespace) -> None:
    from companion.host.controls import CONTROLS
    from companion.printing.controls import print_controls

    check_pdf_name(out := args.out or Path("control-cards.pdf"))
    cards = plural("{count} control card", "{count} control cards", len(CONTROLS))
    made = _on_pages(cards, print_controls(out, args.paper, args.word))
    same = msg("They are the same for every deck.") if args.deck else None
    args.terminal.show(sentences(_wrote(out, made), same))
