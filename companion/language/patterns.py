"""A language's templates as patterns, for the parser and the recognisers."""

from collections.abc import Iterator, Mapping

from companion.base.language import ENGLISH, Language
from companion.base.messages import msg
from companion.base.text import key
from companion.language.grammar import Pattern, Slot
from companion.language.templates import BLANK, PART, Templates

_TYPED_ONLY = "~"


class Patterns(Templates):
    """One file's templates as patterns. A part is one slot, so a recogniser follows it once."""

    def __init__(self, language: Language, file: str = "phrases") -> None:
        super().__init__(language, file)
        self._shared: dict[str, Slot] = {}

    def of(
        self, name: str, slots: Mapping[str, Slot | None], *, word_by_word: bool = False
    ) -> Iterator[Pattern]:
        """A pattern for each sentence of the entry. A blank whose slot is None is left out."""
        for template in self.sentences(name):
            self._check(name, template, slots)
            pattern: list[Slot | None] = []
            for piece in filter(None, map(str.strip, self.pieces(template))):
                if blank := BLANK.fullmatch(piece):
                    pattern.append(slots[blank[1]])
                elif (part := PART.fullmatch(piece)) and part[1] in self.parts:
                    pattern.append(self._part(part[1]))
                else:
                    apart = word_by_word and piece[0] not in "(["
                    pattern += map(self.slot, piece.split() if apart else [piece])
            yield tuple(filter(None, pattern))

    def slot(self, template: str) -> Slot:
        """A slot of mere wording. It is optional if one of its ways is to say nothing."""
        ways = self.expanded(template.lower())
        if any(map(BLANK.search, ways)):
            raise self.fault(template, msg("A blank cannot stand inside brackets."))
        typed = {key(way) for way in ways if _TYPED_ONLY in way}
        said = dict.fromkeys(way for way in ways if way and _TYPED_ONLY not in way)
        return Slot(said, optional="" in ways, lookup=typed.__contains__ if typed else None)

    def _part(self, name: str) -> Slot:
        if name not in self._shared:
            self._shared[name] = self.slot(f"<{name}>")
        return self._shared[name]

    def _check(self, name: str, template: str, slots: Mapping[str, Slot | None]) -> None:
        """Refuses a sentence that could not be acted on, as without a blank that English has."""
        if "|" in self.pieces(template):
            raise self.fault(template, msg("Put round brackets about its alternatives."))
        blanks = set(BLANK.findall(template))
        if unknown := min((f"{{{each}}}" for each in blanks - slots.keys()), default=""):
            raise self.fault(template, msg("{name} has no meaning here.", name=unknown))
        english = Templates(ENGLISH, self.file).sentences(name)
        needed = set.intersection(*(set(BLANK.findall(each)) for each in english))
        if missing := min((f"{{{each}}}" for each in needed - blanks), default=""):
            raise self.fault(template, msg("It lacks {name}.", name=missing))
