"""Made-up packs in every layout, with the text that a careless reader would make of them.

No network runs, so hundreds of packs take a minute.
"""

import re
import string
from dataclasses import dataclass, field, replace
from random import Random

import cv2
import numpy as np

from companion.learning.text import Rect, TextLine, around
from companion.learning.views import CardView
from scripts.fitting.layout.truth import KnownPack, TrueRow

WIDTH, HEIGHT = 600, 960
_WORDS = re.split(
    " ",
    "speed weight height length power range age cunning skill magic courage wisdom strength "
    "size rating factor top killer fear wing span engine year built goals caps crew cost fame "
    "luck intelligence agility capacity output first appearance population area depth danger "
    "stamina attack defence charm humour loyalty mischief rarity value lifespan torque "
    "cylinders",
)
_PROSE = re.split(
    " ",
    "the of and a in was it is with his her by from which very most known lives when",
)
_UNITS = ("km/h", "kg", "m", "cm", "mph", "hp", "cc", "years", "%", "PS", "sec", "tons", "U/min")
_USUAL = 500  # later seeds give the ways that are most easily mistaken for each other
_SHUFFLED = 620  # and from this one, some cards have their rows in another order
_FONT = cv2.FontFace("sans")


@dataclass
class Sheet:
    """One card while it is drawn."""

    chance: Random
    misses: float  # the share of lone digits that the detector misses
    slips: float  # the share of letters that are misread
    paper: int
    picture: np.ndarray = field(init=False)
    lines: list[TextLine] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.picture = np.full((HEIGHT, WIDTH), self.paper, np.uint8)
        self.ink = 20 if self.paper > 128 else 235

    def write(self, text: str, x: float, y: float, size: float, anchor: float = 0) -> Rect:
        """`anchor` is 0 where x is its left, and 1 where it is its right."""
        width = _width(text, size)
        x -= anchor * width
        cv2.putText(
            self.picture,
            text,
            (round(x), round(y + 0.28 * size)),
            (self.ink,),
            _FONT,
            round(0.75 * size),
            600,
        )
        box = Rect(x, y, x + width, y).grown(0.15 * size, size / 2)
        chance, is_short = self.chance, len(text) < 3
        if chance.random() < (self.misses / len(text) ** 2 if is_short else 0.03):
            return box
        read = "".join(
            chance.choice(string.ascii_letters)
            if chance.random() < self.slips * (1 + is_short)
            else each
            for each in text
        )
        seen = box.grown(
            chance.gauss(0, 2), max(-0.2, chance.gauss(0, 0.05 + 0.06 * is_short)) * size
        )
        if len(text) == 1:
            seen = seen.grown(0, -0.22 * size * chance.random())
        seen = seen.moved(chance.gauss(0, 1), chance.gauss(0, 0.04 * size))
        middles = tuple(x + width * (n + 0.5) / len(text) for n in range(len(text)))
        line = TextLine(
            read, seen, middles, (1 - 3 * self.slips * chance.random(),) * len(text), seen.height
        )
        for last in self.lines[-1:]:
            if (
                abs(last.box.y - y) < size / 4
                and -size < seen.left - last.box.right < chance.random() * size / 2
            ):
                self.lines.pop()
                line = TextLine(
                    f"{last.text} {read}", around([last.box, seen]),
                    (*last.middles, seen.left, *middles),
                    (*last.chances, 1, *line.chances), max(last.size, line.size),
                )  # fmt: skip
        self.lines.append(line)
        return box

    def stack(self, boxes: list[Rect]) -> None:
        """Takes a close column of short figures for one line, as the detector does."""
        column = around(boxes)
        inside = [
            line
            for line in self.lines
            if column.shared_width(line.box) > 0 and column.top < line.box.y < column.bottom
        ]
        if (
            len(boxes) > 1
            and all(len(line.text) < 3 for line in inside)
            and column.width < column.height
        ):
            text = "".join(self.chance.choices("0123456789", k=len(boxes) + 1))
            one = TextLine(
                text,
                column,
                (column.x,) * len(text),
                (0.8,) * len(text),
                column.width,
                column.height > 2.2 * column.width,
            )
            self.lines = [*(line for line in self.lines if line not in inside), one]

    def art(self, box: Rect, chance: Random) -> None:
        left, top, right, bottom = (max(0, round(side)) for side in box)
        if (area := self.picture[top:bottom, left:right]).size:
            cells = chance.randint(4, 40)
            spots = np.frombuffer(chance.randbytes(cells**2), np.uint8).reshape(cells, cells)
            area[:] = cv2.resize(spots, area.shape[::-1], interpolation=cv2.INTER_CUBIC)

    def prose(self, box: Rect, size: float) -> None:
        for y in np.arange(
            box.top + size / 2, box.bottom - size * self.chance.random(), 0.95 * size
        ):
            words = self.chance.choices([*_PROSE * 3, *_WORDS, "12", "1980", "3"], k=14)
            while words and _width(" ".join(words), size) > box.width:
                words.pop()
            self.write(" ".join(words) or "a", box.left, float(y), size)

    def marks(self, box: Rect, is_bar: bool) -> None:
        filled = self.chance.randint(1, 5)
        for n in range(5):
            left, right = (round(box.left + box.width * each / 5) for each in (n, n + 1))
            if is_bar:
                shade = self.ink if n < filled else 128
                cv2.rectangle(
                    self.picture, (left, round(box.y - 8)), (right, round(box.y + 8)), (shade,), -1
                )
            elif n < filled or self.paper % 2:
                middle, radius = ((left + right) // 2, round(box.y)), round(0.35 * box.height)
                cv2.circle(self.picture, middle, radius, (self.ink,), -1 if n < filled else 2)

    def seen(self) -> tuple[CardView, tuple[float, float]]:
        """Its view, through an outline that is a little out, and how far that moved it."""
        across, down = self.chance.gauss(0, 5), self.chance.gauss(0, 5)
        bend = np.array(
            [[1, self.chance.gauss(0, 0.002), across], [self.chance.gauss(0, 0.004), 1, down]]
        )
        picture = cv2.warpAffine(
            self.picture, bend, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE
        )
        picture = cv2.GaussianBlur(picture, (0, 0), self.chance.uniform(0.6, 2.2))
        grain = np.random.default_rng(self.chance.getrandbits(32)).integers(
            0, 9, (240, 150), np.uint8
        )
        picture = cv2.add(
            picture // self.chance.choice((1, 2, 3)), cv2.resize(grain, (WIDTH, HEIGHT))
        )
        lines = [
            replace(e, box=e.box.moved(across, down), middles=tuple(x + across for x in e.middles))
            for e in self.lines
        ]
        jpeg = cv2.imencode(".jpg", picture)[1].tobytes()
        return CardView(jpeg, WIDTH, HEIGHT, 0, lines), (across, down)


def _width(text: str, size: float) -> float:
    return float(cv2.getTextSize((0, 0), text, (0, 0), _FONT, round(0.75 * size), 600)[2])


class Design:
    """One pack's look, drawn by lot."""

    def __init__(self, seed: int) -> None:
        self.seed, self.lot = seed, (lot := Random(seed))
        self.way = lot.choices(
            ("right", "column", "run on", "centred", "left", "below", "above", "icons"),
            (4, 2, 2, 1, 1, 4, 2, 2),
        )[0]
        if _USUAL <= seed < _SHUFFLED:
            self.way = ("left", "above", "below")[seed % 7 % 3]
        self.side = self.way if self.way in ("left", "below", "above") else "right"
        is_stacked = self.way in ("below", "above")
        self.columns = lot.choice(
            (1, 1, 2, 2, 3) if is_stacked or self.way == "icons" else (1, 1, 1, 2)
        )
        count = lot.randint(3, 8 if self.columns > 1 or not is_stacked else 6)
        self.width = lot.uniform(480 if self.columns > 1 else 200 if is_stacked else 310, 540)
        self.size = min(lot.uniform(22, 44), self.width / self.columns / (6 if is_stacked else 11))
        self.large = self.size * lot.choice((1, 1, 1.15, 1.3, 1.3 + 0.6 * is_stacked))
        wraps, ratings = lot.choice((0, 0, 0, 0.3, 0.9)), lot.choice((0,) * 8 + (0.3, 1))
        self.step = lot.uniform(0.85, lot.choice((1.3, 1.4 if is_stacked else 2.4))) * (
            self.large + self.size * 0.9 * (is_stacked + bool(wraps))
        )
        count = max(2, min(count, int(620 / self.step) * self.columns))
        self.height = self.step * -(-count // self.columns)
        self.left = lot.choice((25, (WIDTH - self.width) / 2, WIDTH - 25 - self.width))
        self.top = lot.choice(
            (lot.uniform(150, 900 - self.height), lot.uniform(800, 930) - self.height)
        )
        self.anchor, self.lift = lot.choice((0, 0.5, 1)), lot.choice((0, 0, 0, lot.gauss(0, 0.2)))
        case, units = (
            lot.choice((str.upper, str.capitalize, str.title, str.lower)),
            lot.choice((0, 0, 0.3, 0.8)),
        )
        words, colon = lot.sample(_WORDS, 20), lot.choice(("", "", ":"))
        self.rows = []
        for _ in range(count):
            label = [case(words.pop()) for _ in range(1 + (lot.random() < max(wraps, 0.3)))]
            is_wrapped = lot.random() < 2 * wraps
            if not is_wrapped:
                label = [
                    " ".join(label)
                    if _width(" ".join(label), self.size) < 0.6 * self.width / self.columns
                    else label[0]
                ]
            elif lot.random() < 0.2:
                label[1:] = [f"({lot.choice(_UNITS)})"]
            label[-1] += colon
            kind = (
                "words"
                if lot.random() < 0.08 and self.way not in ("icons", "left", "above")
                else "figure"
            )
            if lot.random() < ratings and self.way in ("right", "column", "below"):
                kind = "marks"
            unit = f" {lot.choice(_UNITS)}" * (lot.random() < units)
            self.rows.append((label, kind, lot.choice((5, 9, 10, 30, 100, 100, 250, 3000)), unit))
        self.extras = {
            name for name in ("heading", "footer", "logo", "code", "number", "small print", "set",
                              "rules", "model", "group", "over art", "moves", "colours", "bars")
            if lot.random() < (0.12 if name in ("moves", "set", "over art") else 0.3)
        }  # fmt: skip
        self.misses, self.slips = (
            lot.choice((0.1, 0.3, 0.6, 0.97)),
            lot.choice((0, 0.01, 0.03, 0.08)),
        )
        self.paper = lot.choice((240, 225, 40, 71, 180))

    def sheet(self) -> Sheet:
        paper = self.lot.choice((240, 170, 40)) if "colours" in self.extras else self.paper
        return Sheet(self.lot, self.misses, self.slips, paper)

    def card(self, number: int) -> tuple[CardView, list[Rect]]:
        """With the box of each row's value."""
        sheet, lot = self.sheet(), self.lot
        left, top = self.left, self.top
        if "moves" in self.extras:
            left, top = (
                lot.choice((25, WIDTH - 25 - self.width)),
                lot.choice((top, 170, 900 - self.height)),
            )
        panel = Rect(left, top, left + self.width, top + self.height)
        self._surroundings(sheet, panel, number)
        boxes, width = [], self.width / self.columns
        order = list(range(len(self.rows)))
        if self.seed >= _SHUFFLED and lot.random() < 0.3:
            lot.shuffle(order)
        for n, cell in enumerate(order):
            x, y = left + cell % self.columns * width, top + cell // self.columns * self.step
            boxes.append(self._row(sheet, n, Rect(x + 8, y, x + width - 12, y + self.step)))
        if self.columns == 1 and self.step < 1.4 * self.large and lot.random() < self.misses:
            sheet.stack(boxes[lot.randrange(2) : lot.randint(3, 8)])
        for _ in range(lot.randint(0, 3)):  # shapes in the picture read as characters
            size, x, y = lot.uniform(20, 80), lot.uniform(30, 570), lot.uniform(100, 900)
            box = Rect(x, y, x, y).grown(size / 3, size / 2)
            if not box.likeness(panel) or lot.random() < 0.2:
                sheet.lines.append(
                    TextLine(lot.choice("1708ASCe"), box, (x,), (lot.random(),), size)
                )
        view, shift = sheet.seen()
        return view, [box.moved(*shift) for box in boxes]

    def _row(self, sheet: Sheet, number: int, cell: Rect) -> Rect:
        (label, kind, most, unit), size, large, way = (
            self.rows[number],
            self.size,
            self.large,
            self.way,
        )
        text = f"{self.lot.randint(1, most)}{unit}"
        if kind == "words":
            text = " ".join(self.lot.sample(_WORDS[:9], self.lot.randint(1, 2))).capitalize()
        if "rules" in self.extras:
            frame = cell.grown(
                6,
                -0.4 * max(0, cell.height - 1.2 * large) * (self.seed % 2) * (self.side == "right"),
            )
            corners = np.reshape(frame, (2, 2)).round().astype(int).tolist()
            cv2.rectangle(sheet.picture, corners[0], corners[1], (128,), 2)
        tall, wide = 0.9 * size * len(label), max(_width(line, size) for line in label)
        x, y, anchor = cell.left, cell.y, 0.0
        at = cell.right, y + self.lift * size, 1.0
        if way in ("below", "above"):
            x, anchor, sign = (
                cell.left + self.anchor * cell.width,
                self.anchor,
                1 if way == "below" else -1,
            )
            y, at = (
                y - sign * large / 2,
                (x, y + sign * tall / 2, 1 if self.seed % 7 == 0 else anchor),
            )
            at = (cell.right, *at[1:]) if self.seed % 7 == 0 else at
        elif way == "left":
            x = cell.left + 0.35 * cell.width
            at = x - (0.3, 0.5, 1.2)[self.seed % 3] * size, y, 1
        elif way == "icons":
            sheet.art(Rect(x, y - large / 2, x + large, y + large / 2), Random(number))
            label, at = [], (x + 1.5 * large, y, 0)
        elif way == "column":
            x, anchor = (x + 0.62 * cell.width, 1) if self.anchor == 1 else (x, 0)
            at = cell.left + 0.68 * cell.width, at[1], 0
        elif way != "right":
            x = cell.x - (wide + _width(text, large)) / 2 if way == "centred" else x
            at = x + wide + 0.35 * size, y + tall / 2 - 0.45 * size, 0
        if way in ("right", "column") and self.seed % 3 == 0:  # level with the label's last line
            at = at[0], at[1] + tall / 2 - 0.45 * size, at[2]
        # Lines run together only if they are written from left to right.
        first = sheet.write(text, at[0], at[1], large, at[2]) if way == "left" else None
        for n, line in enumerate(label):
            sheet.write(line, x, y - tall / 2 + 0.9 * size * (n + 0.5), size, anchor)
        if kind != "marks":
            return first or sheet.write(
                text, at[0], at[1], size if kind == "words" else large, at[2]
            )
        left = at[0] - at[2] * 4 * size
        sheet.marks(
            box := Rect(left, at[1], left + 4 * size, at[1]).grown(0, size / 2),
            "bars" in self.extras,
        )
        return box

    def _surroundings(self, sheet: Sheet, panel: Rect, number: int) -> None:
        lot, fixed, extras, size = self.lot, Random(self.seed + 1), self.extras, self.size
        above, below = (
            Rect(30, 110, 570, panel.top - 1.3 * size),
            Rect(30, panel.bottom + 1.3 * size, 570, 925),
        )
        beside = Rect(25, panel.top, panel.left - 15, panel.bottom)
        beside = max(
            beside, Rect(panel.right + 15, panel.top, 575, panel.bottom), key=lambda box: box.width
        )
        sheet.art(
            Rect(0, 0, WIDTH, HEIGHT)
            if "over art" in extras
            else max(above, below, key=lambda b: b.height),
            lot,
        )
        if "over art" in extras:
            sheet.picture[:] = sheet.picture // 3 + 2 * (sheet.paper // 3)
        name = " ".join(lot.sample(_WORDS, 2)).title()
        if "model" in extras:
            name = f"{lot.choice(('Dornier', 'Audi', 'Audi'))} {lot.randint(2, 400)}"
        sheet.write(name, 110, 50, fixed.uniform(36, 64))
        if "group" in extras:
            sheet.write(lot.choice(("Germany", "Germany", "Italy")), 110, 96, 30)
        if "code" in extras:
            sheet.write(
                f"{'ABCD'[number % 4]}{number // 4 + 1}"[:: fixed.choice((1, -1))], 25, 50, 50
            )
        if "number" in extras:
            text = fixed.choice(("{}", "{}", "{}/30", "No. {}", "#{}")).format(lot.randint(1, 30))
            sheet.write(text, 575, fixed.choice((40, 935)), fixed.uniform(20, 44), 1)
        if "small print" in extras:
            sheet.write(fixed.choice(("© 2009 Made Up Ltd", "2004 Studios")), 40, 942, 18)
        if "heading" in extras:
            x, anchor = fixed.choice(((panel.left + 8, 0), (panel.x, 0.5)))
            sheet.write(
                fixed.choice(("SKILLS", "Vital statistics")),
                x,
                panel.top - 0.6 * size,
                size * fixed.uniform(0.7, 1.3),
                anchor,
            )
        if "footer" in extras:
            sheet.write(
                fixed.choice(("Fact File", "DID YOU KNOW?")),
                panel.left + 8,
                panel.bottom + 0.6 * size,
                size * fixed.uniform(0.7, 1.1),
            )
        if "set" in extras:
            for n in range(min(3, int(below.height / 26))):
                sheet.write(
                    f"{'ABC'[number % 3]}{n + 1} {lot.choice(_WORDS).title()}",
                    40,
                    below.top + 26 * n + 13,
                    25,
                )
        elif below.height < above.height:
            sheet.prose(
                below._replace(bottom=min(below.bottom, below.top + 130)), fixed.uniform(20, 30)
            )
        if beside.width > 130:
            if "logo" in extras:
                sheet.write(
                    "ICE TOP",
                    beside.left,
                    beside.top + fixed.random() * beside.height,
                    fixed.uniform(25, 45),
                )
            else:
                sheet.write("Trump file", beside.left, beside.top + 14, fixed.uniform(22, 30))
                sheet.prose(beside._replace(top=beside.top + 30), 24)

    def other(self) -> CardView:
        """A title card, a card of rules that names the categories, or a card of another pack."""
        sheet, kind = self.sheet(), self.lot.randrange(4)
        if kind == 0:
            return Design(self.seed + 10**6).card(0)[0]
        if kind == 1:
            sheet.art(Rect(0, 200, WIDTH, 800), self.lot)
            sheet.write("30 Great Cards", 300, 110, 70, 0.5)
        else:
            top = self.lot.uniform(60, 200)
            for n, (label, *_) in enumerate(self.rows):
                sheet.write(" ".join(label) if kind == 2 else f"{n + 1}.", 40, top + 95 * n, 28)
                sheet.prose(Rect(40, top + 95 * n + 16, 560, top + 95 * n + 80), 24)
        return sheet.seen()[0]


def made_up(seed: int) -> KnownPack:
    design = Design(seed)
    cards = dict(
        map(design.card, range(design.lot.choice((1, 2, 3, 4, 4, 5, 6, 6, 6, 6, 8, 10, 14))))
    )
    rows = [
        TrueRow(
            " ".join(label) * (design.way != "icons"),
            design.side,
            {v: boxes[n] for v, boxes in cards.items()},
            kind,
        )
        for n, (label, kind, _, _) in enumerate(design.rows)
    ]
    others = [design.other() for _ in range(design.lot.randint(0, min(2, len(cards) // 3)))]
    return KnownPack(
        f"made-up {seed}",
        [*cards, *others],
        rows,
        dict.fromkeys(cards, True) | dict.fromkeys(others, False),
    )
