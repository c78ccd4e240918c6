"""companion games: listing, discarding and restoring them."""

import json
import sys
from argparse import Namespace
from functools import partial

from companion.base.messages import Words, listed, msg, plural, sentences
from companion.cli.hosting import open_journal
from companion.games.catalogue import spec_named
from companion.host.host import repairing
from companion.storage.archive import Archive, Summary


def list_games(args: Namespace) -> None:
    with open_journal(args.terminal) as journal:
        read = partial(Archive(journal.path).summaries, sys.maxsize, discarded=args.discarded)
        games = repairing(journal, read)
    for game in reversed(games):
        setup = game.setup
        fields = {"game": setup.game, "deck": game.deck_title, "players": setup.players}
        entry = {"id": game.id, **fields, "started": game.started, "winners": game.winners}
        print(json.dumps(entry) if args.json else f"{game.id:4}  {args.word(_described(game))}")
    if not games and not args.json:
        args.terminal.show(
            msg("No game is discarded.") if args.discarded else msg("No game has been played yet.")
        )


def discard(args: Namespace) -> None:
    with open_journal(args.terminal) as journal:
        game = repairing(journal, partial(Archive(journal.path).summary, args.number))
        question = sentences(_described(game), msg("Discard it?"), between="\n")
        if args.terminal.confirms(question, already=args.yes):
            repairing(journal, partial(journal.discard, game.id))
            args.terminal.show(
                msg("Discarded. To bring it back: companion games restore {number}", number=game.id)
            )


def restore(args: Namespace) -> None:
    with open_journal(args.terminal) as journal:
        game = repairing(journal, partial(Archive(journal.path).summary, args.number))
        repairing(journal, partial(journal.discard, game.id, discarded=False))
    args.terminal.show(msg("It is among your games: {game}", game=_described(game)))


def _described(game: Summary) -> Words:
    title, sides = spec_named(game.setup.game).title, listed(game.setup.teams or game.setup.players)
    played = msg(
        "{game} with {deck}, for {players}.", game=title, deck=game.deck_title, players=sides
    )
    return sentences(played, _outcome(game))


def _outcome(game: Summary) -> Words:
    if not (winners := game.winners):
        return msg("Not finished.") if winners is None else msg("Nobody won.")
    if game.result and len(winners) == len(game.result["scores"]):  # nobody was beaten
        return msg("A tie.") if len(winners) > 1 else msg("Finished.")
    return plural("{winners} won.", "{winners} won.", len(winners), winners=listed(winners))
