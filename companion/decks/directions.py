"""Which way a category wins. It is the highest, unless its heading plainly says otherwise."""

import re
from itertools import takewhile
from typing import Literal

from companion.base.messages import Words, msg
from companion.base.text import clean
from companion.decks.headings import DIRECTION_REMARK, direction, heading_words, kind_by_heading
from companion.decks.model import Kind, Wins
from companion.decks.units import kind_of

Reason = Literal["told", "sheet", "earlier", "default", "brief", "race", "years"] | Kind
# Translators: each follows "because", and says why the highest or the lowest value wins.
REASONS: dict[Reason, Words] = {
    "told": msg("you said so"),
    "sheet": msg("the sheet says so"),
    "earlier": msg("the earlier edition has it so"),
    "default": msg("that is the default"),
    "brief": msg("that is the default, though in a race the lowest time should win"),
    "race": msg("it is a race"),
    "years": msg("its values look like years"),
    "number": msg("it is a number"),
    "year": msg("it is a year"),
    "rank": msg("it is a rank"),
    "rating": msg("it is a rating"),
}
_ASIDE = r"\([^()]*\)|\[[^\[\]]*\]"
_HEADING = re.compile(rf"(?:{_ASIDE}|(?<=\d),(?=\d{{3}}(?!\d))|[^,;\n])+")
_LINKS = frozenset(("of", "in", "on", "at", "by", "for", "as", "per", "since", "to", "among", "a"))
_QUALIFIERS = frozenset(("first", "last", "originally", "officially", "when", "world", "overall"))
_YEARS = frozenset(("year", "jahr", "baujahr", "annee", "ano", "date", "debut", "erstbesteigung"))
_FROM_REST = r"\b0 ?(?:-|–|to|auf|à) ?"
_SPRINT = re.compile(
    rf"(?i)^{_FROM_REST}\d+$|{_FROM_REST}(?:6[02]\b|\d+ ?(?:km|kph|mph))"
    rf"|(?:accel|beschl|sprint|time).*{_FROM_REST}\d|{_FROM_REST}\d+.*(?:accel|sprint|time)"
)
_RACE = re.compile(
    r"(?i)\b(?:lap|race|sprint|marathon|reaction|finish(?:ing)?|mile|\d+ ?k?m|quickest|fastest)"
    r" time\b|\b(?:fastest|best) lap$|\blap record\b"
)
_A_RACE_IF_TIMED = re.compile(
    rf"(?i){_FROM_REST}\d|accel|beschl|\b(?:lap|sprint|marathon|quarter mile|[1248]00 ?m)\b"
)


def winner(wins: Wins) -> Words:
    return msg("lowest wins") if wins == "low" else msg("highest wins")


def split_headings(text: str) -> tuple[str, ...]:
    """Splits at commas, semicolons and new lines, but not inside brackets or a number."""
    found: list[str] = []
    for part in filter(None, map(clean, _HEADING.findall(text))):
        remark = DIRECTION_REMARK.fullmatch(part)
        if found and remark and direction(remark["way"]) and not part.lower().startswith("most"):
            found[-1] += f", {part}"  # as in "Cost, lowest wins"
        else:
            found.append(part)
    return tuple(found)


def stated_direction(heading: str) -> tuple[str, Wins | None]:
    """The heading without a remark such as "(lowest wins)", and what that says."""
    remark = DIRECTION_REMARK.search(heading)
    if not remark or not (way := direction(remark["way"])):
        return heading, None
    rest = f"{heading[: remark.start()]} {heading[remark.end() :]}".strip()
    for opening, closing in ("()", "[]"):  # the remark may have shared a unit's brackets
        if rest.count(opening) > rest.count(closing):
            rest += closing
        elif rest.count(opening) < rest.count(closing):
            rest = f"{heading[: remark.start()]} {opening}{heading[remark.end() :].lstrip(',; ')}"
    return (clean(rest), way) if heading_words(rest) else (heading, None)


def evident_kind(heading: str) -> Kind | None:
    """The kind that its main word shows: a rank in "World ranking", not "Ranking points"."""
    words = [word for word in heading_words(re.sub(_ASIDE, "", heading)) if word.isalpha()]
    subject = list(takewhile(lambda word: word not in _LINKS, words))
    subject = [word for word in subject if word not in _QUALIFIERS]
    if not subject or not (kind := kind_by_heading(heading)):
        return None
    alone, last = len(subject) == 1, subject[-1]
    if kind == "rank":
        counts = last == "ranked" and not alone  # as "Weeks ranked" does
        return kind if kind_by_heading(last) == kind and not counts else None
    dated = kind_by_heading(last) == kind and (alone or last in _YEARS or subject[0] in _YEARS)
    return kind if dated or (subject[0] in _YEARS and not last.endswith("s")) else None


def counts_things(heading: str) -> bool:
    """Whether it counts, as "Ships built" does, though "Castle built" gives a year."""
    first, *rest = heading_words(heading) or [""]
    return bool(rest) and (first in ("total", "no") or bool(re.search(r"[^sui]s$", first)))


def is_a_race(heading: str, unit: str = "") -> bool:
    """Whether it is the time taken to reach a speed or a finish. `unit` is that of its figures."""
    label = re.sub(_ASIDE, "", heading).strip()
    units = (unit, *(aside[1:-1] for aside in re.findall(_ASIDE, heading)))
    timed = any(kind_of(each) == "time" for each in units if each)
    plain = _SPRINT.search(heading) or _RACE.search(label)
    return bool(plain or (timed and _A_RACE_IF_TIMED.search(heading)))
