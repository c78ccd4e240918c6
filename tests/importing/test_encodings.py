import os
import shlex

import chardet
import pexpect
import pytest

from companion.base.errors import BadInput
from companion.base.text import OLD_ENCODINGS
from companion.cli.main import main
from companion.decks.library import find_deck
from companion.host.lines import read_lines
from companion.importing.sources import ENCODINGS
from tests.helpers import COMMAND

FRENCH = "Nom,Poids,Année\nÉléphant,5000,1758\nGuépard,50,1775\nZèbre,300,1824\nHyène,60,1777\n"
GERMAN = "Name;Größe;Alter\nLöwe;190;14\nBär;220;25\nKänguru;150;8\nEichhörnchen;22;3\n"
POLISH = "Nazwa;Długość;Waga\nŻubr;300;600\nŁoś;280;500\nNiedźwiedź;220;300\nJeleń;200;200\n"
HINDI = "नाम,लंबाई,वज़न\nशेर,190,180\nहाथी,600,4000\n"
PLAYERS = "Name,Goals,Value\nPelé,77,£5m\nMüller,68,£3m\nKane,69,£90m\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, each) for text in (FRENCH, GERMAN) for each in ("cp1252", "mac-roman")),
        (GERMAN, "cp850"),
        (POLISH, "cp1250"),
        *(
            (text, each)
            for text in (POLISH, HINDI)
            for each in ("utf-16", "utf-16-le", "utf-16-be")
        ),
    ],
)
def test_a_sheet_in_any_usual_encoding_is_the_same_deck(understood, text, encoding):
    found = understood(text.encode(encoding))
    assert found.deck == understood(text).deck
    shown = [note for note in found.notes if "not Unicode" in note]
    assert [found.deck.cards[0].name in note for note in shown] == [True] * ("utf" not in encoding)


def test_a_fault_is_told_with_the_letters_as_read(read):
    rows = "".join(f"Car {n},{n}\n" for n in range(20))
    with pytest.raises(BadInput, match=r"'Ł5'.*Read as Windows Central European \(cp1250\).*Ł5"):
        read(f"Name,Cost\n{rows}Mini,£5".encode("cp1252"), encoding="cp1250")


def test_a_sheet_whose_tail_is_zeros_is_refused(read):
    with pytest.raises(BadInput, match="line 3: the file is damaged"):
        read(b"Name,Size\nAnt,1\nBee,98" + bytes(40))


def test_letters_are_mended_in_a_terminal_and_stay_so(tmp_path):
    (sheet := tmp_path / "players.csv").write_bytes(PLAYERS.encode("cp850"))
    command = [*COMMAND[1:], "deck", "import", str(sheet)]
    terminal = pexpect.spawn(COMMAND[0], [*command, "--encoding", "mac-roman"], encoding="utf-8")
    for shown, answer in (("MÅller", "letters"), (r"cp 850 +Pelé, £5m, Müller", "cp850")):
        terminal.expect(shown, timeout=60)
        terminal.expect("Number or name")
        terminal.sendline(answer)
    terminal.expect("Number or name")
    terminal.sendline("yes")
    terminal.expect(pexpect.EOF)
    sheet.write_bytes(f"{PLAYERS}Özil,23,£9m\n".encode("cp850"))
    assert b"--encoding cp850" in pexpect.run(COMMAND[0] + " " + " ".join([*command, "--yes"]))
    cards = [(card.name, card.values["Value"]) for card in find_deck("players").cards]
    assert cards == [("Pelé", 5e6), ("Müller", 3e6), ("Kane", 9e7), ("Özil", 9e6)]


@pytest.mark.slow
def test_the_command_that_is_suggested_names_the_deck_just_made(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "football.csv").write_text(PLAYERS, "utf-8")
    for out in (["--out", "football"], ["--out", "Ben's team"], []):
        main(["deck", "import", "football.csv", "--yes", *out])
        suggested = shlex.split(capsys.readouterr().out.splitlines()[-1])
        assert find_deck(suggested[suggested.index("print") + 1]).cards[0].name == "Pelé"


def test_a_piped_script_may_begin_without_accents():
    reading, writing = os.pipe()
    os.write(writing, b"Ben: length\n" + "Zoë".encode()[:2])
    lines = read_lines(reading)
    assert next(lines) == "Ben: length"
    os.write(writing, "ë: speed".encode())
    os.close(writing)
    assert list(lines) == ["Zoë: speed"]
    os.close(reading)


def test_every_encoding_that_can_be_detected_has_a_name():
    assert list(ENCODINGS) == list(OLD_ENCODINGS)


def test_a_sheets_encoding_is_detected_once(read, monkeypatch):
    seen, detect = [], chardet.detect
    monkeypatch.setattr(
        chardet, "detect", lambda data, **how: seen.append(data) or detect(data, **how)
    )
    assert len(read(data := f"{FRENCH}Âne,250,1758\n".encode("cp1252")).cards) == 5
    assert seen == [data]
