"""Fits the judges of a name's spelling, of a whole name and of prose."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from statistics import fmean

from rapidfuzz import fuzz

from companion.learning.names import contexts_of, rows_of
from companion.learning.ocr import Ocr
from companion.learning.prose import Passage, sentences
from companion.learning.respelling import as_judged, folded, tidied
from companion.learning.text import TextLine, run_on
from companion.learning.titles import Title
from companion.learning.vocabulary import listed, words_of
from companion.learning.words import description_of
from scripts.fitting.names.choices import Choice
from scripts.fitting.names.titles import Labelled

_CLEAR = 0.96  # a paragraph that is read so surely stands for what is printed


def spellings(pack: Labelled, ocr: Ocr) -> Iterator[Choice]:
    """The rivals of each row of each title, where the right one is among them."""
    views, lines = pack.print.views, pack.print.lines
    titles = {
        views[card]: Title(tuple(lines[n] for n in own), 1, 1)
        for card, own in pack.titles.items()
        if own
    }
    contexts = contexts_of(views, titles)
    for view, title in titles.items():
        words = folded(pack.names[views.index(view)]).split()
        runs = {" ".join(words[a:b]) for b in range(len(words) + 1) for a in range(b)}
        for row in rows_of(view, title, contexts[view], ocr):
            first = as_judged(row.first).replace(" ", "")
            wanted = max(
                sorted(runs), key=lambda run: fuzz.ratio(as_judged(run).replace(" ", ""), first)
            )
            exact = [tidied(each) == wanted for each in row.spellings]
            right = (
                exact if any(exact) else [as_judged(e) == as_judged(wanted) for e in row.spellings]
            )
            if any(right):
                yield Choice(row.features, right, pack.worth)


def passages(one: Labelled, other: Labelled) -> Iterator[Choice]:
    """Each sentence of a pack. It counts as right if a clear second sight has the same words."""
    said = [{name: (own, lines) for name, own, lines in _said(pack)} for pack in (one, other)]
    for ours, theirs in said, said[::-1]:
        for name in sorted(ours.keys() & theirs.keys()):
            _, lines = theirs[name]
            if fmean(line.confidence for line in lines) > _CLEAR:
                again = words_of(run_on(line.text for line in lines))
                for each in ours[name][0]:
                    words = words_of(each.text)
                    is_whole = not each.evidence["unfinished"] or words[-1:] == again[-1:]
                    yield Choice(each.evidence, is_whole and _is_borne_out(words, again))


def _is_borne_out(words: list[str], again: list[str]) -> bool:
    """Where ours are all listed words and the second sight's are not, that is the one at fault."""
    blocks = SequenceMatcher(None, words, again, autojunk=False).get_opcodes()
    for kind, start, end, their_start, their_end in blocks:
        ours, theirs = words[start:end], again[their_start:their_end]
        is_outside = kind == "insert" and start in (0, len(words))
        is_their_slip = (
            set(ours) <= listed().keys() and not set(theirs[: len(ours)]) <= listed().keys()
        )
        if not (kind == "equal" or is_outside or is_their_slip):
            return False
    return True


def _said(pack: Labelled) -> Iterator[tuple[str, list[Passage], list[TextLine]]]:
    titles = pack.print.titles()
    contexts = contexts_of(pack.print.views, titles)
    for view, name in zip(pack.print.views, pack.names, strict=True):
        rest = [e for e in view.lines if view not in titles or e not in titles[view].lines]
        if name and (lines := description_of(pack.print.layout, view, rest)):
            yield name, list(sentences(lines, contexts[view])), lines
