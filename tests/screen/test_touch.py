"""Buttons and presses, on a real table."""

import json
import random
from collections import Counter

import pytest

from companion.base.errors import BadInput
from companion.base.messages import IN_ENGLISH
from companion.decks.unlisted import unlisted_deck
from companion.games.phrases import Topic, simple
from companion.games.requests import Query
from companion.screen.buzzers import HOLD_SECONDS
from companion.screen.scene import scene
from companion.screen.touch import AT_ONCE_SECONDS, Touch
from companion.screen.web import Form
from companion.screen.wording import as_json
from tests.helpers import ANIMALS, FAMILIES, Sitting, named

FOUR = "Asha,Ben,Cara,Dev"
TEAMS = {"players": FOUR, "teams": ("Asha+Cara", "Ben+Dev")}
PACK = unlisted_deck(["Speed", "Price:low"], 6)
HANDS = "Asha shows Owl;Cod;Ant|Ben shows Hen;Eel;Bee|Cara shows Emu;Ray;Fly|Dev shows Jay;Koi;Tick"


class Touched(Sitting):
    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.seconds = 0.0
        self.touch = Touch(self.table, lambda: self.seconds)

    def press(self, button, seen=None, page="one", **answers):
        touch = self.touch
        revision = touch.revision if seen is None else seen
        fields = {"sitting": touch.sitting, "revision": revision, "page": page, "answers": answers}
        return touch.press(Form({"button": button, **fields}))["outcome"]

    def labels(self, place="main"):
        return [str(each["label"]) for each in self.touch.offered() if each["place"] == place]

    def count(self, event):
        return len(named(self.events, event))


def test_what_a_button_needs_is_foreseen_once_for_each_drawing():
    game, asked = Touched(FAMILIES, "hissteria", **TEAMS), []
    game.press("show Asha", cards=["Owl", "Cod", "Ant"])
    game.table.foresee = lambda each, real=game.table.foresee: asked.append(each) or real(each)
    undo = next(each for each in scene(game.touch)["buttons"] if each["id"] == "undo")
    assert undo["pages"] == ["one"] and max(map(asked.count, asked)) == 1


def guessing(**options):
    game = Touched(FAMILIES, "guess", FOUR, **options)
    game.press("show Dev", cards="Owl")
    return game


@pytest.mark.parametrize(
    ("before", "button", "event"),
    [
        ("score", "call Size", "called"),
        ("size|show Ant|show Bee", "undo", "undone"),
        ("score", "Skip", "round_skipped"),
        ("score", "pause", "paused"),
        ("score", "Query about=time", "time"),
    ],
)
@pytest.mark.parametrize("page", ["one", "two"])
def test_two_presses_from_the_same_view_make_one_move(before, button, event, page):
    game = Touched()
    game.play(before)
    seen = game.touch.revision
    game.press(button, seen)
    game.seconds += 60
    assert game.press(button, seen, page) == "late"
    assert (game.count(event), game.count("resumed")) == (1, 0)


def test_a_second_phone_is_too_late_even_if_the_news_reached_it_first():
    game = guessing()
    assert [game.press("next"), game.press("next", page="two")] == ["made", "late"]
    assert [game.press("pause"), game.press("pause", page="two")] == ["made", "late"]
    game.seconds += AT_ONCE_SECONDS
    assert game.press("pause", page="two") == "made"


def test_a_press_is_too_late_once_a_voice_has_moved_the_game_on():
    game = guessing()
    seen = game.touch.revision
    game.play("next")
    assert [game.press("next", seen), game.press("undo", seen)] == ["late", "late"]
    game.play("Asha: owl|Asha shows Hen")
    assert game.press("guess Ben", seen, fitting="Owl") == "late"


def test_a_press_from_another_game_is_too_late():
    game, earlier = Touched(), Touched().touch
    form = Form({"button": "call Size", "sitting": earlier.sitting, "revision": 99})
    assert game.touch.press(form)["outcome"] == "late"


def test_different_players_cards_are_both_kept_and_one_players_second_is_not():
    game = Touched(players="Asha,Ben,Cara")
    game.press("call Size")
    seen = game.touch.revision
    presses = [("Cara", "Owl"), ("Cara", "Eel"), ("Asha", "Ant"), ("Ben", "Bee")]
    outcomes = [game.press(f"show {who}", seen, who, cards=card) for who, card in presses]
    assert outcomes == ["made", "late", "made", "made"]
    assert game.last("round_won")["player"] == "Cara"


def test_different_players_guesses_are_both_kept():
    game = guessing()
    seen = game.touch.revision
    game.play("next")
    for who, card in [("Asha", "Hen"), ("Asha", "Emu"), ("Ben", "Hen")]:
        game.press(f"guess {who}", seen, who, fitting=card)
    assert [each["player"] for each in named(game.events, "guessed")] == ["Asha", "Ben"]


def test_two_drops_and_an_ask_at_once_are_all_kept():
    game = Touched(FAMILIES, "hissteria", **TEAMS)
    game.play(HANDS)
    seen = game.touch.revision
    outcomes = [
        game.press("drop", seen, set="Fish", player="Asha"),
        game.press("drop", seen, "two", set="Bugs", player="Ben"),
        game.press("ask Asha", seen, "three", fitting="Owl"),
        game.press("drop", seen, "four", set="Fish", player="Cara"),
    ]
    assert outcomes == ["made", "made", "made", "late"]


def test_the_first_to_buzz_owns_a_spoken_guess_and_the_next_in_line_follows():
    game = guessing()
    seen = game.touch.revision
    for who in ("Cara", "Asha", "Ben"):
        game.press(f"buzz {who}", seen, who)
    assert str(scene(game.touch)["prompt"]).startswith("Cara was first")
    assert game.press("guess Asha", fitting="Owl") == "late"
    game.table.hear("hen")
    assert (game.last("guessed")["player"], game.touch.buzzers.holder) == ("Cara", "Asha")
    game.press("pass Asha", page="Asha")
    game.table.pass_time(HOLD_SECONDS - 1)
    game.touch.buzzers.check_time()
    assert game.touch.buzzers.holder == "Ben"
    game.table.pass_time(1)
    game.touch.buzzers.check_time()
    game.table.hear("emu")
    assert game.last("question")["say"] == "Who said Emu?"


@pytest.mark.parametrize("line", ["next", "we give up", "skip"])
def test_nobody_else_can_end_the_card_while_a_player_holds_the_buzz(line):
    game = guessing()
    game.press("next")
    assert "Give up" in game.labels()
    game.press("buzz Cara", page="Cara")
    assert not {"Give up", "Skip", "Someone gives up"} & {*game.labels(), *game.labels("more")}
    assert game.said(line) == "Cara has buzzed, and answers first."
    game.press("pass Cara", page="Cara")
    game.play(line)
    assert game.count("revealed") == 1


@pytest.mark.parametrize("meanwhile", ["undo", "Asha shows again", "pause|resume"])
def test_a_hand_that_is_being_picked_outlasts_what_others_do(meanwhile):
    game = Touched(FAMILIES, "hissteria", **TEAMS)
    seen = game.touch.revision
    game.play(f"Asha shows Owl;Cod;Ant|{meanwhile}")
    assert game.press("show Ben", seen, "two", cards=["Hen", "Eel", "Bee"]) == "made"


@pytest.mark.parametrize(
    ("heard", "labels", "button", "event"),
    [
        ("hen", [*FOUR.split(","), "Cancel"], "who Ben", "guessed"),
        ("end the game", ["Yes", "No"], "yes", "game_over"),
    ],
)
def test_the_referees_questions_can_be_answered_by_touch(heard, labels, button, event):
    game = guessing()
    game.table.hear(heard)
    assert game.labels() == labels
    game.press(button)
    assert game.count(event) == 1


def test_a_vague_name_is_settled_by_touch(snakes):
    game = Touched(snakes, "guess")
    game.play("Ben shows Burmese Python|python")
    game.press("which Burmese Python")
    assert game.scores["Asha"] == 10


def test_a_recount_and_a_refused_card_are_put_right_by_touch():
    game = Touched()
    game.press("StartRecount")
    for count in ("4", "5"):
        game.press("count", value=count)
    assert game.scores == {"Asha": 4, "Ben": 5}
    game.play("size|show Owl|show Ant|size")
    assert game.press("show Ben", cards="Owl") == "refused"
    game.press("allow")
    assert game.table.game.view().shown == ("Ben",)


def test_a_new_phrase_gets_a_button_by_itself(monkeypatch):
    game = Touched()
    known, new = game.table.phrasebook.phrases, simple(Topic.ALWAYS, Query("left"), "what remains")
    monkeypatch.setattr(game.table.phrasebook, "phrases", lambda topics: (*known(topics), new))
    assert game.press("Query about=left") == "made"
    assert game.count("facts") == 1


@pytest.mark.parametrize("answer", ["Yeti", 7, None, ["Owl"]])
def test_an_answer_that_was_not_offered_is_bad_input(answer):
    with pytest.raises(BadInput) as error:
        Touched().press("show Asha", cards=answer)
    assert "Yeti" not in str(error.value)


def any_answer(ask, deck, chance):
    cards = [card.name for card in deck.cards if not ask["options"] or card.set in ask["options"]]
    if ask["kind"] == "number":
        return str(chance.randrange(4))
    if ask["kind"] == "cards":
        return [chance.choice(cards)]
    return str(chance.choice(cards if ask["kind"] == "card" else ask["options"]))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("deck", "name", "options", "own"),
    [
        (ANIMALS, "classic", {"open_stage": True}, "Call Show BareFigure Reassign Allow"),
        (PACK, "trump", {}, "Call Value Declare"),
        (FAMILIES, "guess", {"players": FOUR}, "Show Guess Next"),
        (FAMILIES, "guess", {"shuffle": 3}, "Guess Next"),
        (PACK, "guess", {"players": FOUR}, "Judge Next"),
        (FAMILIES, "hissteria", TEAMS, "Show Ask Drop Reassign"),
        (FAMILIES, "hissteria", TEAMS | {"honour": True}, "Show Ask Drop Answer Next"),
    ],
)
def test_any_button_can_be_pressed_and_between_them_they_say_everything(deck, name, options, own):
    chance, made, pressed = random.Random(1), set(), Counter()
    wanted = {"Undo", "Pause", "Resume", "Query", *own.split()}
    for _ in range(20):
        if made >= wanted:
            break
        game = Touched(deck, name, **options)
        request = game.table.request
        game.table.request = lambda each, to=request: made.add(type(each).__name__) or to(each)
        game.play(HANDS.rpartition("|")[0] if options is TEAMS else "score")
        if options is TEAMS:
            game.press("show Dev", cards=["Jay", "Koi", "Tick"])
        for _ in range(100):
            if not (buttons := json.loads(as_json(scene(game.touch), IN_ENGLISH))["buttons"]):
                break
            assert game.labels("bar") in (["Undo", "Pause"], ["Undo", "Resume"])
            assert len({each["id"] for each in buttons}) == len(buttons)
            buttons = [each for each in buttons if each["enabled"]]
            weights = [
                8 if each["place"] == "main" else 0.3 if each["confirm"] else 1 for each in buttons
            ]
            untried = [each for each in buttons if not pressed[each["id"]]]
            (button,) = chance.choices(buttons, weights)
            button = untried[0] if untried and chance.random() < 0.3 else button
            pressed[button["id"]] += 1
            answers = {ask["field"]: any_answer(ask, deck, chance) for ask in button["asks"]}
            assert game.press(button["id"], **answers) != "late"
    assert made >= wanted
