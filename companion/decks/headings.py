"""What headings tend to mean. A guess from these is always reported, and can be overruled."""

import re

from companion.base.text import key
from companion.decks.model import Kind, Wins


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NAME = _words(
    "name names card cards title nom nombre nome naam namn bezeichnung नाम имя название 名前 名称"
)
THING = _words(
    "animal species creature country city club team player character hero car model item planet "
    "dinosaur mountain berg snake bird person monster ship plane aircraft river element breed"
)
NOT_A_NAME = _words(
    "description notes note fact facts comment capital scientific latin colour color"
)
SET = _words("family set group suit familie gruppe quartet famille")
PICTURE = _words("image images picture pictures photo img pic icon url link links thumbnail bild")
TOTAL = _words("total totals sum average mean median summe gesamt")
MEASURE = _words(
    "height length width depth weight mass size speed area population price cost power range age "
    "capacity strength score points rating altitude elevation distance lifespan wingspan number "
    "count diameter goals hoehe hohe gewicht lange calories intelligence duration attack defence"
)
_YEAR = _words("year jahr baujahr annee ano")
_DATED = _words(
    "built founded formed born opened launched released discovered introduced established "
    "invented debut died date erstbesteigung ascent climbed"
)
_RANK = _words("rank ranking ranked position place placing platz rang seed")
_HIGH = _words(
    "high higher highest max most more largest biggest bigger larger up hoch hoher "
    "heaviest longest tallest latest newest"
)
_LOW = _words(
    "low lower lowest min least less fewer fewest smallest smaller earliest down niedrig niedriger "
    "cheapest cheaper lightest lighter shortest shorter earlier"
)


# In a sheet's row of kinds: over sentences to tell, and over short facts such as a diet.
FACT, DETAIL = "fact", "detail"
_FACTS = re.compile(r"((fun|interesting|top) )?facts?( \d+)?|did you know|trivia")


def heads_facts(heading: str) -> bool:
    return _FACTS.fullmatch(key(heading)) is not None


def heading_words(heading: str) -> list[str]:
    """Its words: 'MaxPax' and 'max_pax' both give max and pax."""
    return key(re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", heading)).split()


def is_an_id(heading: str) -> bool:
    words = heading_words(heading)
    counters = ("no", "nr", "number", "index", "code", "card no", "card number", "s no", "sl no")
    numbering = " ".join(words) in counters or words[:1] == ["unnamed"]
    return heading == "#" or words[-1:] in (["id"], ["uuid"]) or numbering


def kind_by_heading(heading: str) -> Kind | None:
    """A hint of the kind, which the figures must bear out. See also `directions.evident_kind`."""
    words = heading_words(heading)
    if _RANK.intersection(words):
        return "rank"
    return "year" if (_YEAR | _DATED).intersection(words) and not is_a_measure(heading) else None


def is_a_measure(heading: str) -> bool:
    a_rate = re.search(r"(?i)\bper\b|\b(a|each) year|/ ?year", heading)
    return bool(a_rate or MEASURE.intersection(heading_words(heading)))


def direction(text: str) -> Wins | None:
    """The way that a text such as 'lower', 'Highest wins' or '↓' names."""
    words = [word for word in key(text).split() if word not in ("wins", "is", "better", "best")]
    if text == "↑" or (len(words) == 1 and words[0] in _HIGH):
        return "high"
    return "low" if text == "↓" or (len(words) == 1 and words[0] in _LOW) else None


DIRECTION_REMARK = re.compile(
    r"(?i)[,;:–-]? ?[(\[]? ?"
    r"(?P<way>[↑↓]|\b\w+ (?:wins|is (?:better|best))|(?<=:)\s?(?:low|high)$) ?[)\]]?"
)
