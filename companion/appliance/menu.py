"""What can be said between games. The words are in each language's menu.toml."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from companion.base.language import ENGLISH, Language
from companion.base.messages import Wording, Words
from companion.decks.unlisted import SNAKE_PACK
from companion.games.catalogue import SPECS, every_option
from companion.games.setup import LEVELS
from companion.host.controls import COLOURS
from companion.language.grammar import Grammar, Pattern, Slot, one_of
from companion.language.names import wordings
from companion.language.patterns import Patterns
from companion.language.sentences import Sentence, sentence_of
from companion.language.templates import first_way, section

_MINUTES = (1, 2, 3, 5, 10, 15, 20, 25, 30, 45, 60)
_SECONDS = (5, 10, 15, 20, 30, 45, 60)
_COUNTS = (*range(1, 13), 15, 20, 25, 30)
_PACK_SIZES = (*range(10, 41), *range(42, 61, 2))
_MOST_NAMES_AT_ONCE = 4


@dataclass(frozen=True)
class Wish:
    """One thing that is asked for, by voice or by a control card."""

    kind: str
    meaning: str
    count: int = 1  # of an option, 0 is off


def quoted(name: str, /, *own: str, **blanks: object) -> Words:
    """The first way to say an entry of menu.toml, or the own words of a game added by the API."""
    known = name in Patterns(ENGLISH, "menu")
    return first_way("menu", name, **blanks) if known else next(iter(own), "")


class Menu:
    """The grammars for each stage of setting up, and the wishes that their sentences make."""

    def __init__(
        self, decks: Mapping[str, str], players: Iterable[str], language: Language
    ) -> None:
        self._titles, self._known, self._language = decks, tuple(players), language
        self._words = words = Patterns(language, "menu")
        self.colours = {colour: self._ways(f"colours.{colour}")[0] for colour in COLOURS}
        names = section(ENGLISH, "menu", "commands")
        commands = (self._slot("command", {n: words.ways(f"commands.{n}") for n in names}),)
        # Headings are everyday words, so they are listened for only when one is due.
        self.while_naming_headings: Grammar = (commands, (self._headings(),))
        self.while_learning: Grammar = (commands,)
        self.as_a_rule: Grammar = (commands, *self._choices(), *self._seatings())
        self.grammar: Grammar = (*self.as_a_rule, *self.while_naming_headings[1:])

    def wishes(self, text: str) -> list[Wish]:
        """What a line asks for, in the menu's language or in English."""
        if sentence := sentence_of(text, self.grammar):
            return self.wishes_in(sentence)
        return [] if self._language == ENGLISH else self._english.wishes(text)

    def wishes_in(self, sentence: Sentence) -> list[Wish]:
        meanings = sentence.meanings.values() if sentence.pattern in self.grammar else ()
        return [wish for wishes in meanings for wish in wishes]

    @cached_property
    def _english(self) -> "Menu":
        return Menu(self._titles, self._known, ENGLISH)

    def _choices(self) -> Iterator[Pattern]:
        word, ways = Wording(self._language), self._words.ways
        things = {
            "game": {
                name: [name, word(spec.title), *self._ways(f"games.{name}", *spec.other_names)]
                for name, spec in SPECS.items()
            },
            "deck": {name: [name, title] for name, title in self._titles.items()},
            "pack": {SNAKE_PACK: ways("choices.snake_pack"), "": ways("choices.bought_pack")},
        }
        for kind, names in things.items():
            yield from self._words.of(f"sentences.{kind}", {kind: self._slot(kind, names)})
        minutes = {str(count): self._counted("minute", count) for count in _MINUTES}
        yield (self._slot("minutes", {**minutes, "": ways("choices.no_limit")}),)
        yield (Slot(self._meanings(((wish,), each) for wish, each in self._particulars()), "wish"),)

    def _seatings(self) -> Iterator[Pattern]:
        players = {name: [name] for name in self._known}
        players |= {own: self._ways(f"colours.{each}") for each, own in self.colours.items()}
        yield from self._words.of("sentences.dealer", {"player": self._slot("dealer", players)})
        seats = [Wish("player", name) for name in self.colours.values()]
        parties = (
            ((*seats[:size], Wish("command", "seated")), self._counted("player", size))
            for size in range(1, len(seats) + 1)
        )
        yield (Slot(self._meanings(parties), "party"),)
        names = [self._slot("player", players, f"name{n}") for n in range(_MOST_NAMES_AT_ONCE)]
        also = one_of(*self._words.ways("sentences.and"))
        yield from ((*names[:count],) for count in range(1, len(names) + 1))
        yield from ((*names[:count], also, names[count]) for count in range(1, len(names)))

    def _headings(self) -> Slot:
        labels = self._words.ways("choices.headings")
        lowest = {f"{h}:low": self._words.ways("choices.lowest_wins", heading=h) for h in labels}
        return self._slot("heading", {label: [label] for label in labels} | lowest)

    def _particulars(self) -> Iterator[tuple[Wish, list[str]]]:
        def ways(
            name: str, blank: str = "", fillings: Iterable[str] = ("",), count: int = 0
        ) -> list[str]:
            each = ({blank: filling, "count": count} for filling in fillings)
            return [way for blanks in each for way in self._words.ways(f"choices.{name}", **blanks)]

        for name, option in every_option().items():
            spoken = self._ways(f"options.{name}", *option.spoken)
            yield Wish("option", name, 0), ways("option_off", "option", spoken)
            if not option.most:
                yield Wish("option", name), spoken
            for count in (each for each in _COUNTS if each <= (option.most or 0)):
                yield Wish("option", name, count), ways("option_count", "option", spoken, count)
        yield Wish("computer", ""), ways("computer")
        yield Wish("computer", "", 0), ways("no_computer")
        for level in LEVELS:
            yield Wish("computer", level), ways("level", "level", self._ways(f"levels.{level}"))
        turns = {way for spec in SPECS.values() for way in self._ways(f"turns.{spec.turn_name}")}
        yield Wish("turn", "", 0), ways("no_turn_limit", "turn", turns)
        yield from ((Wish("turn", "", n), ways("turn_limit", "turn", turns, n)) for n in _SECONDS)
        yield from ((Wish("teams", "", n), ways("teams", count=n)) for n in (2, 3))
        yield from ((Wish("cards", "", n), ways("cards", count=n)) for n in _PACK_SIZES)

    def _counted(self, noun: str, count: int) -> list[str]:
        entry = f"{noun}s" if count > 1 else f"one_{noun}"
        return self._words.ways(f"choices.{entry}", count=count)

    def _ways(self, name: str, *own: str) -> list[str]:
        """The wordings of an entry. A game added through the API has none, and gives its own."""
        return self._words.ways(name) if name in self._words else list(own)

    def _slot(self, kind: str, names: Mapping[str, Iterable[str]], field: str = "") -> Slot:
        meanings = self._meanings(((Wish(kind, each),), ways) for each, ways in names.items())
        return Slot(meanings, field or kind, from_deck=kind != "command")

    def _meanings(
        self, choices: Iterable[tuple[tuple[Wish, ...], Iterable[str]]]
    ) -> dict[str, tuple[Wish, ...]]:
        return {way: wishes for wishes, ways in choices for way in wordings(ways, self._language)}
