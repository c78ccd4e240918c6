"""Fits the judges of which lines are a card's title."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz

from companion.learning.labels import squeezed
from companion.learning.titles import Print, judge_of
from companion.learning.weighing import Chances, log_odds, weights
from scripts.fitting.names.choices import Choice, fitted


@dataclass(eq=False)
class Labelled:
    """A pack as it was seen once."""

    design: str
    print: Print
    names: Sequence[str]  # of each card, or nothing where it has no label
    worth: float = 1

    @cached_property
    def titles(self) -> dict[int, list[int]]:
        """For each labelled card, the lines that come nearest to spelling its name."""
        return {
            card: self._title(card, squeezed(name).replace("0", "o"))
            for card, name in enumerate(self.names)
            if name
        }

    def _title(self, card: int, name: str) -> list[int]:
        lines = self.print.lines

        def likeness(numbers: list[int]) -> float:
            text = "".join(squeezed(lines[n].text) for n in numbers)
            return fuzz.ratio(text.replace("0", "o"), name)

        parts = [
            n
            for n in self.print.on_card[card]
            if len(text := squeezed(lines[n].text)) < len(name) + 4
            and len(text) > min(2, len(name) - 1)
            and fuzz.partial_ratio(text.replace("0", "o"), name) > 60
        ]
        # Prose may repeat the name, but smaller.
        title = sorted(parts, key=lambda n: -likeness([n]) * lines[n].size ** 3)[:1]
        for _ in range(3):
            near = [
                other for n in title for other, _ in self.print.touching(n) if other not in title
            ]
            longer = [each for n in near for each in ([n, *title], [*title, n])]
            title = max([title, *longer], key=lambda each: likeness(each) - 4 * len(each))
        return title if likeness(title) > 45 else []

    def choices(self, features: Mapping[str, Chances]) -> list[Choice]:
        return [
            Choice({k: v[own] for k, v in features.items()}, [n in title for n in own], self.worth)
            for card, title in self.titles.items()
            if (own := list(self.print.on_card[card]))
        ]

    @cached_property
    def joins(self) -> list[tuple[str, Choice]]:
        """Each line that touches a title, with the judge of whether it is a part of it."""
        self.print.weigh()
        return [
            (
                judge_of(lie),
                Choice(
                    self.print.evidence_of_joining(number, other, lie), other in title, self.worth
                ),
            )
            for title in self.titles.values()
            for number in title
            for other, lie in self.print.touching(number)
        ]


def fit_titles(packs: Sequence[Labelled]) -> None:
    judges = weights()
    alone = [choice for pack in packs for choice in pack.choices(pack.print.features)]
    judges["line"] = fitted(alone, may_be_none=True, restraint=10)
    backed = [
        choice
        for pack in packs
        for chances in [pack.print.shared_out(log_odds("line", pack.print.features))]
        for choice in pack.choices(pack.print.backing(chances))
    ]
    judges["line in its pack"] = fitted(backed, may_be_none=True, restraint=3)
    joins = [each for pack in packs for each in pack.joins]
    for judge in sorted({judge for judge, _ in joins}):
        judges[judge] = fitted(
            [e for by, e in joins if by == judge], may_be_none=True, restraint=1, odd=0.05
        )
