"""The size of each row's place, and the figures that were seen near it."""

from collections.abc import Mapping
from statistics import median

from companion.learning.labelled_places import gap_on, span_of
from companion.learning.layout import Layout, LayoutRow
from companion.learning.pairings import unstacked
from companion.learning.text import Rect, TextLine, around, in_place, is_figure, is_prose, typical
from companion.learning.views import CardView


def figures_by_row(layout: Layout, view: CardView) -> dict[LayoutRow, list[Rect]]:
    """Those in each row's place, or level with it on its side of the label."""
    places = {row: layout.place(row, view) for row in layout.rows}
    parts = (e for line in layout.unlabelled(view) for e in unstacked(line, [*places.values()]))
    figures, found = [each.box for each in parts if is_figure(each)], {}
    for row, place in places.items():
        label, room = layout.label_box(row, view), layout.room(row, view)
        found[row] = [
            box
            for box in figures
            if in_place(box, place)
            or (label and in_place(box, room) and gap_on(row.side, label, box) is not None)
        ]
    return found


def fit_places(layout: Layout) -> None:
    """Widens each place to take in units, and follows figures that are set further along."""
    lines = {view: [e for e in layout.unlabelled(view) if not e.sideways] for view in layout.cards}
    _level_with_the_rest(layout, lines)
    seldom_seen = []
    for row in layout.rows:
        spans = [span for view in lines if (span := _filled(layout, row, view, lines[view]))]
        widest = around([row.home, span_of(spans)]) if spans else row.home
        row.home = row.home._replace(left=widest.left, right=widest.right)
        if len(spans) < 0.8 * len(lines):
            seldom_seen.append(row)
    homes = [row.home for row in layout.rows]
    for row in layout.rows:
        # The detector draws a lone digit's box too small, and may have missed the longer figures.
        home = row.home
        column = typical(e for e in homes if e.shared_width(home) > 0 or e is home)
        label = row.parts[0].home if row.parts else home
        height = max(
            home.height, column.height, 0.9 * label.height * (home.width < 1.5 * home.height)
        )
        steps = (abs(e.y - home.y) for e in homes if e.shared_width(home) > 0)
        height = min(height, 1.2 * min((e for e in steps if e > height / 3), default=height))
        if row in seldom_seen and column.left > label.right:
            home = home._replace(
                left=min(home.left, column.left), right=max(home.right, column.right)
            )
        row.home = home.grown(0, (height - home.height) / 2)
    for view in layout.cards:
        follow_strays(layout, view)


def _level_with_the_rest(layout: Layout, lines: Mapping[CardView, list[TextLine]]) -> None:
    """Figures may sit higher than their labels. Those that were seldom seen do as the rest do."""
    rows = [row for row in layout.rows if row.parts and row.side in ("left", "right")]
    labels = {row: around(part.home for part in row.parts) for row in rows}

    def is_firm(row: LayoutRow) -> bool:
        spans = (_filled(layout, row, view, lines[view]) for view in lines)
        seen = [each for each in spans if each and each.height < 1.5 * row.home.height]
        return 2 * sum(abs(e.y - row.home.y) < e.height / 4 for e in seen) > len(lines)

    firm = list(filter(is_firm, rows))
    for row in (each for each in rows if each not in firm and not each.is_spotted):
        alike = (e for e in firm if len(e.parts) == len(row.parts))
        if slips := [e.home.y - labels[e].y for e in alike if e.home.shared_width(row.home) > 0]:
            row.home = row.home.moved(0, labels[row].y + median(slips) - row.home.y)


def _filled(layout: Layout, row: LayoutRow, view: CardView, lines: list[TextLine]) -> Rect | None:
    """The figure with whatever runs on from it, as a box of the typical card."""
    place, room = layout.place(row, view), layout.room(row, view)
    figures = (e.box for e in lines if is_figure(e) and in_place(e.box, place))
    if not (figure := max(figures, key=place.likeness, default=None)):
        return None
    units = [
        e.box
        for e in lines
        if in_place(e.box, figure.moved(figure.height / 3, 0)) and e.box.x > figure.x
        if e.box.x < room.right and not is_prose(e, lines)
    ]
    box = around([figure, *units])
    box = box._replace(left=max(box.left, room.left), right=min(box.right, room.right))
    return box.moved(row.home.x - place.x, row.home.y - place.y)


def follow_strays(layout: Layout, view: CardView) -> None:
    # A card's figures may all be set further along. A few strays are more often marks.
    found = figures_by_row(layout, view)
    places = {row: layout.place(row, view) for row in layout.rows if row.side in ("left", "right")}
    empty = [
        row for row in places if all(e.shared_width(places[row]) < e.width / 2 for e in found[row])
    ]
    moves = {
        row: min((e.x - places[row].x for e in found[row]), key=abs) for row in empty if found[row]
    }
    if len(moves) > max(1, len(places) - len(empty)):
        layout.strayed |= {(row, view): moves.get(row, median(moves.values())) for row in empty}
