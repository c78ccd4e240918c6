"""The deck and set-up that the flags of `companion play` describe."""

from argparse import Namespace

from companion.base.errors import BadInput
from companion.base.messages import listed, msg
from companion.decks.library import deck_folders, find_deck
from companion.decks.model import Deck
from companion.decks.unlisted import SNAKE_PACK, USUAL_PACK_SIZE, unlisted_deck
from companion.decks.updates import NEW, new_pack, with_size
from companion.games.catalogue import every_option, needs_headings
from companion.games.choices import Choices
from companion.games.setup import Setup
from companion.games.spec import Option


def deck_from(args: Namespace) -> Deck:
    if args.deck.lower() != "none":
        return _known_by_sight(args)
    if not (args.categories or args.cards) and (own := deck_folders().get("none")):
        raise BadInput(
            msg(
                "One of your decks is called none. Give --deck {folder} to play it, "
                "or --categories for a bought pack.",
                folder=own,
            )
        )
    if not args.categories and needs_headings(args.game):
        raise BadInput(
            msg(
                'With --deck none, give --categories "Speed,Year built:low", or {snake_pack}.',
                snake_pack=SNAKE_PACK,
            )
        )
    return unlisted_deck(args.categories or [SNAKE_PACK], args.cards or USUAL_PACK_SIZE, args.word)


def _known_by_sight(args: Namespace) -> Deck:
    if args.categories:
        raise BadInput(
            msg("--categories is for a pack that is read aloud, so it needs --deck none.")
        )
    if args.deck.lower() == NEW:
        return new_pack(args.cards, args.word)
    deck = find_deck(args.deck)
    if args.cards and not deck.by_picture:
        raise BadInput(msg("--cards is the size of a bought pack, so it needs --deck new or none."))
    return with_size(deck, args.cards) if args.cards else deck


def setup_from(args: Namespace) -> Setup:
    options = {name: _value(option, args) for name, option in every_option().items()}
    seeded = [each for each in every_option().values() if each.shuffles or each.seeded]
    if args.seed and not any(options[each.name] for each in seeded):
        flags = listed([each.as_typed for each in seeded], "or")
        raise BadInput(
            msg("--seed fixes Companion's own shuffle, so it needs {flags}.", flags=flags)
        )
    return Choices(
        args.game,
        args.players,
        args.dealer,
        args.seconds,
        args.turn_seconds,
        args.teams or (),
        options,
        args.seed,
        tuple(args.computer),
        args.level,
        language=args.language,
    ).setup()


def _value(option: Option, args: Namespace) -> int | None:
    given = getattr(args, option.flag, None)
    return given == option.question.on[0] if option.question and isinstance(given, str) else given
