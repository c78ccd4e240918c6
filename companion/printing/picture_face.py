"""The face with a large picture, and its code in the corner: in full colour, or with little ink."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from companion.base.messages import Words, msg, sentences
from companion.decks.codes import CORNER_SIDE
from companion.decks.colours import WHITE, Rgb, colour_of, deep, ink_on, mixed, tint
from companion.decks.fronts import Front
from companion.games.game import card_count, point_count
from companion.printing.artwork import artwork
from companion.printing.canvas import GREY, INK, Area, Canvas
from companion.printing.rows import (
    SIZES,
    DoesNotFit,
    FigureRow,
    draw_rows,
    height_of,
    in_columns,
    rows_of,
)
from companion.printing.typesetting import SMALLEST, Paragraph, Run

_RED, _AMBER = Rgb(190, 20, 25), Rgb(255, 205, 40)
FRAME, PADDING, GAP = 2.0, 1.1, 0.6
CODE_TILE = CORNER_SIDE + 2 * 3.2  # with its margin of white
INDEX_WIDTH = 9.5
_HEADING, _WARNING = 11.0, 6.6
LEAST_PICTURE = 14.0
_GOOD_PICTURE, _USUAL_PICTURE = 0.7, 0.75  # heights, as shares of the width
_MOST_SPARE = 7.0  # is given up so that a picture of the usual shape keeps its sides
# Translators: each is the {part} of "There was no room for {part} on {cards}."
_PICTURE, _CLUES, _SET_LIST = msg("the picture"), msg("the clues"), msg("the list of its set")


@dataclass(frozen=True)
class FacePlan:
    """The parts of a face, from the top down. The last of the rows stand beside the code."""

    heading: Paragraph
    heading_height: float
    picture_height: float
    prose: Paragraph
    spare: float  # height, round the prose
    family: Paragraph  # the set, and its other cards
    rows_above: list[FigureRow]
    columns_above: int
    rows_beside: list[FigureRow]
    words_beside: Paragraph
    left_off: tuple[Words, ...]


class PictureFace:
    """One card's face. The picture has whatever room the words leave."""

    def __init__(self, canvas: Canvas, front: Front, box: Area, folder: Path | None) -> None:
        self._canvas, self._setter, self._word = canvas, canvas.setter, canvas.word
        self._front, self._folder = front, folder
        self._box, self._inner = box, box.inset(FRAME, FRAME)
        self._colour = colour_of(front.deck, front.card.set)
        self._ink, self._low_ink = deep(self._colour), front.deck.design.style == "low-ink"
        self._width = self._inner.width - 2 * PADDING
        self._beside = self._inner.width - PADDING - CODE_TILE

    def draw(self, bleed: float) -> tuple[Words, ...]:
        """Draws the face, and gives the parts that there was no room for."""
        canvas, box, plan = self._canvas, self._box, self._plan()
        heading, body = self._inner.top(plan.heading_height)
        if self._low_ink:
            canvas.outline(box.inset(FRAME - 0.5, FRAME - 0.5), self._ink, radius=2.5)
        else:
            canvas.fill(box.inset(-bleed, -bleed), self._colour)
            canvas.fill(body, WHITE, radius=2)
        self._draw_heading(plan, heading)
        window, body = body.top(plan.picture_height)
        if plan.picture_height >= LEAST_PICTURE:
            self._draw_picture(window)
        self._draw_warning(window)
        self._draw_words(plan, body)
        return plan.left_off

    def _plan(self) -> FacePlan:
        front, heading = self._front, self._heading()
        heading_height = max(_HEADING, heading.height + 3) - FRAME
        notes = self._lines(front.footnotes(front.deck.categories), self._beside - 1)
        above, columns, beside = self._rows(CODE_TILE - 1.4 - notes.height)
        room = self._inner.height - heading_height - CODE_TILE - height_of(above, columns)
        room -= PADDING * bool(above)
        for_warning = _WARNING * bool(front.warning)  # it lies on the picture, but outlasts it
        for paragraphs, family, least, left_off in self._choices():
            aside = Paragraph()
            while paragraphs and not beside:  # with no figures, words stand beside the code
                wider = self._setter.wrap(paragraphs[-1], self._beside) + aside
                if wider.height > CODE_TILE - 2:
                    break
                aside, paragraphs = wider, paragraphs[:-1]
            prose = sum((self._setter.wrap(each, self._width) for each in paragraphs), Paragraph())
            prose += self._small_print()
            left = room - sum(each.height + 2 * GAP for each in (prose, family) if each.lines)
            if left >= max(least, for_warning):
                left_off += (_PICTURE,) * (left < LEAST_PICTURE and bool(front.card.picture))
                picture = left if left >= LEAST_PICTURE else for_warning
                spare = picture - _USUAL_PICTURE * self._inner.width
                spare = spare if prose.lines and 0 < spare < _MOST_SPARE else 0.0
                return FacePlan(
                    heading, heading_height, picture - spare, prose, spare, family,
                    above, columns, beside, aside + notes, left_off,
                )  # fmt: skip
        raise DoesNotFit(front.card.name)

    def _choices(self) -> Iterator[tuple[list[list[Run]], Paragraph, float, tuple[Words, ...]]]:
        """Ever less to say, each with the least height of picture that it may leave."""
        facts, good = self._front.card.facts, _GOOD_PICTURE * self._inner.width
        family = self._family(listed=True)
        for count, size, least in ((2, 8, good), (2, 7, good), (1, 7, good), (1, 6.5, 0.9 * good)):
            told = [[Run(" ".join(facts[:count]), size, INK, "I")]]
            yield told + self._clues(size), family, least, ()
        if not self._front.clues:
            yield [[Run(" ".join(facts[:1]), SMALLEST, INK, "I")]], family, LEAST_PICTURE, ()
        yield self._clues(6.5), family, 0.95 * good, ()
        clues, unlisted = (_CLUES,) * bool(self._front.clues), (_SET_LIST,)
        yield self._clues(SMALLEST), family, LEAST_PICTURE, ()
        if self._front.others:
            yield self._clues(SMALLEST), self._family(listed=False), LEAST_PICTURE, unlisted
        if not self._front.deck.categories:  # the clues are all that there is to play with
            yield self._clues(SMALLEST), family, 0, ()
        yield [], family, LEAST_PICTURE, clues
        for least in (LEAST_PICTURE, 0):
            yield [], self._family(listed=False), least, clues + unlisted * bool(self._front.others)

    def _heading(self) -> Paragraph:
        front, deck = self._front, self._front.deck
        ink = self._ink if self._low_ink else ink_on(self._colour)
        room = self._width - INDEX_WIDTH * bool(front.index)
        under = Run(front.subtitle or front.card.set or deck.title, 7, ink, "I")
        subtitle = self._setter.shortened(under, room, 3.2)
        for height in (_HEADING - 2.5 - subtitle.height, 7.5, 10, 20):
            if name := self._setter.fitted(Run(front.card.name, 14, ink, "B"), room, height):
                return name + subtitle
        raise DoesNotFit(front.card.name)

    def _rows(self, height: float) -> tuple[list[FigureRow], int, list[FigureRow]]:
        front, categories = self._front, self._front.deck.categories
        for sizes in SIZES:
            beside = rows_of(self._canvas, front, categories, self._colour, self._beside, sizes)
            if height_of(beside) <= height:
                return [], 1, beside
        sizes = SIZES[-1] if len(categories) > 14 else SIZES[-3]
        beside = rows_of(self._canvas, front, categories, self._colour, self._beside, sizes)
        while height_of(beside) > height:
            del beside[0]
        rest = categories[: len(categories) - len(beside)]
        layouts = (
            (rows_of(self._canvas, front, rest, self._colour, width, sizes), columns)
            for columns, width in ((1, self._width), (2, (self._width - GAP) / 2))
        )
        above, columns = min(layouts, key=lambda layout: height_of(*layout))
        return above, columns, beside

    def _clues(self, size: float) -> list[list[Run]]:
        """The clues, run together as one paragraph unless they are all that the card has."""
        clues = [
            [Run(f"{label}:", size, self._ink, "B"), Run(_as_a_sentence(text), size, INK)]
            for label, text in self._front.clues.items()
        ]
        return [[run for clue in clues for run in clue]] if self._front.deck.categories else clues

    def _family(self, *, listed: bool) -> Paragraph:
        deck, name, others = self._front.deck, self._front.card.set, self._front.others
        if not name:
            return Paragraph()
        points = point_count(next(each.points for each in deck.sets if each.name == name))
        names = ", ".join(others)
        rest = msg("With {cards}", cards=names) if listed else card_count(len(others) + 1)
        runs = [Run(f"{name}, {self._word(points)}.", SMALLEST, self._ink, "B")]
        runs += [Run(self._word(rest), SMALLEST, INK)] if others else []
        return self._setter.wrap(runs, self._width)

    def _small_print(self) -> Paragraph:
        deck, card = self._front.deck, self._front.card
        credit = card.picture and card.picture_credit
        parts = (deck.design.line, deck.byline, credit and msg("Picture: {credit}", credit=credit))
        return self._lines([sentences(*parts, between=" · ")], self._width)

    def _lines(self, texts: list[Words], width: float) -> Paragraph:
        return self._setter.wrap([Run(self._word(text), SMALLEST, GREY) for text in texts], width)

    def _draw_heading(self, plan: FacePlan, box: Area) -> None:
        canvas, index = self._canvas, self._front.index
        box = Area(box.x + PADDING, box.y - 0.3, box.width - 2 * PADDING, box.height)
        canvas.place(plan.heading, box)
        if index:
            badge = box.left(box.width - INDEX_WIDTH + 1.5)[1].inset(0, (box.height - 7) / 2)
            if self._low_ink:
                canvas.outline(badge, self._ink, radius=2)
            else:
                canvas.fill(badge, WHITE, radius=2)
            canvas.text(index, badge.inset(0.6), 12, self._ink, bold=True)

    def _draw_picture(self, window: Area) -> None:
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
            self._draw_monogram(window)

    def _draw_monogram(self, window: Area) -> None:
        canvas, colour, name = self._canvas, self._colour, self._front.card.name
        canvas.fill(window, mixed(colour, WHITE, 0.55))
        canvas.pattern(self._front.deck.design.back, window, mixed(colour, WHITE, 0.68))
        side = min(28.0, window.height - 4)
        disc = window.inset((window.width - side) / 2, (window.height - side) / 2)
        canvas.disc(disc, WHITE)
        canvas.disc(disc.inset(1, 1), colour)
        first, *rest = [word[0] for word in re.findall(r"[^\W_]+", name)] or [""]
        initials = first + "".join(filter(str.isupper, rest))[:1]
        canvas.text(initials, disc.inset(side / 6), 1.3 * side, ink_on(colour), bold=True)

    def _draw_warning(self, window: Area) -> None:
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

    def _draw_words(self, plan: FacePlan, body: Area) -> None:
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


def _as_a_sentence(text: str) -> str:
    return text + "." * text[-1].isalnum()
