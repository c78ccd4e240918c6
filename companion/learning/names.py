"""Each card's name: its title, read closely, with the chance that it is exactly right."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from string import capwords
from weakref import WeakKeyDictionary

import cv2
from rapidfuzz.distance import Levenshtein

from companion.learning.labels import squeezed
from companion.learning.layout import Layout
from companion.learning.lettering import in_two_tones, straightened, strip_of
from companion.learning.ocr import Image, Ocr
from companion.learning.respelling import Context, Look, Rivals, folded, tidied
from companion.learning.text import Rect, TextLine, around, as_written, letters, run_on, typical
from companion.learning.titles import Title
from companion.learning.views import CardView
from companion.learning.vocabulary import printed_words
from companion.learning.weighing import chance, surprise

SURE = 0.9
_ENOUGH = 0.98  # no further look is taken at a line whose letters are so likely
_WAYS = {"straight": 1, "plain": 1.35, "two tones": 1.2}  # and how far each is stretched
# A pack is read afresh after each photo.
_looks: WeakKeyDictionary[CardView, dict[tuple[Rect, int, str], Look]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Name:
    text: str
    box: Rect
    lines: tuple[TextLine, ...]
    evidence: Mapping[str, float]

    @property
    def chance(self) -> float:
        return chance("name", self.evidence)


def candidates(
    layout: Layout, titles: Mapping[CardView, Title], contexts: Mapping[CardView, Context], ocr: Ocr
) -> dict[CardView, list[Name]]:
    """Each card's title as a name and, if that may be no title, what is in the usual place."""
    usual = [(view, title) for view, title in titles.items() if title.chance > 0.5]
    names = {}
    for view, context in contexts.items():
        own = [titles[view]] if view in titles else []
        if usual and (missed := 1 - sum(each.chance for each in own)) > 1 - SURE:
            own.append(Title((_in_the_usual_place(layout, view, usual),), missed, 1))
        names[view] = [name for title in own if (name := name_of(view, title, context, ocr))]
    return names


def contexts_of(
    views: Sequence[CardView], titles: Mapping[CardView, Title]
) -> dict[CardView, Context]:
    named = {view: titles[view].lines if view in titles else () for view in views}
    own = {view: printed_words(named[view]) for view in views}
    others = {
        view: [e for e in view.lines if not any(e.box.likeness(t.box) > 0.3 for t in named[view])]
        for view in views
    }
    rest = {view: printed_words(others[view]) for view in views}

    def on_the_others(
        words: Mapping[CardView, dict[str, float]],
    ) -> dict[CardView, dict[str, float]]:
        total: Counter[str] = Counter()
        for each in words.values():
            total.update(each)
        return {
            view: {
                word: min(1, more)
                for word, n in total.items()
                if (more := n - ours.get(word, 0)) > 0
            }
            for view, ours in words.items()
        }

    in_pack, in_titles = on_the_others(rest), on_the_others(own)
    return {
        view: Context(rest[view], in_pack[view], in_titles[view], _in_one_line(others[view]))
        for view in views
    }


def _in_one_line(lines: Sequence[TextLine]) -> str:
    text = folded(" ".join(line.text for line in lines))
    return re.sub(r"(?:'s|tm|[,.:!?\")])*(?: [(\"]?|$)", " ", f" {text}")


def _in_the_usual_place(
    layout: Layout, view: CardView, usual: Sequence[tuple[CardView, Title]]
) -> TextLine:
    """An unread line, for a card on which the detector may have missed a faint title."""
    sideways = 2 * sum(title.lines[0].sideways for _, title in usual) > len(usual)
    boxes = [
        layout.on_typical(title.lines[0].box, each)
        for each, title in usual
        if title.lines[0].sideways == sideways
    ]
    middle, whole = typical(boxes), around(boxes)
    box = (
        middle._replace(top=whole.top, bottom=whole.bottom)
        if sideways
        else middle._replace(left=whole.left, right=whole.right)
    )
    size = box.width if sideways else box.height
    return TextLine("", layout.on_card(box, view), (), (), size, sideways)


def rows_of(view: CardView, title: Title, context: Context, ocr: Ocr) -> list[Rivals]:
    """The rival spellings of each row of the title."""
    first, turn = title.lines[0], 0
    if first.sideways:
        turn = max((1, -1), key=lambda e: _clearness(_look(view, first.box, e, "straight", ocr)))
    rows = (_rivals(view, row, turn, context, ocr) for row in _rows(title.lines, turn))
    return [row for row in rows if row.spellings]


def name_of(view: CardView, title: Title, context: Context, ocr: Ocr) -> Name | None:
    if not (rows := rows_of(view, title, context, ocr)):
        return None
    spelt = [(row, row.best[0]) for row in rows]
    text = run_on(_in_its_case(tidied(row.spellings[n]), row.looks) for row, n in spelt)
    differ = [squeezed(e.text) != squeezed(row.spellings[n]) for row, n in spelt for e in row.looks]
    evidence = {
        "another line": 1 - title.chance,
        "not found": not title.lines[0].text,
        "whole": float(surprise(1 - title.wholeness)),
        "no rival": float(surprise(1 - math.prod(row.best[1] for row in rows))),
        "looks differ": fmean(differ),
        "short": 1 / sum(map(str.isalnum, text)),
        "unknown": any(row.features["unknown"][n] for row, n in spelt),
    }
    box = around(line.box for line in title.lines)
    return Name(as_written(text, names=True), box, title.lines, evidence)


def _rows(lines: Sequence[TextLine], turn: int) -> list[list[TextLine]]:
    """The title's lines as it is read: row by row, and along each."""

    def level(line: TextLine) -> Rect:
        left, top, right, bottom = line.box
        return (line.box, Rect(top, -right, bottom, -left), Rect(-bottom, left, -top, right))[turn]

    rows: list[list[TextLine]] = []
    for line in sorted(lines, key=lambda each: level(each).y):
        last = level(rows[-1][-1]) if rows else None
        if last and last.shared_height(level(line)) > last.shared_width(level(line)):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda each: level(each).x) for row in rows]


def _rivals(
    view: CardView, row: Sequence[TextLine], turn: int, context: Context, ocr: Ocr
) -> Rivals:
    box, first = around(line.box for line in row), " ".join(line.text for line in row)
    looks = []
    for way in _WAYS:
        looks.append(look := _look(view, box, turn, way, ocr))
        if look.fit([folded(first)], letters_only=True)[0] > math.log(_ENOUGH):
            break
    return Rivals(row, looks, context)


def _look(view: CardView, box: Rect, turn: int, way: str, ocr: Ocr) -> Look:
    taken, where = _looks.setdefault(view, {}), (Rect(*map(round, box)), turn, way)
    if where not in taken:
        taken[where] = Look(ocr.read.lattice(_strip(view, *where), _WAYS[way]))
    return taken[where]


def _strip(view: CardView, box: Rect, turn: int, way: str) -> Image:
    if way == "two tones":
        return cv2.cvtColor(in_two_tones(straightened(view, box, turn, 0.6)), cv2.COLOR_GRAY2BGR)
    if way == "plain":
        return strip_of(view, box, turn, (0.2, 0.05))
    return straightened(view, box, turn)


def _clearness(look: Look) -> float:
    return letters(look.text) + float(look.fit([folded(look.text)], letters_only=True)[0])


def _small(text: str) -> str:
    """In lower case, and just as long."""
    return "".join(each.lower()[0] for each in text)


def _in_its_case(spelling: str, looks: Sequence[Look]) -> str:
    """The spelling with the capitals that were seen. Small capitals are read as a mix."""
    texts = (look.text for look in looks)
    seen = min(texts, key=lambda each: Levenshtein.distance(each.lower(), spelling))
    if 3 * sum(map(str.islower, seen)) < letters(seen):
        return spelling.upper()
    cased = list(capwords(spelling))
    edits = Levenshtein.opcodes(capwords(spelling), seen, processor=_small)
    for ours, theirs, length in edits.as_matching_blocks():
        cased[ours : ours + length] = seen[theirs : theirs + length]
    return "".join(cased)
