"""What the table has to be told when play in Hissteria is taken back."""

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.games import events as ev
from companion.games.events import Event
from companion.games.hissteria.events import CardsReassigned, CardsRestored, FoulWithdrawn

_RULINGS = (ev.Foul, ev.SetDropped, ev.SetsAwarded, ev.GameOver)


def undoing(
    undone: Sequence[Event], sets_left: Sequence[str], overruled: Sequence[Event]
) -> list[Event]:
    """The events of an undo. If it takes in a correction, what that `overruled` stands again."""
    dropped = dict.fromkeys(event.set for event in undone if isinstance(event, ev.SetDropped))
    return [
        ev.Undone(_returned(undone), sets=tuple(name for name in dropped if name in sets_left)),
        *_showings_undone(undone),
        *fouls_withdrawn(undone, overruled),
        *(event for event in overruled if isinstance(event, _RULINGS)),
    ]


def _returned(undone: Sequence[Event]) -> tuple[ev.Returned, ...]:
    given = [event for event in undone if isinstance(event, ev.Asked) and event.given]
    first_owners = {event.card: event.target for event in reversed(given)}
    return tuple(ev.Returned(player, card) for card, player in first_owners.items())


def _showings_undone(undone: Sequence[Event]) -> Iterator[Event]:
    shown: Counter[str] = Counter()
    for event in undone:
        match event:
            case ev.CardsShown():
                shown[event.player] += event.count
            case ev.CardsWithdrawn():
                shown[event.player] -= event.count
            case CardsReassigned():
                shown[event.was] -= event.count
    for player, count in shown.items():
        if count:
            yield ev.CardsWithdrawn(player, count) if count > 0 else CardsRestored(player, -count)


def fouls_withdrawn(old: Sequence[Event], new: Sequence[Event]) -> list[Event]:
    fouls = dict.fromkeys(each for each in old if isinstance(each, ev.Foul) and each not in new)
    return [FoulWithdrawn(foul.player, foul.about) for foul in fouls]
