"""A language is a folder of data. The made-up one beside this file has another word order."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.appliance.lobby import Lobby
from companion.base.errors import BadInput
from companion.base.language import find_language
from companion.base.messages import Wording
from companion.decks.figures import read_figure
from companion.decks.library import deck_titles
from companion.decks.unlisted import unlisted_deck
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.catalogue import SPECS
from companion.games.choices import Choices
from companion.games.phrases import Topic
from companion.host.devices import Devices
from companion.host.host import Host
from companion.host.modes import Mode
from companion.language.grammar import fits
from companion.language.numbers import spoken_figure
from companion.language.spoken_figures import figure_steps
from companion.referee.phrasebook import Phrasebook
from companion.storage.journal import Journal
from tests.helpers import ANIMALS, Sitting, bare_english

ALL, PLAYERS = frozenset(Topic), ("Asha", "Mary Ann")


@pytest.fixture
def backwards(home):
    shutil.copytree(Path(__file__).parent / "backwards", home / "languages" / "backwards")
    return find_language("backwards")


def test_two_tables_play_side_by_side_each_by_its_own_phrases(backwards, snakes):
    own, english = Sitting(snakes, language="backwards"), Sitting(snakes)
    assert fits(own.table.grammar, "length mi kalo") and not fits(
        own.table.grammar, "i call length"
    )
    assert fits(english.table.grammar, "i call length")
    own.table.hear("fünfhunderteinundsiebzig zentiks length kalo")
    assert english.kinds("length mi kalo") == ["refused"]
    assert english.kinds("I call length") == ["called"]
    own.play("Asha King Cobra montrü|Ben Common Krait montrü")
    assert own.last("round_won")["counts"] == {"Asha": 19, "Ben": 17}
    assert "fünfhunderteinundsiebzig" in own.last("round_won")["say"]


def test_a_scripts_english_lines_are_understood_in_it(backwards, snakes):
    script = (
        "Asha: length 571 please|Asha shows King Cobra|Ben shows the Common Krait|score|undo|"
        "recount Asha 20, Ben 16|I call girth|end game"
    )
    own, english = Sitting(snakes, language="backwards"), Sitting(snakes)
    assert [e["event"] for e in own.play(script)] == [e["event"] for e in english.play(script)]
    assert own.scores == english.scores == {"Asha": 20, "Ben": 16}


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("plix tally", rq.Query("score")),
        ("da Mary Ann esto", mv.Reassign("Mary Ann")),
        ("3 Asha, 6 Mary Ann rekalko", mv.Recount({"Asha": 3, "Mary Ann": 6})),
        ("undo zwölf", rq.Undo(12)),
        ("dreihunderteins Asha havo", mv.Value(301, "Asha")),
        ("1.250 Asha havo", mv.Value(1250, "Asha")),
        ("Asha: I call size 1.250", mv.Call("Size", 1.25, "Asha")),
        (
            "etwa zwei Komma fünf metriks Asha havo",
            mv.Value(2.5, "Asha", figure=read_figure("~2.5 metres")),
        ),
    ],
)
def test_its_words_and_numbers_are_read(backwards, line, meaning):
    book = Phrasebook(unlisted_deck(["Size"], 10), PLAYERS, "classic", backwards)
    assert book.understand_line(line, ALL) == meaning


def test_what_is_shown_follows_the_reader_and_sheets_stay_english(backwards):
    phrases = Phrasebook(ANIMALS, PLAYERS).phrases(ALL)
    label = next(each.wording for each in phrases if each.fixed == rq.Query("score"))
    assert (str(label), Wording(backwards)(label)) == ("Score", "Tally telk")
    assert Wording(backwards)(spoken_figure(read_figure("2 m"))) == "metriks zwei"
    assert read_figure("zwei") is None


@pytest.mark.parametrize("name", ["Tally", "Undo"])
def test_no_player_is_called_by_a_command_of_either_language(backwards, name):
    with pytest.raises(BadInput, match="as a command"):
        Choices("classic", ("Asha", name), language="backwards").setup()


def test_the_appliance_sets_up_a_game_in_it(backwards):
    devices = Devices(language="backwards")
    with closing(Journal()) as journal, Host(journal, devices, mode=Mode.SCRIPTED_SERVICE) as host:
        host.lobby = Lobby(host)
        host.read(
            ["snakes", "classic ludo", "ruga and blue", "jes", "minuti zehn", "yes", "length kalo"]
        )
        host.run()
        assert (host.table.setup.players, host.table.setup.seconds) == (("Ruga", "Blue"), 600)
        assert host.table.game.view().category == "Length"


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("{player} (goes|leaves", "brackets do not match"),
        ("{player} goes]", "brackets do not match"),
        ("{spieler} goes", "{spieler} has no meaning"),
        ("{player} <goes>", "<goes> has no meaning"),
        ("{player} <loop>", "<loop> has no meaning"),
        ("", "Give it some words"),
        ("goes", "lacks {player}"),
        ("[{player}] goes", "inside brackets"),
        ("{player} goes|leaves", "round brackets"),
    ],
)
def test_a_mistake_in_a_template_is_named(backwards, template, cause):
    text = f'[parts]\nloop = "(a|<loop>)"\n[phrases]\nleave = "{template}"'
    (backwards.folder / "phrases.toml").write_text(text)
    with pytest.raises(BadInput) as error:
        Phrasebook(ANIMALS, PLAYERS, "classic", backwards)
    assert all(part in str(error.value) for part in ("phrases.toml", cause))


def test_a_mistaken_place_among_the_ways_to_say_a_figure_is_named(backwards):
    (backwards.folder / "figures.toml").write_text('numbers = [["START", "uno", "ENDE"]]')
    with pytest.raises(BadInput, match=r"figures\.toml.*ENDE has no meaning"):
        figure_steps(frozenset(), frozenset(), backwards)


def test_the_appliance_and_advice_speak_no_bare_english(pseudo, snakes):
    lines = "help|bought pack|no|snakes|guess|help|red|blue|yes|ten minutes|5 rounds"
    lines += "|bought pack|speed|that's all"
    devices, said = Devices(language="pseudo"), []
    with closing(Journal()) as journal, Host(journal, devices, mode=Mode.SCRIPTED_SERVICE) as host:
        host.say = said.append
        lobby = Lobby(host)
        lobby.prepare()
        for line in lines.split("|"):
            lobby.type_line(line)
    said += [Phrasebook(snakes, PLAYERS, game, pseudo).help(ALL) for game in SPECS]
    labels = [category.label for category in snakes.categories]
    text = " ".join(map(Wording(pseudo), said))
    assert len(said) == 18
    assert not bare_english(text, *PLAYERS, *labels, *deck_titles().values())
