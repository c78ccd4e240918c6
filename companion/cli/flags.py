"""The deck and set-up that the flags of `companion play` describe."""

import secrets
from argparse import Namespace

from companion.base.errors import BadInput
from companion.decks.library import find_deck
from companion.decks.model import Deck
from companion.decks.unlisted import SNAKE_PACK, unlisted_deck
from companion.games.setup import Setup, alternating_teams, check_players, find_player

USUAL_PACK_SIZE = 30


def deck_from(args: Namespace) -> Deck:
    if args.deck.lower() != "none":
        if args.categories or args.cards:
            raise BadInput(
                "--categories and --cards describe a bought pack, so they need --deck none."
            )
        return find_deck(args.deck)
    if not args.categories and args.game != "guess":
        raise BadInput(
            f'With --deck none, give --categories "Speed,Year built:low", or {SNAKE_PACK}.'
        )
    return unlisted_deck(args.categories or [SNAKE_PACK], args.cards or USUAL_PACK_SIZE)


def setup_from(args: Namespace) -> Setup:
    referee_reads = args.reader == "companion"
    if args.seed and not referee_reads:
        raise BadInput("--seed fixes Companion's own shuffle, so it needs --reader companion.")
    if args.game == "guess" and len(args.players) == 1 and not referee_reads:
        raise BadInput("Guess the Snake needs at least two players, or else --reader companion.")
    check_players(args.players, alone_allowed=referee_reads)
    return Setup(
        game=args.game,
        players=args.players,
        dealer=find_player(args.dealer or args.players[-1], args.players, "dealer"),
        seconds=args.seconds,
        turn_seconds=args.turn_seconds,
        open_stage=args.open,
        teams=args.teams or (alternating_teams(args.players) if args.game == "hissteria" else ()),
        honour=args.honour,
        rounds=args.rounds,
        shuffle=(args.seed or 1 + secrets.randbelow(10**9)) if referee_reads else None,
    )
