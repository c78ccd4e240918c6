"""Reads what a browser sends in answer to a button's inputs."""

from typing import Any

from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.decks.figures import is_no_value, read_figure
from companion.games.page import Input
from companion.screen.web import Form


class NoLongerOffered(BadInput):
    """A choice, such as a set, that somebody else has just taken."""


def answer_to(ask: Input, form: Form, cards: frozenset[str]) -> Any:
    """Reads one answer. No error repeats it, since it may be a secret."""
    if ask.kind == "number":
        text = form.need(ask.field, str)
        figure = read_figure(text)
        if figure is None and not (ask.blank_allowed and is_no_value(text)):
            raise BadInput(msg("That is not a number."))
        return figure
    if ask.kind == "cards":
        chosen = tuple(sorted(set(form.several(ask.field, str))))
        if not chosen or not cards.issuperset(chosen):
            raise BadInput(msg("Choose cards from this deck."))
        return chosen
    choice = form.need(ask.field, str)
    if ask.kind == "card":
        if choice not in cards:
            raise BadInput(msg("Choose a card from this deck."))
        return choice
    for option in ask.options:
        if str(option) == choice:
            return option
    raise NoLongerOffered(msg("That is not one of the choices."))
