"""The face with a large picture, and its code in the corner: in full colour, or with little ink."""

import re
from pathlib import Path

from companion.base.messages import Words
from companion.decks.codes import CORNER_SIDE
from companion.decks.colours import WHITE, Rgb, colour_of, deep, ink_on, mixed, tint
from companion.decks.fronts import Front
from companion.printing.artwork import artwork
from companion.printing.canvas import INK, Area, Canvas
from companion.printing.patterns import draw_pattern
from companion.printing.planning import (
    CODE_TILE,
    FRAME,
    GAP,
    INDEX_WIDTH,
    LEAST_PICTURE,
    PADDING,
    FacePlan,
    Planner,
)
from companion.printing.rows import draw_rows, height_of, in_columns
from companion.printing.typesetting import Run

_RED, _AMBER = Rgb(190, 20, 25), Rgb(255, 205, 40)


class PictureFace:
    def __init__(self, canvas: Canvas, front: Front, folder: Path | None) -> None:
        self._canvas, self._front, self._folder = canvas, front, folder
        self._colour = colour_of(front.deck, front.card.set)
        self._low_ink = front.deck.design.style == "low-ink"

    def draw(self, box: Area, bleed: float = 0.0) -> tuple[Words, ...]:
        """Returns what there was no room for."""
        canvas, plan = self._canvas, Planner(self._canvas, self._front, box).plan()
        heading, body = box.inset(FRAME, FRAME).top(plan.heading_height)
        if self._low_ink:
            canvas.outline(box.inset(FRAME - 0.5, FRAME - 0.5), deep(self._colour), radius=2.5)
        else:
            canvas.fill(box.inset(-bleed, -bleed), self._colour)
            canvas.fill(body, WHITE, radius=2)
        self._heading(plan, heading)
        window, body = body.top(plan.picture_height)
        if plan.picture_height >= LEAST_PICTURE:
            self._picture(window)
        self._warning(window)
        self._words(plan, body)
        return plan.left_off

    def _heading(self, plan: FacePlan, box: Area) -> None:
        canvas, index = self._canvas, self._front.index
        box = Area(box.x + PADDING, box.y - 0.3, box.width - 2 * PADDING, box.height)
        canvas.place(plan.heading, box)
        if index:
            badge = box.left(box.width - INDEX_WIDTH + 1.5)[1].inset(0, (box.height - 7) / 2)
            if self._low_ink:
                canvas.outline(badge, deep(self._colour), radius=2)
            else:
                canvas.fill(badge, WHITE, radius=2)
            canvas.text(index, badge.inset(0.6), 12, deep(self._colour), bold=True)

    def _picture(self, window: Area) -> None:
        canvas, card, design = self._canvas, self._front.card, self._front.deck.design
        if card.picture and self._folder:
            paper = WHITE if self._low_ink else tint(self._colour)
            jpeg = artwork(
                self._folder, card.picture, card.name, window, paper,
                crop=design.crop, low_ink=self._low_ink,
            )  # fmt: skip
            canvas.picture(jpeg, window)
        elif self._low_ink:  # room for a child to draw in
            canvas.outline(window.inset(PADDING, 0.3), mixed(self._colour, WHITE, 0.5), radius=2)
        else:
            self._monogram(window)

    def _monogram(self, window: Area) -> None:
        canvas, colour, name = self._canvas, self._colour, self._front.card.name
        canvas.fill(window, mixed(colour, WHITE, 0.55))
        draw_pattern(canvas, self._front.deck.design.back, window, mixed(colour, WHITE, 0.68))
        side = min(28.0, window.height - 4)
        disc = window.inset((window.width - side) / 2, (window.height - side) / 2)
        for ring, fill in ((disc, WHITE), (disc.inset(1, 1), colour)):
            canvas.pdf.set_fill_color(*fill)
            canvas.pdf.ellipse(ring.x, ring.y, ring.width, ring.height, "F")
        first, *rest = [word[0] for word in re.findall(r"[^\W_]+", name)] or [""]
        initials = first + "".join(filter(str.isupper, rest))[:1]
        canvas.text(initials, disc.inset(side / 6), 1.3 * side, ink_on(colour), bold=True)

    def _warning(self, window: Area) -> None:
        if not self._front.warning:
            return
        canvas, colour = self._canvas, _RED if self._front.is_gravest_warning else _AMBER
        paper, ink = (WHITE, INK) if self._low_ink else (colour, ink_on(colour))
        run = Run(self._front.warning.upper(), 6.5, ink, "B")
        words = canvas.setter.shortened(run, window.width - 12, 3.5)
        width = words.width + 7
        label = Area(
            window.x + window.width - width - 1, window.y + window.height - 5.6, width, 4.6
        )
        canvas.fill(label, paper, radius=1.3)
        canvas.outline(label, deep(colour) if self._low_ink else WHITE, radius=1.3, line=0.3)
        x, y = label.x + 3, label.y + 0.7
        canvas.shape([(x, y), (x + 1.9, y + 3.2), (x - 1.9, y + 3.2)], ink)
        canvas.fill(Area(x - 0.22, y + 0.95, 0.44, 1.2), paper)
        canvas.fill(Area(x - 0.22, y + 2.4, 0.44, 0.44), paper)
        canvas.place(words, label.left(5.7)[1])

    def _words(self, plan: FacePlan, body: Area) -> None:
        canvas, front = self._canvas, self._front
        shade = None if self._low_ink else tint(self._colour)
        foot, body = body.bottom(CODE_TILE)
        for block, spare, paper in ((plan.prose, plan.spare, None), (plan.family, 0, shade)):
            if block.lines:
                strip, body = body.top(block.height + spare + 2 * GAP)
                if paper:
                    canvas.fill(strip.inset(0, GAP / 3), paper)
                canvas.place(block, strip.inset(PADDING))
        if plan.rows_above:
            table = body.top(PADDING)[1].inset(PADDING)
            width = (table.width + GAP) / plan.columns_above
            height = max(table.height - GAP, height_of(plan.rows_above, plan.columns_above) - GAP)
            for number, column in enumerate(in_columns(plan.rows_above, plan.columns_above)):
                place = Area(table.x + number * width, table.y, width - GAP, height)
                draw_rows(canvas, column, place, shade)
        beside, tile = foot.left(foot.width - CODE_TILE)
        canvas.code(front.deck.payload(front.card), tile, CORNER_SIDE, in_corner=True)
        beside = beside.left(PADDING)[1].top(0.5)[1].top(CODE_TILE - 1.4)[0]
        if plan.rows_beside:
            notes, beside = beside.bottom(plan.words_beside.height)
            draw_rows(canvas, plan.rows_beside, beside, shade)
            canvas.place(plan.words_beside, Area(notes.x + 0.8, notes.y + 0.2, 0, notes.height))
        else:
            canvas.place(plan.words_beside, beside)
