"""Asks for the name of a pack that a game has just learnt."""

import shlex
import signal
from functools import partial

from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.cli.terminal import Terminal
from companion.decks.library import argument_for, folder_of
from companion.host.pack_in_play import KeptPack
from companion.importing.shelving import rename


def name_the_pack(kept: KeptPack, terminal: Terminal, *, asking: bool) -> None:
    if not (kept.is_unnamed and (folder := folder_of(kept.deck))):
        return
    if asking:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            folder = terminal.ask(
                msg("What is the pack called?"), kept.deck.title, partial(rename, folder)
            )
        except (KeyboardInterrupt, BadInput):  # it is saved already
            terminal.tell("")
    name = shlex.quote(argument_for(folder))
    terminal.tell(msg("To play with it: companion play --deck {name}", name=name))
    terminal.tell(msg("To look it over: companion deck learn --into {name}", name=name))
