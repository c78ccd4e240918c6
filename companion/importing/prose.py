"""Tells running text, such as a letter, from a table. Its commas and spaces look like columns."""

import re

from companion.base.errors import BadInput
from companion.base.messages import Words, msg, sentences
from companion.base.text import key
from companion.decks import headings
from companion.decks.model import Deck
from companion.importing.grid import Grid, figure_in, filled

_LINKING_WORDS = frozenset(
    ("i", "you", "we", "your", "our", "my", "is", "are", "was", "have", "will", "to", "and", "that")
)


def refuse_prose(grid: Grid) -> None:
    """Refuses ragged sentences under no headings. A table has names and figures."""
    if grid.separator not in (",", ";", " "):
        return
    lines = [[cell.text for cell in filled(line)] for line in grid.lines]
    widest = max(map(len, lines), default=0)
    if widest < 2 or any(len(each) == widest and _are_headings(each) for each in lines[:10]):
        return
    wordy = sum(_is_a_sentence(" ".join(line)) for line in lines)
    with_figures = sum(2 * sum(bool(figure_in(t)) for t in e) >= max(2, len(e) - 1) for e in lines)
    if 3 * wordy >= len(lines) > 2 * with_figures and len(set(map(len, lines))) > 1:
        fault = msg(
            "It reads like a letter or an article, not a table. "
            "Give each card a row, under a row of headings."
        )
        raise BadInput(fault)


def doubts_about(deck: Deck) -> list[Words]:
    figures = [value for card in deck.cards for value in card.values.values()]
    if not deck.categories:
        doubt = msg("Warning: It has no column of figures.")
    elif 2 * figures.count(None) > len(figures):
        doubt = msg("Warning: Most of its figures are missing.")
    elif 2 * sum(_is_a_sentence(card.name) for card in deck.cards) > len(deck.cards):
        doubt = msg("Warning: Its names read like sentences.")
    else:
        return []
    return [sentences(doubt, msg("Check that this is a sheet of cards, and the right file."))]


def _are_headings(line: list[str]) -> bool:
    has_names = any(key(each) in headings.NAME | headings.THING for each in line)
    return has_names or not _is_a_sentence(" ".join(line))


def _is_a_sentence(text: str) -> bool:
    words = re.findall(r"\w+", text.lower())
    return len(words) > 4 and not _LINKING_WORDS.isdisjoint(words)
