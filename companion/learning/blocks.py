"""Lines of text that belong together."""

from dataclasses import dataclass
from statistics import fmean

from companion.learning.labels import squeezed
from companion.learning.text import Rect, TextLine, around, letters, run_on


@dataclass(frozen=True)
class TextBlock:
    """Lines of one size, one under another."""

    lines: tuple[TextLine, ...]

    @property
    def text(self) -> str:
        return run_on(line.text for line in self.lines)

    @property
    def box(self) -> Rect:
        return around(line.box for line in self.lines)

    @property
    def size(self) -> float:
        return fmean(line.size for line in self.lines)

    @property
    def confidence(self) -> float:
        return fmean(chance for line in self.lines for chance in line.chances)

    @property
    def is_prose(self) -> bool:
        return len(self.text.split()) > 7 or (len(self.lines) > 2 and len(self.text) > 30)


def follows(above: TextLine, line: TextLine, likeness: float) -> bool:
    small, large = sorted((above.size, line.size))
    if above.sideways or line.sideways or small < likeness * large:
        return False
    return (
        above.box.shared_width(line.box) > 0
        and 0.4 * small < line.box.y - above.box.y < 1.15 * large
    )


def rejoined(lines: list[TextLine]) -> list[TextLine]:
    """The lines, with the words of a large name joined, which the detector may find apart."""
    joined: list[TextLine] = []
    for line in sorted(lines, key=lambda each: each.box.left):
        for index, last in enumerate(joined):
            small, large = sorted((last.size, line.size))
            level = abs(last.box.y - line.box.y) < 0.35 * large and small > 0.7 * large
            near = -0.6 * large < line.box.left - last.box.right < 0.5 * large
            if level and near and not (last.sideways or line.sideways):
                joined[index] = TextLine(
                    f"{last.text} {line.text}",
                    around([last.box, line.box]),
                    (*last.middles, line.box.left, *line.middles),
                    (*last.chances, 1, *line.chances),
                    (small + large) / 2,
                )
                break
        else:
            joined.append(line)
    return sorted(joined, key=lambda each: each.box.y)


def blocks_of(lines: list[TextLine], repeated: set[str], kinds: set[str]) -> list[TextBlock]:
    """Groups lines. `repeated` ones are on several cards, and `kinds` where many have one word."""
    blocks: list[list[TextLine]] = []
    for line in lines:
        for block in blocks:
            if _continues(block, line, repeated, kinds):
                block.append(line)
                break
        else:
            blocks.append([line])
    return [TextBlock(tuple(block)) for block in blocks]


def _continues(block: list[TextLine], line: TextLine, repeated: set[str], kinds: set[str]) -> bool:
    # A name may take two lines, but the team or family beside it is in another size or case.
    last = block[-1]
    if line.confidence < 0.6:
        return False
    if len(last.text.split()) > 3 and (len(block) > 1 or len(line.text.split()) > 3):
        return follows(last, line, 0.65)
    if (
        line.text.isupper() != last.text.isupper()
        and min(letters(line.text), letters(last.text)) > 3
    ):
        return False
    above = squeezed(last.text)
    return follows(last, line, 0.95 if above in kinds else 0.86 if above in repeated else 0.8)
