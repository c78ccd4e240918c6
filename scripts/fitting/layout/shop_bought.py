"""Shop-bought packs, read from scans and simulated photos, with their layouts.

The labelled figures of a dozen cards show where each row is.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from companion.learning.labelled_places import SIDES, gap_on, span_of
from companion.learning.labels import recurring, without
from companion.learning.layout import Layout, LayoutRow
from companion.learning.text import Rect
from companion.learning.views import CardView
from scripts.fitting.layout.truth import KnownPack, TrueRow

Printed = Mapping[CardView, Mapping[str, str]]  # each view's figures by label, if it is labelled


def known(name: str, printed: Printed) -> KnownPack:
    views = list(printed)
    layout = Layout(*recurring(views))
    headings = [
        TrueRow(label, "", {})
        for label in dict.fromkeys(k for each in printed.values() for k in each)
    ]

    def found_on(side: str, heading: TrueRow) -> tuple[list[Rect], LayoutRow | None]:
        options: list[tuple[list[Rect], LayoutRow | None]] = [([], None)]
        for label in filter(heading.is_called, layout.labels):
            boxes = [
                layout.overlay.on_typical(line.box, view).moved(
                    *(-by for by in layout.offset(label, view))
                )
                for view, match in label.found.items()
                for line in without(layout.labels, view)
                if _digits(line.text) == (_digits(printed[view].get(heading.label, "")) or None)
                and gap_on(side, match.box, line.box) is not None
            ]
            options += [(boxes, LayoutRow([label], side, span_of(boxes)))] if boxes else []
        return max(options, key=lambda option: len(option[0]))

    side = max(SIDES, key=lambda side: sum(len(found_on(side, each)[0]) for each in headings))
    found = {each: row for each in headings if (row := found_on(side, each)[1])}
    cards = [
        view
        for view in views
        if 2 * sum(view in row.parts[0].found for row in found.values()) > len(found)
    ]
    rows = [
        TrueRow(
            each.label,
            side,
            {view: layout.place(found[each], view) for view in cards if each in found},
        )
        for each in headings
    ]
    return KnownPack(
        name, views, rows, {v: bool(printed[v]) for v in views if printed[v] or v not in cards}
    )


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


def handful(pack: KnownPack, count: int, chance: Random, *, is_harder: bool = False) -> KnownPack:
    """So many of its cards. To make it harder, some rows' short figures go unseen."""
    views = chance.sample(pack.views, min(count, len(pack.views)))
    if not is_harder:
        return replace(pack, views=views)
    unseen = chance.sample(pack.rows, chance.randint(1, len(pack.rows) // 2))
    copies = {view: _blind(view, unseen) for view in views}
    rows = [
        replace(row, boxes={copies[v]: row.boxes[v] for v in views if v in row.boxes})
        for row in pack.rows
    ]
    return KnownPack(
        pack.name,
        list(copies.values()),
        rows,
        {copies[v]: pack.is_a_card[v] for v in views if v in pack.is_a_card},
    )


def _blind(view: CardView, rows: Sequence[TrueRow]) -> CardView:
    boxes = [row.boxes[view] for row in rows if view in row.boxes]
    return replace(
        view,
        lines=[
            e for e in view.lines if len(e.text) > 3 or all(e.box.likeness(b) < 0.2 for b in boxes)
        ],
    )
