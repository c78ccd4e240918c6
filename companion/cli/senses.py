"""companion scan and companion hear: the senses alone, as live play uses them."""

import json
from argparse import Namespace
from collections.abc import Callable

from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.base.text import clean
from companion.decks.folder import load_folder
from companion.decks.library import find_deck, find_folder, payloads_on_the_shelf

Found = dict[str, list[str]]  # the fields of a file's line
_SCANNED_SIDE = 6000  # pixels: all of a 24-megapixel photo


def scan(args: Namespace) -> int:
    from companion.base.pictures import load_picture, pages_of
    from companion.sight.code_recogniser import CodeRecogniser

    folder = None if args.deck is None else find_folder(args.deck)
    deck, pictures = folder and load_folder(folder), None
    if folder and deck and deck.by_picture:
        from companion.sight.learnt import picture_reader

        pictures = picture_reader(deck, folder)

    expected = [deck.payload(card) for card in deck.cards] if deck else payloads_on_the_shelf()

    def read(path: str) -> Found:
        payloads: list[str] = []
        seen: list[str] = []
        for page in pages_of(path):
            photo = load_picture(page, _SCANNED_SIDE, grey=not pictures)
            codes = CodeRecogniser(expected, at_once=True).look(photo, 0.0)
            payloads += [code.payload for code in codes]
            sightings = codes + (pictures.in_photo(photo) if pictures else [])
            seen += [each.payload for each in sightings]
        found = {"payloads": payloads}
        if deck:
            cards = filter(None, map(deck.card_with_payload, dict.fromkeys(seen)))
            found["cards"] = [card.name for card in cards]
        return found

    return _for_each_file(args, read)


def hear(args: Namespace) -> int:
    from companion.host.trial import HearingTrial

    trial = HearingTrial(
        find_deck(args.deck), args.expect, args.engine, args.vosk_model, language=args.word.language
    )
    args.terminal.tell(msg("Hearing: {explanation}", explanation=trial.explanation), wrap=False)
    return _for_each_file(args, lambda path: {"heard": trial.heard_in_file(path)})


def _for_each_file(args: Namespace, read: Callable[[str], Found]) -> int:
    """Prints a line for each file. A bad one is reported, and does not stop the others."""
    status = 0
    for path in args.files:
        try:
            found = read(path)
        except BadInput as error:
            args.terminal.report(error)
            status = error.exit_status
            continue
        texts = (clean(text) for field in found.values() for text in field)
        as_text = f"{clean(path)}: " + ("; ".join(texts) or args.word(msg("(nothing)")))
        print(json.dumps({"file": path, **found}) if args.json else as_text, flush=True)
    return status
