"""A made-up card's name, with the print beside it that may pass for a part of it."""

from dataclasses import replace

from companion.learning.ocr import Image
from companion.learning.text import Rect
from scripts.fitting.figures.designs import any_colour
from scripts.fitting.figures.prints import Chance, one_of
from scripts.fitting.figures.typefaces import Typefaces
from scripts.fitting.painted.canvas import Canvas, Type
from scripts.fitting.painted.styles import any_face, any_type, on
from scripts.fitting.painted.wording import CASES, phrase

_TAILS = "II", "X", "GT", "4", "911", "2000", "A-10", "V8", "300 SL", "Jr."
_HEADS = "The", "Dr.", "Captain", "Mr.", "King", "The"


class Heading:
    def __init__(self, faces: Typefaces, chance: Chance) -> None:
        def sometimes(share: float) -> bool:
            return bool(chance.random() < share)

        def beside(share: float, largest: float) -> Type | None:
            size = max(13, self._title.size * chance.uniform(0.4, largest))
            own = any_type(any_face(faces, chance), size, chance, 0.3)
            return (
                one_of((own, replace(self._title, size=size)), chance) if sometimes(share) else None
            )

        self._title = any_type(any_face(faces, chance), chance.uniform(22, 48), chance, 0.45)
        self._others = beside(0.2, 0.8), beside(0.25, 0.7), beside(0.3, 1), beside(0.15, 1.1)
        self._case = one_of(CASES[1:], chance)
        self._anchor = one_of((0, 0.5, 0.5, 1), chance)
        self._has_banner, self._wraps = sometimes(0.5), sometimes(0.45)
        self._tilt = chance.uniform(-8, 8) * sometimes(0.15)
        self._arch = chance.uniform(8, 22) * sometimes(0.08)
        self._marked = one_of((0, 0, 0, 0, 0.3, 1), chance)
        self._groups = [
            phrase(one_of((1, 1, 2), chance), chance) for _ in range(one_of((1, 3, 5), chance))
        ]
        self._logo = [phrase(1, chance).upper()[:6] for _ in range(one_of((1, 2), chance))]
        self._kin, self._has_kin = phrase(1, chance), one_of((0, 0, 0, 0.3, 0.7), chance)
        self._code = one_of(("{0}{1}", "{1}{0}", "{2}", "#{2}"), chance)
        self._subtitle = one_of(("{}", "{}", "({})", "The {}"), chance)
        over, under, *_ = self._others
        self.height = 1.3 * self._title.size * (1 + self._wraps) + 14
        self.height += sum(1.5 * each.size for each in (over, under) if each)

    def name(self, chance: Chance) -> str:
        words = [phrase(one_of((1, 1, 2, 2, 2, 3), chance), chance)]
        if chance.random() < self._has_kin:
            words = [phrase(1, chance), self._kin][:: 1 if len(self._kin) % 2 else -1]
        words += [one_of(_TAILS, chance)] * (chance.random() < 0.08)
        return " ".join([one_of(_HEADS, chance)] * (chance.random() < 0.08) + words)

    def colours(self, ground: Image, chance: Chance) -> tuple[Image, list[Type | None]]:
        banner = any_colour(chance) if self._has_banner else ground
        title = on(self._title, banner, chance)

        def coloured(kind: Type) -> Type:
            is_alike = kind.font == title.font and chance.random() < 0.5
            return replace(title, size=kind.size) if is_alike else on(kind, banner, chance)

        return banner, [title, *(each and coloured(each) for each in self._others)]

    def paint(
        self, canvas: Canvas, box: Rect, colours: tuple[Image, list[Type | None]], name: str,
        chance: Chance,
    ) -> None:  # fmt: skip
        """A box that is taller than wide is read upwards."""
        banner, (title, over, under, logo, code) = colours
        assert title
        turn = self._tilt, box.x, box.y
        if box.height > box.width:
            turn = 90, box.x, box.y
            box = Rect(box.x, box.y, box.x, box.y).grown(box.height / 2, box.width / 2)
        if self._has_banner:
            canvas.fill(box.grown(8, 0), banner, 0.3, turn=turn)
        if logo:
            logo = logo.within(self._logo, 130)
            for n, word in enumerate(self._logo):
                y = box.y + 1.15 * logo.size * (n + 0.5 - len(self._logo) / 2)
                canvas.write(word, logo, box.right, y, 1, turn)
            box = box._replace(right=box.right - max(map(logo.width, self._logo)) - 16)
        if code:
            text = self._code.format(one_of("ABCDEFGH", chance), *chance.integers(1, (5, 31)))
            canvas.write(text, code, box.left, box.y, 0, turn)
            box = box._replace(left=box.left + code.width("#88") + 10)
        rows, words = [self._case(name)], self._case(name).split()
        if self._wraps and len(words) > 1 and title.width(rows[0]) > 0.75 * box.width:
            rows = [" ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])]
        title = title.within(rows, box.width - 25)
        lines = [(row, title) for row in rows]
        if over:
            lines.insert(0, (text := one_of(self._groups, chance), over.within([text], box.width)))
        if under:
            text = self._subtitle.format(phrase(2, chance))
            lines.append((text, under.within([text], box.width)))
        x = box.left + self._anchor * (box.width - 25)
        y = box.y - sum(1.35 * kind.size for _, kind in lines) / 2
        for text, kind in lines:
            y += 1.35 * kind.size
            canvas.write(text, kind, x, y - 0.7 * kind.size, self._anchor, turn, self._arch)
            if text == rows[-1] and chance.random() < self._marked:
                end = x + (1 - self._anchor) * kind.width(text) + 2
                canvas.write("TM", replace(kind, size=kind.size / 3), end, y - kind.size, 0, turn)
