"""The buttons for the commentary and its volume, and for asking about cards and terms."""

from collections.abc import Iterator
from functools import partial

from companion.base.messages import Words, msg
from companion.games import requests as rq
from companion.games.page import Button, Input, Stake, doing
from companion.referee.table import Table
from companion.screen.past import cards_met  # noqa: F401

_COMMENTARIES: dict[rq.Commentary, Words] = {
    "quiet": msg("Quiet: verdicts only"),
    "lively": msg("Lively: with remarks"),
    "teach": msg("Teach: with facts"),
}


def teaching_buttons(table: Table) -> Iterator[Button]:
    deck, more = table.deck, partial(Button, place="more", stake=Stake.NOTHING)
    for level, label in _COMMENTARIES.items():
        chosen = level == table.commentator.level
        act = doing(rq.ChooseCommentary(level))
        yield more(f"Commentary {level}", label, act, look="yes" if chosen else "plain")
    yield more("Volume Quieter", msg("Quieter"), doing(rq.TurnVolume(False)))
    yield more("Volume Louder", msg("Louder"), doing(rq.TurnVolume(True)))
    if deck.unlisted:
        return
    card = Input("subject", "card", msg("Which card?"))
    yield more(
        "Query about=card", msg("Tell me about a card"), partial(rq.Query, "card"), asks=(card,)
    )
    if names := (*(each.label for each in deck.categories), *(each.name for each in deck.terms)):
        term = Input("subject", "choice", msg("Which one?"), names)
        yield more(
            "Query about=term", msg("What does it mean?"), partial(rq.Query, "term"), asks=(term,)
        )
