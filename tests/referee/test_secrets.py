"""Two games that differ only in what is hidden must look, sound and listen exactly alike."""

from companion.cli.live_view import panel
from companion.cli.output import caption
from companion.screen.captions import Captions
from companion.screen.scene import scene
from companion.screen.web import Form
from tests.helpers import FAMILIES, Sitting
from tests.screen.test_touch import Touched

QUESTIONS = (
    "help | score | whose turn | repeat | time | what is left | teach mode | who is winning"
    "| more help | tell me about that card | tell me about the Owl | tell me about the Tick"
)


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


def doubling(asha, ben, mended):
    """Ben's hand, pressed on a page, doubles one of Asha's cards."""
    game = Touched(FAMILIES, "hissteria", "Asha,Ben,Cara,Dev", teams=("Asha+Cara", "Ben+Dev"))
    captions, touch = Captions(), game.touch
    captions.follow(game.table)
    game.play(f"Asha shows {asha}")
    press = {"button": "show Ben", "sitting": touch.sitting, "revision": touch.revision}
    reply = touch.press(Form({**press, "answers": {"cards": ben.split("; ")}}))
    pages = [scene(touch) | {"sitting": ""}]
    for line in ("that was Cara's", "repeat", "Asha shows again", "undo", "Asha shows again"):
        game.play(line)
        pages.append(scene(touch) | {"sitting": ""})
    rest = all_that_is_given_out(game, f"Asha shows {mended} | Ben shows {ben} | that was Dev's")
    return reply["message"], [pages, list(captions.lines), rest]


def test_a_doubled_card_is_named_in_the_reply_to_that_press_and_nowhere_else():
    one, public = doubling("Owl; Hen; Ant", "Ant; Eel; Ray", "Owl; Hen; Cod")
    other, others_public = doubling("Bee; Fly; Tick", "Emu; Koi; Tick", "Bee; Fly; Jay")
    assert (one.partition(":")[0], other.partition(":")[0]) == ("Ant", "Tick")
    assert "Asha" not in one
    assert public == others_public


def among_three_names(secret):
    game = Touched(FAMILIES, "guess", "Asha,Ben,Cara", extras=(("three_names", 1),))
    game.play(f"show {secret}")
    page = scene(game.touch) | {"sitting": ""}
    names = game.last("names_offered")["cards"]
    return names, [page, *all_that_is_given_out(game, "i don't know | Ben gives up | undo 2")]


def test_each_of_three_names_gives_out_just_what_the_others_would():
    names, given_out = among_three_names("Owl")
    assert [among_three_names(name)[1] for name in names] == [given_out] * 3
