"""Bare `companion` in a real terminal."""

import io

import pexpect

from tests.helpers import COMMAND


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
        ("Which game?", "\r"),
        ("Which deck?", "snakes\r"),
        ("Who is playing?", "Asha, asha\r"),
        ("given twice", "Asha and Ben\r"),
        ("[10]", "\r"),
        ("[y/N]", "n\r"),
        ("Press Enter to start", "\r"),
        ("Classic, 10 minutes", ""),
        ("Waiting:", "length\rking cobra\rcommon krait\r"),
        ("Asha wins", "\x03"),
        ("companion resume", ""),
    )
    converse(
        terminal(monkeypatch, "resume"),
        ("Asha has 19 cards", ""),
        ("Waiting:", "end game\r"),
        ("Asha wins the game", ""),
    )


def test_a_typed_hand_does_not_stay_on_the_screen(monkeypatch):
    child = terminal(monkeypatch, "play", "--game", "hissteria", "--mic", "none")
    child.logfile_read = screen = io.StringIO()
    converse(
        child,
        ("Which deck?", "\r"),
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
