"""What made-up cards say: labels, figures, names and prose."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from companion.learning.vocabulary import listed
from scripts.fitting.figures.prints import Chance, one_of

_SCORES = """Speed Power Skill Magic Courage Wisdom Strength Size Cunning Luck Agility Fame Stamina
    Attack Defence Charm Humour Loyalty Mischief Rarity Fun Wit Evil Brains Intelligence Bravery
    Leadership Popularity Friendliness Style Talent Grip Firepower Tech Kindness IQ Handling
    Fear_Factor Cool_Rating Dark_Side Fighting_Skills Star_Quality Super_Powers Top_Card_Rating
    Risk_to_Humans Special_Ability Number_of_Titles Wow_Factor Will_to_Win Sense_of_Fun Gadgets
    Stärke Mut Kampfkraft Geschick Erfahrung Führungsstärke Dunkle_Seite"""
# A label, its least and most, its decimals and its unit.
_MEASURES = (
    ("Height", 40, 250, 0, "cm"), ("Height", 0.5, 9, 2, "m"), ("Größe", 0.6, 2.4, 2, "m"),
    ("Weight", 2, 90000, 0, "kg"), ("Length", 1, 80, 1, "m"), ("Top Speed", 60, 400, 0, "mph"),
    ("Engine Size", 600, 8000, 0, "cc"), ("Max Power", 40, 900, 0, "bhp"), ("Age", 5, 900, 0, ""),
    ("0-60", 2.5, 14, 1, "secs"), ("Cost", 9000, 900000, 0, "£"), ("Range", 200, 9000, 0, "km"),
    ("First Appearance", 1930, 2020, 0, ""), ("Year", 1900, 2020, 0, ""), ("Crew", 1, 40, 0, ""),
    ("Lifespan", 2, 120, 0, "years"), ("Wing Span", 6, 70, 1, "m"), ("Accuracy", 10, 99, 0, "%"),
)  # fmt: skip
CASES: tuple[Callable[[str], str], ...] = str.upper, str.upper, str
_SMALL_WORDS = re.split(" ", "the of and a in was it is with his her by from which very most when")


class Category(NamedTuple):
    label: str
    least: float
    most: float
    decimals: int = 0
    unit: str = ""
    figure_form: str = "{}"

    def figure(self, chance: Chance) -> tuple[str, float]:
        is_wide = self.most > 30 * self.least > 30
        value = chance.uniform(self.least, self.most)
        value = self.least * (self.most / self.least) ** chance.random() if is_wide else value
        value = round(value, self.decimals)
        return self.figure_form.format(
            f"{value:{',' * (self.most > 9999)}.{self.decimals}f}"
        ), value


def categories(count: int, chance: Chance) -> list[Category]:
    measures, in_label = one_of((0, 0.2, 0.2, 0.7), chance), chance.random() < 0.5
    space, has_scale = one_of(("", " "), chance), chance.random() < 0.06
    found: dict[str, Category] = {}
    while len(found) < count:
        label = one_of(_SCORES.split(), chance).replace("_", " ")
        each = Category(label, 0.6, one_of((5, 10, 10, 20, 50, 100, 100, 200), chance))
        if chance.random() < measures:
            each = Category(*one_of(_MEASURES, chance))
            form = "£{}" if each.unit == "£" else f"{{}}{space}{each.unit}".strip()
            each = each if in_label else each._replace(unit="", figure_form=form)
        elif has_scale:
            each = each._replace(unit=f"1-{each.most}")
        found[each.label] = each
    return list(found.values())


@cache
def _words() -> list[str]:
    return [word for word in listed() if 2 < len(word) < 11 and word.isalpha()]


def phrase(count: int, chance: Chance) -> str:
    """Listed words, and invented ones that are only a letter or two away."""
    words = []
    for _ in range(count):
        word = list(_words()[int(10 ** chance.uniform(3, 5))])
        for place in chance.integers(len(word), size=one_of((0,) * 7 + (1, 2), chance)):
            word[place] = one_of("aeiou" if word[place] in "aeiou" else "bcdfgklmnprstvz", chance)
        words.append("".join(word).capitalize())
    return " ".join(words)


def prose(name: str, chance: Chance) -> list[str]:
    words = [
        one_of(_SMALL_WORDS if chance.random() < 0.4 else _words()[:1500], chance)
        for _ in range(int(chance.integers(12, 24)))
    ]
    words[int(chance.integers(3, 10))] = one_of(("1984", "12", "300", "and", "of", "a"), chance)
    start = one_of((name, name.split()[0], "This", "The"), chance)
    return [*start.split(), *words[:-1], f"{words[-1]}."]
