"""The moves that still stand, found from the end of a game without replaying any."""

from collections.abc import Iterator

from companion.games.moves import is_step
from companion.storage.journal import Journal
from companion.storage.rows import BadRow
from companion.storage.schema import Record

_READ_AT_ONCE = 250


def standing_moves(journal: Journal, game_id: int, length: int) -> Iterator[tuple[int, Record]]:
    """Newest first, with their numbers.

    An undo says how many entries it goes back `to`. One from format 1 gives only its steps.
    """
    number = first = length
    actions: list[Record] = []
    steps_undone = 0
    while (number := number - 1) >= 0:
        if number < first:
            first = max(0, number + 1 - _READ_AT_ONCE)
            actions = journal.actions(game_id, first, number + 1)
        action = actions[number - first]
        if action["kind"] == "undo" and "to" in action:
            number = min(number, action["to"])
        elif action["kind"] == "undo":
            steps_undone += action["steps"]
        elif steps_undone:
            steps_undone -= is_step(action["kind"])
        else:
            yield number, action
    if steps_undone:
        raise BadRow("an undo reaches back beyond the deal")
