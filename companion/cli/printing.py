"""companion deck print"""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.text import counted
from companion.decks.folder import load_folder
from companion.decks.library import find_folder
from companion.decks.model import Deck

_OF_A_FACE = ("style", "size", "bleed")


def check_pdf_name(out: Path) -> None:
    if out.suffix.lower() != ".pdf":
        raise BadInput(f"--out must end in .pdf, so that nothing else is overwritten: {out}")


def print_deck(args: Namespace) -> None:
    given = {name: getattr(args, name, None) for name in (*_OF_A_FACE, "png", "svg")}
    _check_flags({**given, "controls": args.controls, "stickers": args.stickers})
    if args.controls:
        _print_controls(args)
        return
    if args.deck is None or args.out is None:
        raise BadInput("Give a deck and a file, as in: companion deck print snakes --out cards.pdf")
    folder = find_folder(args.deck)
    deck = load_folder(folder)
    style, size = given["style"] or deck.design.style, given["size"] or deck.design.size
    deck = replace(deck, design=replace(deck.design, style=style, size=size))
    notes: list[str] = []
    if given["png"] or given["svg"]:
        made = _write_singles(args, deck, folder, notes)
    else:
        made = _write_pdf(args, deck, folder, given["bleed"] or 0.0, notes)
    print(f"Wrote {args.out}: {made}.", *notes, sep="\n")


def _check_flags(given: dict[str, object]) -> None:
    if given["controls"] and given["stickers"]:
        raise BadInput("The control cards do not come as stickers. Leave out --stickers.")
    kinds = [name for name in ("controls", "stickers", "svg", "png") if given[name]]
    rest = kinds[1:] + [name for name in _OF_A_FACE if given[name] and kinds != ["png"]]
    if kinds and rest:
        raise BadInput(f"--{rest[0]} does not go with --{kinds[0]}. Leave out one of them.")


def _write_pdf(args: Namespace, deck: Deck, folder: Path, bleed: float, notes: list[str]) -> str:
    from companion.printing.cards import print_cards
    from companion.printing.stickers import print_stickers

    check_pdf_name(args.out)
    if args.stickers:
        pages = print_stickers(deck, args.out, args.paper)
    else:
        backs = not args.no_backs
        pages = print_cards(
            deck, args.out, args.paper, backs=backs, folder=folder, bleed=bleed, notes=notes
        )
    made = counted(len(deck.cards), "sticker" if args.stickers else "card")
    return f"{made}, {counted(pages, 'page')}"


def _write_singles(args: Namespace, deck: Deck, folder: Path, notes: list[str]) -> str:
    from companion.printing.singles import DOTS_AN_INCH, write_codes, write_pngs

    if args.out.is_file() or args.out.suffix.lower() in (".pdf", ".png", ".svg"):
        raise BadInput(f"There will be a file for each card, so --out must be a folder: {args.out}")
    if args.svg:
        return counted(write_codes(deck, args.out), "code")
    count = write_pngs(
        deck, args.out, backs=not args.no_backs, folder=folder, bleed=args.bleed or 0.0, notes=notes
    )
    return f"{counted(count, 'picture')} at {DOTS_AN_INCH} dpi"


def _print_controls(args: Namespace) -> None:
    from companion.host.controls import CONTROLS
    from companion.printing.controls import print_controls

    out = args.out or Path("control-cards.pdf")
    check_pdf_name(out)
    pages = print_controls(out, args.paper)
    same = " They are the same for every deck." * bool(args.deck)
    print(f"Wrote {out}: {counted(len(CONTROLS), 'control card')}, {counted(pages, 'page')}.{same}")
