"""The set-up that the flags of `companion play` describe."""

import secrets
from argparse import Namespace

from companion.errors import BadInput
from companion.games.setup import Setup, alternating_teams, check_players, find_player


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
