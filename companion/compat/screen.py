"""The page's stage, and the inputs of its buttons."""

from typing import Any

from companion.games.page import Input
from companion.referee.table import Table
from companion.screen.inputs import answer_to
from companion.screen.panel import page_of
from companion.screen.web import Form, Json


class Ask(Input):
    def answer(self, form: Form, cards: frozenset[str]) -> Any:
        answer = answer_to(self, form, cards)
        return getattr(answer, "amount", answer)


def stage(table: Table) -> Json:
    return page_of(table).stage()
