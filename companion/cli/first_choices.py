"""The first question of bare `companion`: which cards, or which game to carry on."""

from argparse import Namespace
from contextlib import suppress

from companion.base.errors import CompanionError
from companion.base.messages import Words, listed, listed_up_to, msg
from companion.cli.packs import LastGame
from companion.cli.terminal import Terminal
from companion.decks.updates import NEW, new_pack
from companion.games.catalogue import SPECS, games_for
from companion.storage.archive import Archive
from companion.storage.journal import default_path

RESUME = "resume"
_MORE, _MOST = "more", 4
_FIRST = NEW, RESUME, "again", "learnt", "ours", "computer"  # as many of them as there is room for


def ask_which_cards(args: Namespace, learnt: dict[str, str], last: LastGame | None) -> str:
    """The name of one of the offers. Any of them can be typed at once, though few are listed."""
    terminal: Terminal = args.terminal
    offers = _offers(args, learnt, last)
    first = [name for name in _FIRST if name in offers]
    if RESUME in first and "again" in first:
        first.remove("again")
    listing = {name: offers[name] for name in first[: _MOST - 1]}
    listing[_MORE] = msg("other cards, and other ways to play")
    question = msg("Which cards are you playing with?")
    if (chosen := terminal.pick(question, listing, offers)) != _MORE:
        return chosen
    rest = {name: about for name, about in offers.items() if name not in listing}
    return terminal.pick(msg("Which of these?"), rest, offers)


def _offers(args: Namespace, learnt: dict[str, str], last: LastGame | None) -> dict[str, Words]:
    offers: dict[str, Words] = {}
    if not args.game or args.game in (spec.name for spec in games_for(new_pack())):
        offers[NEW] = msg("A pack that I have not seen")
    is_bare = not (args.game or args.players)
    if is_bare and (unfinished := _unfinished()):
        offers[RESUME] = unfinished
    offers["ours"] = msg("Cards printed by Companion, or with its stickers on")
    if learnt:
        titles = listed_up_to(3, learnt.values())
        offers["learnt"] = msg("A pack that I have learnt: {titles}", titles=titles)
    if is_bare:
        offers["computer"] = msg("No cards: play the computer now")
    offers["snakes"] = msg("The published Snakes of India pack; you read out the values")
    offers["other"] = msg("Any other bought pack; you read out the values")
    offers["learn"] = msg("A bought pack, photographed before you play")
    return offers | (last.offers(args) if last else {})


def _unfinished() -> Words:
    with suppress(CompanionError):
        game = Archive(default_path()).last_played(unfinished=True)
        if game and game.setup.game in SPECS:
            title, players = SPECS[game.setup.game].title, listed(game.setup.players)
            return msg("Carry on: {game} for {players}", game=title, players=players)
    return ""
