"""Pairs labels with the values that lie on one side of them."""

from statistics import median

from companion.learning.labels import Label
from companion.learning.layout import LayoutRow, in_place
from companion.learning.text import Rect, TextLine, typical
from companion.learning.views import CardView


def gap_on(side: str, label: Rect, value: Rect) -> float | None:
    """How many lines lie between them, if the value is on that side of the label."""
    size = max(label.height, value.height)
    if side in ("right", "left"):
        gap = value.left - label.right if side == "right" else label.left - value.right
        level = abs(value.y - label.y) / size
        return max(0, gap / size) / 10 + 2 * level if level < 0.7 and gap > -size else None
    gap = value.top - label.bottom if side == "below" else label.top - value.bottom
    if label.shared_width(value) <= 0 or not -0.5 * size < gap < 2 * size:
        return None
    return max(0, gap / size + 0.3)


def beside(
    side: str, label: Label, labels: list[Label], view: CardView, lines: list[TextLine]
) -> tuple[float, TextLine] | None:
    """The nearest line on that side, unless another label comes between."""
    box = label.found[view].box
    near = [(gap, line) for line in lines if (gap := gap_on(side, box, line.box)) is not None]
    if not near:
        return None
    gap, line = min(near, key=lambda pair: pair[0])
    for other in labels:
        if other is not label and view in other.found:
            between = other.found[view].box
            if None not in (gap_on(side, box, between), gap_on(side, between, line.box)):
                return None
    return gap, line


def rows_on(
    side: str,
    spare: list[Label],
    labels: list[Label],
    values: dict[CardView, list[TextLine]],
    fewest: int,
) -> list[tuple[LayoutRow, float]]:
    """Each label that has a value on that side, with its support. The values are used up."""

    def pairs(label: Label) -> dict[CardView, tuple[float, TextLine]]:
        found = {view: beside(side, label, labels, view, values[view]) for view in label.found}
        return {view: pair for view, pair in found.items() if pair}

    def support(found: dict[CardView, tuple[float, TextLine]]) -> float:
        return sum(1 / (1 + 0.15 * gap) for gap, _ in found.values())

    rows = []
    for label in sorted(spare, key=lambda label: -support(pairs(label))):
        found = pairs(label)
        boxes = {
            view: line.box.moved(
                label.home.left - label.found[view].box.left, label.home.y - label.found[view].box.y
            )
            for view, (_, line) in found.items()
        }
        middle = typical(boxes.values()) if boxes else label.home
        steady = {view: box for view, box in boxes.items() if in_place(box, middle)}
        if (
            len(steady) >= fewest
            and 2 * len(steady) > len(boxes)
            and (len(label.found) > len(values) / 2 or len(steady) > 0.6 * len(label.found))
        ):
            rows.append(
                (LayoutRow([label], side, span_of(list(steady.values())), label), support(found))
            )
            for view in steady:
                values[view].remove(found[view][1])
    return rows


def span_of(boxes: list[Rect]) -> Rect:
    """Room for nearly all of them."""
    spare = len(boxes) // 10
    y = median(box.y for box in boxes)
    height = sorted(box.height for box in boxes)[2 * len(boxes) // 3]
    left = sorted(box.left for box in boxes)[spare]
    return Rect(
        left, y - height / 2, sorted(box.right for box in boxes)[-1 - spare], y + height / 2
    )
