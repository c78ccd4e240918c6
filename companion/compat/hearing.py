"""Hearing, from when it passed on text alone."""

from companion.hearing.evidence import Weigher
from companion.hearing.openings import after_opening
from companion.language.grammar import Grammar


class Judge(Weigher):
    verdict = Weigher.decide


def without_opening(text: str, grammar: Grammar) -> tuple[str, bool]:
    sentence, hailed = after_opening(text, grammar)
    return sentence.text if sentence else "", hailed
