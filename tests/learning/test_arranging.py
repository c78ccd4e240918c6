"""Layouts from a few cards, where the detector has missed what it misses in real photos."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from companion.learning.arranging import lay_out
from companion.learning.figure_places import places_on
from companion.learning.label_spelling import spelling_of
from companion.learning.ocr import Ocr
from companion.learning.pack import read_pack
from companion.learning.text import TextLine, around, is_figure
from companion.learning.turning import turned_by
from companion.learning.views import view_of
from tests.learning import layouts

pytestmark = pytest.mark.slow
LABELS = list(layouts.PLAIN)
ocr = cache(Ocr)


def table(card):
    card.heading()
    for n, label, figure in card.plain():
        card.write(60, 560 + 50 * n, label)
        card.write(540, 560 + 50 * n, figure, 30, "rm")
    card.write(60, 760, "Fact file")


def value_below(card):
    card.heading()
    for n, label, figure in card.plain():
        card.write(310, 540 + 84 * n, label, 30, "mm")
        card.write(310, 582 + 84 * n, figure, 30, "mm")


@cache
def views_of(layout):
    return [view_of(card.picture, ocr(), upright=True) for card in layouts.drawn(layout, 6)]


def changed(layout, change):
    return [replace(view, lines=change(view.lines), read_again=[]) for view in views_of(layout)]


def figures_in(lines):
    return [line for line in lines if is_figure(line)]


def assert_placed(layout, views, y_of):
    assert [row.text for row in layout.rows] == LABELS
    assert layout.cards == views
    for view in views:
        for n, row in enumerate(layout.rows):
            assert layout.is_surely_there(row, view)
            assert layout.place(row, view).y == pytest.approx(y_of(n), abs=8)


def test_a_column_that_the_detector_missed_is_placed_under_its_own_label():
    views = changed(value_below, lambda lines: [e for e in lines if abs(e.box.y - 750) > 15])
    assert_placed(lay_out(views), views, lambda n: 582 + 84 * n)


def test_figures_over_their_labels_are_not_given_to_the_next_when_the_first_was_missed():
    views = changed(
        layouts.value_above, lambda lines: [e for e in lines if abs(e.box.y - 540) > 15]
    )
    assert_placed(lay_out(views), views, lambda n: 540 + 105 * n)


def test_figures_that_the_detector_took_for_one_tall_line_are_placed():
    def stacked(lines):
        box = around(line.box for line in figures_in(lines))
        column = TextLine("88296", box, (box.x,) * 5, (0.7,) * 5, box.width, sideways=True)
        return [*(line for line in lines if not is_figure(line)), column]

    views = changed(table, stacked)
    assert_placed(lay_out(views), views, lambda n: 560 + 50 * n)


def test_a_label_that_was_not_read_on_one_card_is_known_by_its_look():
    views = changed(table, list)
    views[0].lines = [line for line in views[0].lines if line.text != "Speed"]
    layout = lay_out(views)
    assert layout.label_box(layout.rows[2], views[0]).y == pytest.approx(660, abs=6)


def test_a_label_that_is_misread_on_every_card_is_spelt_right():
    views = changed(
        table, lambda lines: [replace(e, text=e.text.replace("Cunn", "Gunm")) for e in lines]
    )
    (label,) = lay_out(views).rows[3].parts
    assert (label.text, spelling_of(label, views, ocr())) == ("Gunming", "Cunning")


def test_a_label_that_the_owner_types_is_a_category_and_makes_no_second_of_one_that_is():
    views = changed(table, list)
    rows = lay_out(views, ["fact file", "height", "Venom"]).rows
    assert [(row.text, row.is_wanted) for row in rows] == [
        ("Height", True), ("Weight", False), ("Speed", False), ("Cunning", False),
        ("Fact file", True),
    ]  # fmt: skip


def test_a_card_that_was_read_upside_down_is_turned_over_and_a_title_card_is_set_aside():
    *views, last = changed(table, list)
    wrong = view_of(turned_by(last.image(), 2), ocr(), upright=True)
    title = layouts.Sketch(7)
    title.heading((40, 110, 580, 900))
    title = view_of(np.array(title.image), ocr(), upright=True)
    pack = read_pack([*views, wrong, title], ocr())
    assert [card.words.name for card in pack.cards] == layouts.NAMES[:6]
    assert (pack.others, wrong.quarter_turns, title.quarter_turns) == ([title], 2, 0)


def test_shared_print_is_not_read_again_unless_a_letter_differs():
    def swapped(card):
        card.heading()
        for n, label in enumerate(["Weight", "Height", "Speed", "Cunning"]):
            card.write(60, 560 + 50 * n, label)

    # Only a copy of the earlier views' reading can give this spelling.
    seen = changed(
        table, lambda lines: [replace(e, text=e.text.replace("Speed", "Spied")) for e in lines]
    )
    view = view_of(turned_by(layouts.drawn(swapped, 7)[6].picture, 1), ocr(), seen=seen)
    assert [line.text for line in view.lines[-4:]] == ["Weight", "Height", "Spied", "Cunning"]
    assert view.quarter_turns == 3


def test_a_sliver_of_a_picture_is_set_aside():
    views = changed(table, list)
    sliver = view_of(np.zeros((2000, 2, 3), np.uint8), ocr(), seen=views)
    assert lay_out([sliver, *views]).cards == views
    assert not lay_out([sliver]).rows


def test_a_label_that_cannot_be_read_still_has_a_place_to_show():
    layout = lay_out(views := changed(table, list))
    row, view = layout.rows[1], views[0]
    printed = layout.label_box(row, view)
    del row.parts[0].found[view]
    assert places_on(layout, view)[1].label_box.likeness(printed) > 0.7
