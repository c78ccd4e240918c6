"""Every text is a message that a translator can find, and is worded only as it leaves."""

import ast
import re
from string import Formatter

import pytest

from companion.base.errors import BadInput
from companion.base.language import find_language
from companion.base.messages import Wording, by_place, digits, listed, msg, plural
from scripts import catalogues
from tests.helpers import ROOT, companion

SOURCES = {
    path.relative_to(ROOT): ast.parse(path.read_text("utf-8"))
    for path in ROOT.glob("companion/**/*.py")
}
TEXTS_OF = {"msg": slice(0, 1), "plural": slice(0, 2), "msg_in": slice(1, 2)}
SENTENCE = re.compile(r"(^|\{\} )[A-Z{][\w'},]* (?=.*[a-z]{2}).*\S[.?!]$", re.DOTALL)
# Their sentences are a deck's own text, or what release 0.2.0 stored.
DATA = {f"companion/{name}.py" for name in ("importing/export", "learning/pickled_draft")}
GERMAN = r"""
msgid ""
msgstr ""
"Language: de\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

msgid "{player} has {cards}."
msgstr "{cards} hält {player}."

msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "{count} Karte"
msgstr[1] "{count} Karten"

msgid "{player} is out."
msgstr "{spieler} ist raus."

#, fuzzy
msgid "Skipped."
msgstr "Gesprungen."
"""


def calls(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and (texts := TEXTS_OF.get(getattr(node.func, "id", ""))):
            yield node, node.args[texts]


def test_every_message_is_a_literal_whose_blanks_are_all_given():
    for path, tree in SOURCES.items():
        for call, texts in calls(tree):
            where = f"{path}:{call.lineno}"
            assert all(isinstance(text, ast.Constant) for text in texts), where
            blanks = [each for text in texts for each in Formatter().parse(text.value) if each[1]]
            assert not any(spec or conversion for _, _, spec, conversion in blanks), where
            given = {each.arg for each in call.keywords} | ({"count"} if len(texts) > 1 else set())
            assert None in given or {each[1] for each in blanks} <= given, where


@pytest.mark.slow
def test_no_sentence_is_left_outside_a_message():
    left = []
    for path, tree in SOURCES.items():
        fine = {text for _, texts in calls(tree) for text in texts}
        fine |= {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in (each for each in ast.walk(tree) if each not in fine and str(path) not in DATA):
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            text = "".join(str(p.value) if isinstance(p, ast.Constant) else "{}" for p in parts)
            if SENTENCE.search(text):
                left.append(f"{path}:{node.lineno}: {text}")
    assert set(left) == set()


@pytest.mark.slow
def test_the_template_has_just_the_messages_of_the_source():
    kept = catalogues.read(catalogues.TEMPLATE)
    faults = list(catalogues.differences(kept, catalogues.gathered()))
    assert faults == [], "run scripts/messages update"


@pytest.fixture
def german(home):
    """As Notepad saves it."""
    (folder := home / "languages" / "de").mkdir(parents=True)
    (folder / "language.toml").write_text('name = "Deutsch"\nlocale = "de"', "utf-8-sig")
    (folder / "messages.po").write_text(GERMAN, "utf-8-sig", newline="\r\n")
    return Wording(find_language("de"))


def test_a_translation_has_its_own_order_plurals_lists_and_marks(german):
    def has(count):
        cards = plural("{count} card", "{count} cards", count)
        return msg("{player} has {cards}.", player="{cards}", cards=cards)

    assert german(has(1)) == "1 Karte hält {cards}."
    assert german(has(1.5)) == "1,5 Karten hält {cards}."
    assert str(BadInput(has(2))) == "{cards} has 2 cards."
    assert german(listed(["A", "B", digits(1234.5, ",.1f")], "or")) == "A, B oder 1.234,5"


def test_a_translation_that_is_missing_unchecked_or_has_the_wrong_blanks_is_passed_over(german):
    assert german(msg("{player} is out.", player="Ben")) == "Ben is out."
    assert german(msg("Skipped.")) == "Skipped."
    assert german(msg("Play on.")) == "Play on."


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "text"),
    [("language.toml", "name = Deutsch"), ("language.toml", 'name = "D"\nlocale = "zz_9"'),
     ("units.toml", "["), ("messages.po", 'msgid "a"\noops')],
)  # fmt: skip
def test_a_damaged_language_is_refused_by_the_name_of_its_file(german, home, file, text):
    (home / "languages" / "de" / file).write_text(text)
    done = companion("deck", "list", "--language", "de")
    assert (done.returncode, done.stdout) == (2, "")
    assert file in done.stderr and "Traceback" not in done.stderr


def test_advice_names_a_flag_in_the_terminal_and_a_control_on_the_page():
    advice = by_place(terminal="--sheet", page="below")
    assert (Wording()(advice), Wording(on_page=True)(advice)) == ("--sheet", "below")
