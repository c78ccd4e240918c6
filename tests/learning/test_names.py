"""Choosing a card's title, spelling it, and keeping only the prose that was read right."""

from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from companion.learning.ocr import Lattice, Ocr
from companion.learning.pack import read_pack
from companion.learning.prose import sentences
from companion.learning.respelling import Context, Look, Rivals, tidied
from companion.learning.text import Rect, TextLine
from companion.learning.views import view_of
from companion.learning.words import CardText, as_one
from tests.learning.layouts import Sketch

ocr = cache(Ocr)


def read(cards):
    for card in cards:
        for n, label, figure in card.plain():
            card.write(60, 620 + 70 * n, label)
            card.write(560, 620 + 70 * n, figure, 30, "rm")
    views = [view_of(np.array(c.image)[..., ::-1].copy(), ocr(), upright=True) for c in cards]
    return [card.words for card in read_pack(views, ocr()).cards]


@pytest.mark.slow
def test_a_name_is_both_lines_of_the_title_and_nothing_round_it():
    titles = [["Golden", "Eagle"], ["Osprey"], ["Great Horned", "Owl"], ["Merlin"], ["Red Kite"]]
    latin = ["Aquila chrysaetos", "Pandion haliaetus", "Bubo virginianus", "Falco", "Milvus milvus"]
    cards = [Sketch(number) for number in range(len(titles))]
    for n, (card, title) in enumerate(zip(cards, titles, strict=True)):
        card.pen.text(
            (150, 25), ["HUNTERS", "FISHERS"][n % 2], "#b03020", ImageFont.load_default(52)
        )
        card.write(30, 125, f"{'AB'[n % 2]}{n // 2 + 1}", 40)
        for row, text in enumerate(title):
            card.write(150, 125 + 50 * row, text, 44)
        card.write(150, 120 + 50 * len(title), latin[n], 26)
        card.art((40, 270, 580, 560))
    words = read(cards)
    assert [each.name for each in words] == [" ".join(title) for title in titles]
    assert [each.code for each in words] == ["A1", "B1", "A2", "B2", "A3"]


@pytest.mark.slow
def test_a_slanted_title_keeps_its_spaces_and_its_invented_words():
    names = ["Grumble Wurm", "Doctor Frect", "Tiget Lily", "Old Zhorn"]
    cards = [Sketch(number) for number in range(len(names))]
    for card, name in zip(cards, names, strict=True):
        banner = Image.new("RGB", (620, 220), "#402060")
        ImageDraw.Draw(banner).text(
            (310, 110), name.upper(), "white", ImageFont.load_default(54), "mm"
        )
        card.image.paste(banner.rotate(9, Image.Resampling.BICUBIC, fillcolor="#402060"))
        card.art((40, 240, 580, 560))
    words = read(cards)
    assert [each.name for each in words] == names
    assert sum(each.name_is_sure for each in words) >= 3


def line(text, doubts=None, y=0):
    chances = [(doubts or {}).get(n, 0.999) for n in range(len(text))]
    return TextLine(text, Rect(0, y, 500, y + 30), (), tuple(chances), 30)


def spelt(text, rivals=None, prose=""):
    """`rivals` gives a character's place, with another that it may be and the chance of that.

    A bar stands where no character was read.
    """
    rivals = rivals or {}
    alphabet = [
        "",
        *dict.fromkeys([*text.replace("|", ""), *(other for other, _ in rivals.values())]),
    ]
    steps = np.zeros((2 * len(text) + 1, len(alphabet)))
    steps[::2, 0] = 1
    for n, letter in enumerate(text):
        other, chance = rivals.get(n, ("", 0))
        steps[2 * n + 1, [alphabet.index(letter.strip("|")), alphabet.index(other)]] = (
            1 - chance,
            chance,
        )
    first = line(text, {n: 1 - chance for n, (_, chance) in rivals.items()})  # it ignores a bar
    context = Context(dict.fromkeys(prose.split(), 0.99), {}, {}, f" {prose} ")
    found = Rivals([first], [Look(Lattice(steps, alphabet))], context)
    return tidied(found.spellings[found.best[0]])


@pytest.mark.parametrize(
    ("text", "rivals", "prose", "expected"),
    [
        ("Tyrannosayrus Rex", {9: ("u", 0.2)}, "", "tyrannosaurus rex"),
        ("Barosayrus", {6: ("u", 0.1)}, "the barosaurus ate leaves", "barosaurus"),
        ("GIANT|PANDA(CUB)", {5: (" ", 0.05)}, "a panda cub is pink", "giant panda (cub)"),
        ("M00", {1: ("O", 0.3), 2: ("O", 0.3)}, "they all love moo", "moo"),
        ("ElrondTM", {}, "", "elrond"),
        ("Tiget", {}, "", "tiget"),
        ("Maiasaura", {2: ("l", 0.006)}, "the malasaura was a good mother", "maiasaura"),
        ("DOGPOUND", {}, "", "dogpound"),
        ("Porsche 911", {}, "", "porsche 911"),
    ],
)
def test_a_doubtful_spelling_is_mended_and_a_clear_one_is_not(text, rivals, prose, expected):
    assert spelt(text, rivals, prose) == expected


def test_only_whole_sentences_that_were_read_well_are_kept():
    lines = [
        line("and so it hides. Dr. Owl hunts mice at"),
        line("night. It hes a crnel beak. Its young leave", {11: 0.5, 18: 0.4}, 32),
        line("the nest in June! They are fed by the", y=64),
    ]
    said = sentences(lines, Context({}, {}, {}, ""))
    assert [each.text for each in said if each.is_legible] == [
        "Dr. Owl hunts mice at night.",
        "Its young leave the nest in June!",
    ]


def test_the_better_sight_gives_the_name_and_the_fuller_one_the_prose():
    box = Rect(1, 2, 3, 4)
    blurred = CardText("Qwl", 0.4, box, "", {"Description": "It hoots. It hunts.", "Home": ""})
    clear = CardText("Owl", 0.99, None, "A1", {"Description": "It hoots.", "Home": "Barn"})
    assert as_one([blurred, clear]) == CardText(
        "Owl", 0.99, box, "A1", {"Description": "It hoots. It hunts.", "Home": "Barn"}
    )
