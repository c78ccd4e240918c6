"""How a label is spelt, from its print on several cards."""

import re
from collections import Counter
from collections.abc import Sequence

from rapidfuzz import fuzz

from companion.decks.units import known_unit
from companion.learning.labels import Label, squeezed
from companion.learning.lettering import blended, strip_of
from companion.learning.ocr import Ocr
from companion.learning.respelling import Context, Look, Rivals, folded
from companion.learning.text import letters
from companion.learning.views import CardView
from companion.learning.vocabulary import WORD, listed, words_of

_STRETCHES = (1, 1.5, 1.25, 1.75, 1, 1.25)  # a strip for each: narrow letters run together
_MOST_CARDS, _BLENDS, _ROOM = 16, 3, (0.05, 0)
_MIXED_CASE = re.compile(r"(?=[^\W\d_]{4})\w*(?:[a-z][A-Z]|[A-Z]{2}[a-z])")


def spelling_of(label: Label, cards: Sequence[CardView], ocr: Ocr) -> str:
    """Its commonest reading if that is plain words, or else what a closer look makes likeliest."""
    views = sorted((view for view in cards if view in label.found), key=lambda v: -v.sharpness)
    readings = Counter(label.found[view].text for view in views)
    del readings[""]
    text = max(
        readings,
        key=lambda one: sum(n * fuzz.ratio(one, e) for e, n in readings.items()),
        default=label.text,
    )
    alike = Counter({e: n for e, n in readings.items() if squeezed(e) == squeezed(text)})
    is_plain = all(word in listed() for word in words_of(text))
    if (
        readings
        and folded(text) == text.lower()
        and not (is_plain and 2 * alike.total() > len(views))
    ):
        text = _looked_at(label, views, [text, *readings], ocr)
    # Small capitals are read as a mixture, and seldom the same one twice.
    is_unsteady = 4 * alike[text] < 3 * alike.total() or 2 * sum(map(str.isupper, text)) > letters(
        text
    )
    return text.upper() if _MIXED_CASE.search(text) and is_unsteady else text


def _looked_at(label: Label, views: Sequence[CardView], readings: list[str], ocr: Ocr) -> str:
    strips = [strip_of(view, label.found[view].box, room=_ROOM) for view in views[:_MOST_CARDS]]
    strips = [*[blended(strips)] * _BLENDS * (len(strips) > 2), *strips]
    pairs = zip(strips, _STRETCHES, strict=False)
    looks = [Look(ocr.read.lattice(strip, stretch)) for strip, stretch in pairs]
    words = (word for each in readings for word in WORD.findall(each))
    units = {word.lower(): 1.0 for word in words if known_unit(word)}
    rivals = Rivals([], looks, Context(units, {}, {}, ""))
    if not rivals.spellings:
        return readings[0]
    spelling = rivals.spellings[rivals.best[0]].strip(" .:-")
    for each in sorted(readings, key=lambda each: folded(each) != spelling):
        if squeezed(each) == squeezed(spelling):
            return each
    if readings[0].isupper():
        return spelling.upper()
    return spelling.title() if readings[0].istitle() else spelling.capitalize()
