"""Bare `companion` in a real terminal."""

import io

import pexpect
import pytest

from companion.decks.library import find_deck
from tests.helpers import COMMAND

pytestmark = pytest.mark.slow


def terminal(monkeypatch, *args):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("PROMPT_TOOLKIT_NO_CPR", "1")
    return pexpect.spawn(COMMAND[0], [*COMMAND[1:], *args], encoding="utf-8", timeout=60)


def converse(child, *exchanges):
    for expected, answer in exchanges:
        child.expect_exact(expected)
        child.send(answer)
    child.expect(pexpect.EOF)
    child.close()
    assert "Traceback" not in child.before
    assert child.exitstatus == 0


def test_a_game_is_set_up_by_questions_left_and_resumed(monkeypatch):
    converse(
        terminal(monkeypatch),
        ("Which cards", "ours\r"),
        ("Which game?", "\r"),
        ("Which deck?", "snakes\r"),
        ("Who is playing?", "Asha, asha\r"),
        ("given twice", "Asha and Ben\r"),
        ("[10]", "\r"),
        ("Press Enter to start", "\r"),
        ("Classic, 10 minutes", ""),
        ("Waiting:", "length\rking cobra\rcommon krait\r"),
        ("Asha wins", "\x03"),
        ("companion resume", ""),
    )
    converse(
        terminal(monkeypatch),
        ("Carry on: Classic for Asha and Ben", "2\r"),
        ("Asha has 19 cards", "\x03"),
    )
    converse(
        terminal(monkeypatch, "resume"),
        ("Asha has 19 cards", ""),
        ("Waiting:", "end game\r"),
        ("Asha wins the game", ""),
    )


def test_a_finished_game_offers_another(monkeypatch):
    game = ("--game", "trump", "--deck", "snakes", "--players", "Asha,Ben", "--mic", "none")
    converse(
        terminal(monkeypatch, "play", *game),
        ("Waiting:", "recount Asha 36, Ben 0\r"),
        ("Another game?", "play again\r"),
        ("Asha deals", "resume\r"),
        ("Ben, your call", "end game\r"),
    )


def test_a_typed_hand_does_not_stay_on_the_screen(monkeypatch):
    child = terminal(monkeypatch, "play", "--game", "hissteria", "--mic", "none")
    child.logfile_read = screen = io.StringIO()
    converse(
        child,
        ("Which cards", "ours\r"),
        ("Which deck?", "snakes\r"),
        ("Who is playing?", "Asha Ben Cara Dev\r"),
        ("[Asha+Cara,Ben+Dev]", "\r"),
        ("How are asks answered?", "checked\r"),
        ("[10]", "\r"),
        ("Press Enter to start", "\r"),
        ("Waiting:", "show dhaman; daboia\r"),
        ("7 more to show", "quit\r"),
    )
    assert "       > show" not in screen.getvalue()
    assert "Russell" not in screen.getvalue()


def test_the_published_snake_pack_is_ready_made_and_never_overruled(monkeypatch):
    converse(
        terminal(monkeypatch, "play", "--mic", "none"),
        ("Which cards", "snakes\r"),
        ("Which game?", "trump\r"),
        ("How many cards", "40\r"),
        ("Who is playing?", "Asha Ben\r"),
        ("[10]", "\r"),
        ("deal all 40 cards", "\r"),
        ("Waiting:", "venom 77\r3\rend game\r"),
        ("Asha wins the game, with 21 cards", ""),
    )


def test_an_import_can_be_corrected_at_its_prompts(monkeypatch, tmp_path):
    (tmp_path / "runners.csv").write_text("Name,Lap\nAnt,50\nBee,40\n")
    converse(
        terminal(monkeypatch, "deck", "import", str(tmp_path / "runners.csv")),
        ("Is that right?", "lowest\r"),
        ("Which columns?", "lop\r"),
        ("no column 'lop'", "lowest\rlap\r"),
        ("lowest wins, because you said so", "\r"),
    )
    assert find_deck("runners").categories[0].wins == "low"
