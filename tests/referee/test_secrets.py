"""Two games that differ only in what is hidden must look, sound and listen exactly alike."""

from companion.cli.live_view import panel
from companion.cli.output import caption
from tests.helpers import FAMILIES, Sitting

QUESTIONS = "help | score | whose turn | repeat | time | what is left"


def all_that_is_given_out(game, script):
    """After each line: the events with their speech, the terminal, and the grammar."""
    given_out = []
    game.table.audiences.append(lambda batch: given_out.extend(map(caption, batch)))
    for line in script.split("|"):
        given_out += game.play(f"{line} | {QUESTIONS}")
        given_out.append(panel(game.table, "", ""))
        given_out.append([[slot.spoken for slot in pattern] for pattern in game.table.grammar])
    game.resume()
    return [*given_out, *game.events]


def hissteria(a, b, c, d):
    game = Sitting(FAMILIES, "hissteria", "Asha,Ben,Cara,Dev", teams=("Asha+Cara", "Ben+Dev"))
    return all_that_is_given_out(
        game,
        f"Asha shows {a} | undo | Asha shows {a}x | Asha shows {a} | Ben shows {a}"
        f"| Ben shows {b}; Jay | Ben shows {b} | Cara shows {c} | Dev shows Jay; {d}"
        "| what is in the birds | Asha, can I have the Owl | undo | Cara, can I have the Owl"
        "| pause | resume | skip",
    )


def test_hidden_hands_change_nothing_that_is_given_out():
    one = hissteria("Hen; Cod; Owl", "Emu; Eel; Ant", "Bee; Fly; Ray", "Koi; Tick")
    other = hissteria("Owl; Bee; Fly", "Ray; Koi; Tick", "Hen; Emu; Cod", "Eel; Ant")
    assert one == other
    assert one != hissteria("Hen; Cod; Emu", "Owl; Eel; Ant", "Bee; Fly; Ray", "Koi; Tick")


def guess(secret, other):
    """Every card of this deck has the same clues, so nothing at all may differ."""
    game = Sitting(FAMILIES, "guess", "Asha,Ben,Cara")
    return all_that_is_given_out(
        game,
        f"Cara shows {secret}y | Ben shows {secret} | Cara shows {secret} | undo"
        f"| Cara shows {secret} | Cara shows {other} | Cara: Owl | Owl | cancel | Ben: Ant"
        "| next | repeat the clues | undo 2",
    )


def test_an_unguessed_card_changes_nothing_that_is_given_out():
    assert guess("Owl", "Eel") == guess("Tick", "Cod")
    assert guess("Owl", "Eel") != guess("Ant", "Eel")
