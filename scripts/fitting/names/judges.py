"""Fits the judges of names and prose, and checks them on packs that are left out in turn."""

from collections.abc import Iterator, Sequence

import numpy as np

from companion.learning.names import Name, candidates, contexts_of
from companion.learning.ocr import Ocr
from companion.learning.respelling import as_judged
from companion.learning.weighing import chance, weights
from scripts.fitting.judges import report
from scripts.fitting.names.choices import Choice, fitted
from scripts.fitting.names.reading import passages, spellings
from scripts.fitting.names.titles import Labelled, fit_titles

_TURNS = 3
_SPELT = 70  # made-up packs whose titles are read


def fit_names(
    real: Sequence[Labelled], made_up: Sequence[Labelled], ocr: Ocr
) -> dict[tuple[Labelled, int], Name]:
    """Gives each labelled card's name, as the judges read it that had not seen its pack."""
    spelt = {pack: list(spellings(pack, ocr)) for pack in (*real, *made_up[:_SPELT])}

    def teach(left_out: set[str]) -> None:
        fit_titles([pack for pack in (*real, *made_up) if pack.design not in left_out])
        rows = [e for pack, own in spelt.items() if pack.design not in left_out for e in own]
        weights()["spelling"] = fitted(rows, may_be_none=False, restraint=1)

    read: dict[tuple[Labelled, int], list[Name]] = {}
    for left_out in _in_turn(real):
        teach(left_out)
        for pack in (each for each in real if each.design in left_out):
            titles, views = pack.print.titles(), pack.print.views
            found = candidates(pack.print.layout, titles, contexts_of(views, titles), ocr)
            read |= {(pack, card): found[views[card]] for card in pack.titles}
    teach(set())

    def is_right(name: Name, pack: Labelled, card: int) -> bool:
        return as_judged(name.text) == as_judged(pack.names[card])

    names = [
        (at[0].design, Choice(e.evidence, is_right(e, *at)))
        for at, own in read.items()
        for e in own
    ]
    fit_yes_or_no("name", names)
    best = {at: max(own, key=lambda name: name.chance) for at, own in read.items() if own}
    print(
        f"names: {sum(is_right(name, *at) for at, name in best.items())} of {len(read)} are right"
    )
    return best


def fit_prose(photos: Sequence[Labelled], scans: Sequence[Labelled]) -> None:
    pairs = zip(photos, scans, strict=True)
    fit_yes_or_no("prose", [(pair[0].design, e) for pair in pairs for e in passages(*pair)])


def fit_yes_or_no(judge: str, cases: Sequence[tuple[str, Choice]], restraint: float = 2) -> None:
    """Each case is given with its pack."""
    designs, results = sorted({design for design, _ in cases}), []
    for turn in range(_TURNS):
        left_out = designs[turn::_TURNS]
        taught = [case for design, case in cases if design not in left_out]
        weights()[judge] = fitted(taught, may_be_none=True, restraint=restraint)
        results += [
            (chance(judge, e.features), e.right) for design, e in cases if design in left_out
        ]
    weights()[judge] = fitted([case for _, case in cases], may_be_none=True, restraint=restraint)
    report(judge, *np.array(results, float).T)


def _in_turn(packs: Sequence[Labelled]) -> Iterator[set[str]]:
    designs = sorted({pack.design for pack in packs})
    return (set(designs[turn::_TURNS]) for turn in range(_TURNS))
