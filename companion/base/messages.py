"""A message is something to say, with its arguments. It is worded where it leaves the program."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from companion.base.language import ENGLISH, Language, ListStyle
from companion.base.text import closest


class Message:
    """Something to say. `how(word, *arguments)` gives its text, in the Wording `word`.

    As a string it is in English. It is no dataclass, or `asdict` would take it apart.
    """

    def __init__(self, how: Callable[..., str], *arguments: Any) -> None:
        self.how, self.arguments = how, arguments

    def __str__(self) -> str:
        return IN_ENGLISH(self)

    def __repr__(self) -> str:
        return f"<Message {str(self)!r}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.how)

    def __deepcopy__(self, _: object) -> "Message":
        return self  # an argument may be a whole deck

    # A game added through the API may put its own plain strings round ours.
    def __add__(self, after: "Words") -> "Words":
        return sentences(self, after, between="")

    def __radd__(self, before: str) -> "Words":
        return sentences(before, self, between="")


Words = str | Message  # a string is a user's own text, or comes from a game added through the API


class WordedError(Exception):
    """A failure or a refusal whose words are fit to show. As a string, it is in English."""

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.words = words


@dataclass(frozen=True)
class Wording:
    """The way into one language, for the voice, a page, the terminal or paper."""

    language: Language = ENGLISH
    on_page: bool = False

    def __call__(self, thing: object) -> str:
        if isinstance(thing, Message):
            return thing.how(self, *thing.arguments)
        if isinstance(thing, WordedError):
            return self(thing.words)
        if isinstance(thing, float):
            return self.language.with_own_marks(f"{round(thing, 2):g}")
        return str(thing)


IN_ENGLISH = Wording()


def msg(text: str, /, **blanks: object) -> Message:
    """`text` must be a literal, for Babel to find: msg("{player} is out.", player=name)."""
    return Message(_filled, None, text, blanks)


def msg_in(context: str, text: str, /, **blanks: object) -> Message:
    """For a short text that a translator could take in two senses."""
    return Message(_filled, context, text, blanks)


def plural(one: str, several: str, count: float, /, **blanks: object) -> Message:
    """plural("{count} card", "{count} cards", 3)."""
    return Message(_counted, one, several, count, blanks)


def sentences(*parts: Words | None, between: str = " ") -> Words:
    """Whole sentences, lines or items, one after another. Empty ones are left out."""
    said = tuple(filter(None, parts))
    return Message(_joined, between, said) if len(said) > 1 else said[0] if said else ""


def listed(items: Iterable[Words], style: ListStyle = "standard") -> Words:
    """'a, b and c'."""
    each = tuple(items)
    return Message(_listed, each, style) if len(each) > 1 else each[0] if each else ""


def listed_up_to(most: int, items: Iterable[Words]) -> Words:
    """'a, b and 3 more'."""
    each = tuple(items)
    more = [plural("{count} more", "{count} more", len(each) - most)] if len(each) > most else []
    return listed([*each[:most], *more])


def did_you_mean(text: str, names: Iterable[str]) -> Words:
    """A sentence to follow a message, or nothing."""
    name = closest(text, names)
    return msg("Did you mean {name}?", name=name) if name else ""


def digits(number: float, spec: str) -> Message:
    """A number in one of Python's formats, such as ",.1f", with the language's own marks."""
    return Message(_digits, number, spec)


def by_place(*, terminal: Words, page: Words) -> Message:
    """Advice that names a flag in the terminal, and a control on the page."""
    return Message(_by_place, terminal, page)


def _filled(word: Wording, context: str | None, text: str, blanks: dict[str, object]) -> str:
    catalogue = word.language.catalogue
    template = catalogue.pgettext(context, text) if context else catalogue.gettext(text)
    return template.format_map({name: word(each) for name, each in blanks.items()})


def _counted(word: Wording, one: str, several: str, count: float, blanks: dict[str, object]) -> str:
    whole = int(count) if count == int(count) else 2  # gettext has no rule for fractions
    template = word.language.catalogue.ngettext(one, several, whole)
    return template.format_map({n: word(each) for n, each in {"count": count, **blanks}.items()})


def _joined(word: Wording, between: str, parts: tuple[Words, ...]) -> str:
    return between.join(filter(None, map(word, parts)))


def _listed(word: Wording, items: tuple[Words, ...], style: ListStyle) -> str:
    return word.language.listed([word(item) for item in items], style)


def _digits(word: Wording, number: float, spec: str) -> str:
    return word.language.with_own_marks(format(number, spec))


def _by_place(word: Wording, terminal: Words, page: Words) -> str:
    return word(page if word.on_page else terminal)
