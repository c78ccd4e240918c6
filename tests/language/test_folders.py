"""Every language's folder is whole, and its examples mean what they say."""

from dataclasses import fields, is_dataclass, replace

import pytest

from companion.appliance.menu import Menu
from companion.base.language import ENGLISH, Language
from companion.decks.figures import Figure
from companion.decks.unlisted import SNAKE_PACK, unlisted_deck
from companion.games.phrases import Topic
from companion.language.grammar import match
from companion.language.tokens import tokens
from companion.referee.phrasebook import Phrasebook

SHIPPED = [Language(each.parent) for each in ENGLISH.folder.parent.glob("*/language.toml")]
PLAYERS = ("Asha", "Ben", "Cara")
each_language = pytest.mark.parametrize("language", SHIPPED, ids=lambda each: each.code)


def written(request):
    """Without what is left at its default, or worded for the table."""
    if isinstance(request, Figure):
        return str(request)
    if not is_dataclass(request):
        return repr(request)
    given = ((each, getattr(request, each.name)) for each in fields(request))
    shown = (f"{f.name}={written(v)}" for f, v in given if v != f.default and f.name != "advice")
    return f"{type(request).__name__}({', '.join(shown)})"


def as_learnt(deck):
    return replace(
        deck, by_picture=True, cards=tuple(replace(c, unread=("Girth",)) for c in deck.cards)
    )


@each_language
@pytest.mark.parametrize("file", ["phrases", "menu", "numbers", "units"])
def test_a_language_lacks_no_entry_and_has_no_stray(language, file):
    assert (language.folder / f"{file}.toml").is_file()
    free = {"parts", "also_said", "cardinals", "ordinals", "nicknames", "suggested_by"}
    for name, table in ENGLISH.data(file).items():
        if isinstance(table, dict) and name not in free:
            assert language.data(file).get(name, {}).keys() == table.keys(), name


@each_language
def test_each_phrase_has_an_example_that_means_what_it_should(language, snakes):
    assert (language.folder / "examples.toml").is_file()
    decks = {"": snakes, "learnt": as_learnt(snakes), "bought": unlisted_deck([SNAKE_PACK], 30)}
    decks["new"] = replace(decks["learnt"], pack_size=99)
    tables = {name: lines for name, lines in language.data("examples").items() if name != "menu"}
    shown, everything = set(), frozenset(Topic)
    for table, examples in tables.items():
        game, _, pack = table.partition(" ")
        book = Phrasebook(decks[pack], PLAYERS, game, language)
        meant = {line: book.understand_line(line, everything - {Topic.WHO}) for line in examples}
        assert {line: written(request) for line, request in meant.items()} == examples
        for line, request in meant.items():
            words = tokens(line)
            for phrase in book.phrases(everything):
                if (found := match(phrase.pattern, words)) is not None:
                    shown |= {phrase.name} if phrase.build(**found) == request else set()
    assert shown == ENGLISH.data("phrases")["phrases"].keys()


@each_language
def test_the_menus_examples_mean_what_they_should(language):
    menu, examples = (
        Menu({"snakes": "Indian Snakes"}, PLAYERS, language),
        language.data("examples")["menu"],
    )
    colours = {own: colour for colour, own in menu.colours.items()}

    def meaning(line):
        wishes = (
            (w.kind, colours.get(w.meaning, w.meaning), str(w.count)) for w in menu.wishes(line)
        )
        return ", ".join(" ".join(filter(None, wish)) for wish in wishes)

    assert {line: meaning(line) for line in examples} == examples
