"""How one row's figures are printed, and so what the text of one of them means."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from statistics import mode

from rapidfuzz.distance import Levenshtein

from companion.decks.card_figures import RAISED, read_card_figure, with_carets
from companion.decks.figures import Figure, is_no_value, settled, value_in
from companion.decks.number_words import FRACTION_SLASH, SCALES
from companion.decks.units import CURRENCIES, kind_of, known_unit, symbol_of
from companion.learning.categories import Heading, guess_category

Way = tuple[str, float]  # to take a text, and the share of players who would

_EVEN = 0.5  # the share of each of two meanings, where nothing on the cards tells them apart
_PARTS = re.compile(
    r"(?P<before>\D*?)(?P<number>[.,]?\d(?:.*\d)??)\s*(?P<after>\D*|[a-zA-Z]+[23])", re.ASCII
)
_DASH = re.compile(r"[\s.:]*[-‐‑‒–—―−_][-‐‑‒–—―−_\s]*(?=[.£$€]?\d)")
_DOTS = r"…|\.[ .]"
_LIKE_A_DIGIT = "OoQDIl|iSsBbZzGgqT"
_CODE_LETTER = re.compile("[A-N] ?")  # of a set, as in A1
_MULTIPLES = (*SCALES, "m")
_THREES = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d\d)*([.,])\d{3}(?:[.,]\d{3})*(?![.,]?\d)")
_DECIMALS = re.compile(r"\d([.,])\d\d?(?![.,]?\d)|(?<![\d.,])0([.,])\d{3}")
_NEVER_IN_THOUSANDTHS = ("cc", "mm", "rpm", *CURRENCIES)
_FLAT_POWER = re.compile(r"(?:^|(?<=[x×·*])) ?10 ?(-?[1-9]\d?)(?![\d.,^])")
_FLAT_FRACTION = re.compile(r"(\d*) ?(1/[2348]|2/3|3/[48]|[57]/8) ?(\D*)")
_FEET_AND_INCHES = re.compile(r"(\d{1,2}) ?(['\"’”′″°`]*) ?(1[01]|\d) ?['\"’”′″°`]*")
_BLANK = re.compile(r"(?i)n ?[/il1|] ?a|\D*\b(?:unknown|unbekannt|inconnue?|keine angaben?)\W*")


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark that is most often seen to be a decimal one."""
    return next((mark for mark, _ in _decimal_marks(texts).most_common(1)), None)


def _decimal_marks(texts: Iterable[str]) -> Counter[str]:
    return Counter(one or other for text in texts for one, other in _DECIMALS.findall(text))


def tidied(text: str) -> str:
    """The text without a frame read as brackets, or a remark, and with plain digits."""
    text = re.sub(r"(?<![^\W\d_])[\dOoIl][\dOoIl.,]*(?![^\W\d_]{2})", _with_digits, text)
    text = re.sub(r"^\(([^()]*)\)?$", r"\1", text.strip(" :;=_·•|[]"))
    text = re.sub(r"(?<=\S)\s*(?:\(\D*|\([\d.,]+\)?|\*+)$", "", text).rstrip(".,")
    text = re.sub(r"(?<=\d[.,]) (?=\d)", "", text)
    text = re.sub(r"[¼-¾⅐-⅞]", lambda part: f" {unicodedata.normalize('NFKC', part[0])}", text)
    # The recogniser may see that only some of a power's digits are raised.
    power = rf"(?<![\d.,])10(?=-?\d?[{RAISED}])([-\d{RAISED}]+)"
    raised = str.maketrans("0123456789-", RAISED)
    return with_carets(re.sub(power, lambda run: f"10{run[1].translate(raised)}", text)).strip()


@lru_cache(maxsize=4096)
def digits_in(text: str) -> str:
    """Its digits, with the points between them and its minus sign. A comma is a point."""
    plain = tidied(text).replace(",", ".")
    minus = "-" if re.match(r"\D*[-‐‑‒–—―−]\d", plain) else ""
    return minus + "".join(re.findall(r"\d|(?<=\d)\.(?=\d)", plain, re.ASCII))


def _with_digits(run: re.Match[str]) -> str:
    # For O and I, where they are no part of a word. A last l could be litres.
    if run[0].endswith("l") and (len(run[0]) > 1 or run.start()):
        return run[0]
    return run[0].translate(str.maketrans("OoIl", "0011"))


def _is_a_scrap(beside: str, most_letters: int) -> bool:
    """Of a label, a frame or a unit. `beside` runs away from the number, and may be empty."""
    is_short = sum(map(str.isalpha, beside)) <= most_letters
    has_a_sign = re.search("[-–−+<>/^]", beside) or any(each in beside for each in CURRENCIES)
    return is_short and not has_a_sign and not beside.startswith(tuple(_LIKE_A_DIGIT))


class Notation:
    """A row's way of printing figures, learnt from each card's likeliest text."""

    def __init__(
        self, label: str, texts: Sequence[str], pack_mark: str | None, whole: Sequence[str] = ()
    ) -> None:
        """`whole` are the figures with whatever leads to them, which `texts` may leave out."""
        self._heading = Heading.of(label)
        self._texts = [text for text in map(tidied, texts) if re.search(r"\d", text)]
        self._pack_mark = pack_mark
        self._signed = self._heading.may_be_negative or self._count(".*°[CF]?$") > 0
        dashed = [each for each in whole if re.match(rf"\D*{_DASH.pattern}", each)]
        self._is_dashed = self._is_usual(_DASH.pattern) or 3 * len(dashed) > len(whole)
        self._in_feet = self._is_usual(r"\d+ ?['’′] ?\d")
        self._powers = self._count(r".*10\^")
        parts = list(filter(None, map(_PARTS.fullmatch, self._texts)))
        self._ending = mode([each["after"] for each in parts] or [""])
        starts = [each["before"].strip() for each in parts]
        self._start = next((each for each in starts if 2 * starts.count(each) >= len(starts)), None)
        self._beside: list[Figure | str] = [self._heading.unit] if self._heading.unit else []
        likeliest = (max(self._figures(text), key=lambda f: f[1], default=None) for text in texts)
        self._column = settled([each[0] for each in likeliest if each], self._beside)
        self.guess = guess_category(self._heading, self._column)
        unit = self.guess.category.unit
        self._beside += [unit, *(each for each in self._column if each.unit in ("", unit))]
        self._known: dict[str, dict[float, float]] = {}

    def is_blank(self, text: str) -> bool:
        """Whether the card says that it has no such figure."""
        text = text.strip(" :.…")
        return bool(text) and (is_no_value(text) or _BLANK.fullmatch(text) is not None)

    def values(self, text: str) -> dict[float, float]:
        """What the text may mean in the category's unit, and the share of players for each."""
        if text not in self._known:
            found = self._known[text] = {}
            for figure, share in self._figures(text):
                if (value := self._value(figure)) is not None:
                    found[value] = found.get(value, 0) + share * self._agreement(figure)
        return self._known[text]

    def _value(self, figure: Figure) -> float | None:
        category = self.guess.category
        if figure.unit and not (category.unit or category.out_of):
            return None
        return value_in(category, figure)

    def _agreement(self, figure: Figure) -> float:
        # ">10" counts as 10, but players would not let it draw with a plain 10.
        bound = figure.qualifier in ("over", "under")
        draws = (
            f.amount == figure.amount and f.qualifier != figure.qualifier for f in self._column
        )
        return _EVEN if bound and any(draws) else 1

    def _count(self, start: str) -> int:
        return sum(bool(re.match(start, text)) for text in self._texts)

    def _is_usual(self, start: str) -> bool:
        return 2 * self._count(start) > len(self._texts)

    def _figures(self, text: str) -> Iterator[tuple[Figure, float]]:
        ways = [(tidied(text), 1.0)]
        steps = self._dots, self._signs, self._small_print, self._feet, self._units, self._groups
        for step in steps:
            ways = [(way, share * part) for each, share in ways for way, part in step(each)]
        for way, share in ways:
            # Words are for players. On a card, "one" or "nil" is as likely a scrap of prose.
            if share and re.search(r"\d", way) and (figure := self._figure(way)):
                yield figure, share

    def _figure(self, text: str) -> Figure | None:
        figure = read_card_figure(text, self._beside)
        if figure and (not figure.unit or known_unit(figure.unit)):
            return figure
        return read_card_figure(self._without_scraps(text), self._beside) or figure

    def _without_scraps(self, text: str) -> str:
        """The number as the other cards set theirs, if what is round it means nothing else."""
        if self._start is None or not (parts := _PARTS.fullmatch(text)):
            return text
        before, after = parts["before"], text[parts.end("number") :]
        if before and not parts["number"][0].isdecimal():  # a point, or the last dot of a leader
            return text
        is_usual = before.strip() == self._start
        may_go = not _CODE_LETTER.fullmatch(before) if is_usual else _is_a_scrap(before[::-1], 2)
        word = after.strip(" .").lower()
        has_meaning = known_unit(word) or word in _MULTIPLES
        is_stray = _is_a_scrap(after, len(self._ending) + 2) and not has_meaning
        if may_go and (is_stray or word == self._ending.lower()):
            currency = self._start if self._start in CURRENCIES else ""
            return f"{currency}{parts['number']} {self._ending}".strip()
        return text

    def _dots(self, text: str) -> list[Way]:
        """A dot before a figure is the point of .5, or the last of those that lead to it."""
        if (bare := text.lstrip(" .…·")) == text:
            return [(text, 1)]
        is_led = self._is_dashed or self._count(_DOTS) > 1  # a faint dash reads as a dot
        if is_led or re.match(_DOTS, text) or re.match(r"\D|\d+[.,]", bare):
            return [(bare, 1)]
        point = 1 if self._count(rf"\.\d{{{len(bare)}}}$") == len(self._texts) else _EVEN
        return [(text, point), (bare, 1 - point)]

    def _signs(self, text: str) -> list[Way]:
        """A dash is a minus, or the end of a line that leads from the label."""
        if not (dash := _DASH.match(text)):
            return [(text, 1)]
        if self._signed:
            minus = _EVEN if self._count(_DASH.pattern) == len(self._texts) else 1
        else:
            minus = 0 if self._is_dashed else _EVEN
        return [(text[dash.end() :], 1 - minus), (f"-{text[dash.end() :]}", minus)]

    def _small_print(self, text: str) -> list[Way]:
        """Powers and fractions whose small digits were read as large ones."""
        if (part := _FLAT_FRACTION.fullmatch(text)) and (part[1] or part[3]):
            return [(f"{part[1]} {part[2].replace('/', FRACTION_SLASH)} {part[3]}", 1)]
        if "^" in text and self._powers < 2 < len(self._texts):  # alone, it may be 1010 after all
            return [(text, _EVEN), (text.replace("^", ""), _EVEN)]
        if not (flat := _FLAT_POWER.search(text)):
            return [(text, 1)]
        power = f"{text[: flat.start(1)].rstrip()}^{text[flat.start(1) :]}"
        if flat.start():  # 3 x 104 is three engines only beside the likes of 2 x 90
            return [(text if self._is_usual(r"\d+ ?[x×] ?(?!10| )") else power, 1)]
        share = _EVEN if self._powers else 0
        return [(power, share), (text, 1 - share)]

    def _feet(self, text: str) -> list[Way]:
        """Among heights such as 5'4", any small mark is the right one, and one may be lost."""
        if not self._in_feet or not (found := _FEET_AND_INCHES.fullmatch(text)):
            return [(text, 1)]
        if not found[2] and text.endswith(("'", "’", "′")):  # whole feet
            return [(text, 1)]
        return [(f"{found[1]}'{found[3]}\"", 1 if found[2] else _EVEN)]

    def _units(self, text: str) -> list[Way]:
        """The text with its units as the heading and the other cards spell them."""
        heading, usual = self._heading, self._ending
        if heading.second_unit and (both := re.fullmatch(r"([\d.,]+) ?/ ?([\d.,]+)", text)):
            return [(f"{both[1]} {heading.unit}/{both[2]} {heading.second_unit}", 1)]
        if heading.counts_cylinders and (count := re.fullmatch(r"(\D*)(\d\d?)\D*", text)):
            return [(count[2], _EVEN if count[1] in ("I", "l", "|") else 1)]
        if not (parts := _PARTS.fullmatch(text)) or parts["after"] in ("", "+", usual):
            return [(text, 1)]
        after = parts["after"]
        if known_unit(after) and kind_of(after) in (kind_of(usual), kind_of(heading.unit)):
            return [(text, 1)]
        if after.lower() in _MULTIPLES and self._is_in_multiples():
            return [(text, 1)]
        if after[0] in _LIKE_A_DIGIT and after[1:].strip() == usual:
            return []  # a last digit, read as a letter
        near = Levenshtein.distance(after.lower(), usual.lower()) <= max(1, len(usual) // 2)
        return [(text[: parts.start("after")] + usual if usual and near else text, 1)]

    def _is_in_multiples(self) -> bool:
        money = any(sign in text for text in self._texts for sign in CURRENCIES)
        return money or self._ending in (*SCALES, "M", "K", "B")

    def _groups(self, text: str) -> list[Way]:
        """Three digits after a mark are thousands or thousandths."""
        if not (found := _THREES.search(text)):
            return [(text, 1)]
        whole = _THREES.sub(lambda each: re.sub(r"\D", "", each[0]), text)
        if len(re.findall("[.,]", found[0])) > 1:
            return [(whole, 1)]
        share = self._share_for_thousands(found[1])
        return [(whole, share), (_THREES.sub(lambda n: n[0].replace(",", "."), text), 1 - share)]

    def _share_for_thousands(self, mark: str) -> float:
        threes = [found[0] for text in self._texts if (found := _THREES.search(text))]
        decimals = _decimal_marks(self._texts)
        if self._count(rf"\D*0[{mark}]\d{{3}}"):  # that one's mark may have been misread
            return 0 if len(decimals) == 1 and self._pack_mark in (mark, None) else _EVEN
        if decimals[mark] >= max(len(threes), decimals.total() / 2, 1):
            return _EVEN  # among decimals, a comma that was read as a point would go unseen
        unit = symbol_of(self._heading.unit or self._ending)
        large = self._count(r"\D*(?:\d{3,}(?![.,]?\d)|.*[.,]\d{3}[.,]\d{3})")
        mostly_round = 2 * sum(each.endswith("0") for each in threes) > len(threes)
        other_mark = mark != (decimal_mark(self._texts) or self._pack_mark or ".")
        return float(bool(large or mostly_round or other_mark or unit in _NEVER_IN_THOUSANDTHS))
