"""The demo's bought pack: made up, and never seen by the referee until it is played."""

from collections.abc import Sequence

from companion.decks.model import Card, Deck
from companion.demo.made_up_packs import MadeUpPack
from companion.demo.performance import Performance
from companion.games.events import ValueDue
from companion.host.host import Host
from companion.referee.announcements import Announcement


def as_printed(pack: MadeUpPack) -> Deck:
    """The pack as its players see it."""
    cards = tuple(Card(str(n), card.name, card.values) for n, card in enumerate(pack.cards))
    return Deck("pack", pack.title, "PACK", pack.categories, cards, by_picture=True)


def read_out_when_asked(host: Host, show: Performance, batch: Sequence[Announcement]) -> None:
    """A recording cannot answer "What is your speed?", so the players type the figure."""
    for due in (each.event for each in batch if isinstance(each.event, ValueDue)):
        if table := host.playing:
            value = show.values[table.game.view().round - 1][due.player]
            host.type_line(f"{due.player}: {value:.12g}")
