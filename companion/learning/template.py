"""What the reading of a pack leaves behind, by which one more card is read in under a second."""

from collections.abc import Sequence

from companion.learning.arranging import card_signs, is_a_card, spare_labels, usual_signs
from companion.learning.cells import FigureCell, cells_framed
from companion.learning.columns import ReadFigure, columns_of
from companion.learning.figure_places import FigurePlace, places_on
from companion.learning.labels import find_on
from companion.learning.layout import Layout
from companion.learning.ocr import Ocr
from companion.learning.pack import Pack, ReadCard
from companion.learning.places import follow_strays
from companion.learning.rated_rows import rated_again
from companion.learning.text import Rect, around, as_written, letters
from companion.learning.views import CardView, tilt_alike, turn_over
from companion.learning.words import read_words

_FELLOWS, _FELLOW_TITLES = 5, 3  # cards beside which a new one's figures and name are weighed
_MOST_SPARE, _MOST_WORDS = 6, 3


class Template:
    def __init__(self, layout: Layout, pack: Pack) -> None:
        self._layout, self.rows, self.clues = layout, pack.rows, pack.clues
        self.fellows = sorted(pack.cards, key=lambda card: card.clearness, reverse=True)[:_FELLOWS]
        self._usual = usual_signs(layout)

    @property
    def row_boxes(self) -> list[Rect]:
        """Where the rows lie on a typical card, with their labels."""
        return [around([r.home, *(part.home for part in r.parts)]) for r in self._layout.rows]

    def read(self, view: CardView, ocr: Ocr) -> ReadCard | None:
        """The card, or None if it is no playing card of the pack."""
        tilt_alike([*(card.views[0] for card in self.fellows), view])
        if not self._fits(view):
            if not self._layout.is_upside_down(view):
                return None
            turn_over(view, ocr)
            if not self._fits(view):
                return None
        return self._read(view, ocr)

    def read_anyway(self, view: CardView, ocr: Ocr) -> ReadCard:
        """The card, which is known to be of the pack, however little it looks so."""
        self._fits(view)
        return self._read(view, ocr)

    def beside_its_fellows(self, card: ReadCard) -> Pack:
        return Pack(self.rows, self.clues, [*self.fellows, card])

    def _read(self, view: CardView, ocr: Ocr) -> ReadCard:
        layout, fellows = self._layout, [card.views[0] for card in self.fellows]
        follow_strays(layout, view)
        places = places_on(layout, view)
        cells: list[FigureCell | FigurePlace] = list(places)
        figures = [ReadFigure()] * len(places)
        earlier = {
            n: [cell for card in self.fellows if isinstance(cell := card.cells[n], FigureCell)]
            for n in range(len(places))
        }
        printed = [n for n in earlier if earlier[n]]
        own = cells_framed([(places[n], earlier[n][0].framing) for n in printed], ocr)
        labels = [layout.rows[n].text for n in printed]
        columns = columns_of(labels, [(*earlier[n], c) for n, c in zip(printed, own, strict=True)])
        for n, column in zip(printed, columns, strict=True):
            cells[n], figures[n] = column.cells[-1], column.figures[-1]
        for n in earlier.keys() - printed:
            if rated := rated_again(layout, layout.rows[n], [*fellows, view]):
                cells[n], figures[n] = rated.cells[-1], rated.figures[-1]
        words = read_words(layout, [*fellows[:_FELLOW_TITLES], view], ocr, only=view)[view]
        return ReadCard([view], words, cells, figures)

    def _fits(self, view: CardView) -> bool:
        find_on(view, self._layout.overlay, self._layout.labels)
        return is_a_card(card_signs(self._layout, view), self._usual)


def possible_labels(layout: Layout) -> list[str]:
    """Short print that recurs like a label, and among the rows if there are any, but has no row."""
    homes: Sequence[Rect] = [part.home for row in layout.rows for part in row.parts]

    def is_like_one(box: Rect) -> bool:
        return not homes or any(
            0.7 < box.height / home.height < 1.4
            and (box.shared_width(home) > 0 or box.shared_height(home) > 0)
            and abs(box.y - home.y) < 4 * home.height
            for home in homes
        )

    texts = (
        as_written(label.text.strip(" :"), names=False)
        for label in spare_labels(layout)
        if is_like_one(label.home) and 2 * len(label.found) > len(layout.overlay.models)
    )
    short = (e for e in texts if letters(e) > 2 and len(e.split()) <= _MOST_WORDS)
    return list(dict.fromkeys(e for e in short if not set(e) & set(".,!")))[:_MOST_SPARE]
