"""On the page: asking about cards and terms, the commentary and its volume, and the cards met."""

from collections.abc import Iterator
from functools import partial

from companion.games import requests as rq
from companion.games.catalogue import spec_for
from companion.games.faces import face
from companion.games.page import Button, Input, Stake, doing
from companion.referee.table import Table
from companion.screen.web import Json
from companion.storage.archive import Archive

_COMMENTARIES: dict[rq.Commentary, str] = {
    "quiet": "Quiet: verdicts only",
    "lively": "Lively: with remarks",
    "teach": "Teach: with facts",
}


def teaching_buttons(table: Table) -> Iterator[Button]:
    deck, more = table.deck, partial(Button, place="more", stake=Stake.NOTHING)
    for level, label in _COMMENTARIES.items():
        chosen = level == table.commentator.level
        act = doing(rq.ChooseCommentary(level))
        yield more(f"Commentary {level}", label, act, look="yes" if chosen else "plain")
    for label in ("Quieter", "Louder"):
        yield more(f"Volume {label}", label, doing(rq.TurnVolume(label == "Louder")))
    if deck.unlisted:
        return
    card = Input("subject", "card", "Which card?")
    yield more("Query about=card", "Tell me about a card", partial(rq.Query, "card"), asks=(card,))
    if names := (*(each.label for each in deck.categories), *(each.name for each in deck.terms)):
        term = Input("subject", "choice", "Which one?", names)
        yield more(
            "Query about=term", "What does it mean?", partial(rq.Query, "term"), asks=(term,)
        )


def cards_met(archive: Archive, game_id: int) -> Json:
    """In the order met. They come from the verdicts that stand, which everyone heard."""
    saved = archive.saved(game_id)
    deck, story = saved.deck, spec_for(saved.setup.game, saved.deck).story
    verdicts = [] if deck.unlisted else archive.verdicts(game_id)
    names = dict.fromkeys(name for each in verdicts for name in story.cards_met(deck, each))
    return {
        "sets": [each.name for each in deck.sets],
        "cards": [
            {**face(deck, card.name), "details": list(card.details.items()), "facts": card.facts}
            for card in map(deck.card, filter(None, names))
        ],
    }
