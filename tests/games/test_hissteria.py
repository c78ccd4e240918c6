import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import FAMILIES, INTERFACE_EVENTS, Sitting, family_deck, named

FOUR, US, THEM = "Asha,Ben,Cara,Dev", "Asha+Cara", "Ben+Dev"
HANDS = {"Asha": "Owl Hen Cod", "Ben": "Emu Eel Ant", "Cara": "Bee Fly Ray", "Dev": "Jay Koi Tick"}


def show(hands):
    return " | ".join(f"{player} shows {'; '.join(hand.split())}" for player, hand in hands.items())


def checked(hands=HANDS, teams=(US, THEM), **options):
    game = Sitting(FAMILIES, "hissteria", ",".join(hands), teams=teams, **options)
    assert game.kinds(show(hands)) == ["turn"]
    return game


def honour():
    return Sitting(FAMILIES, "hissteria", FOUR, teams=(US, THEM), honour=True)


def test_the_first_turn_and_the_clock_wait_for_every_hand():
    game = Sitting(FAMILIES, "hissteria", FOUR, teams=(US, THEM), seconds=60)
    assert game.said("Asha shows Owl; Owl; Hen | wait 99") == "1 more to show."
    assert game.kinds("Asha shows Cod; Eel | Dev: Asha, can I have the Owl") == ["refused"] * 2
    assert game.kinds(show(HANDS)) == ["turn"]
    assert (game.last("turn")["player"], game.last("turn")["t"]) == ("Dev", 0)
    assert game.kinds("wait 60") == ["game_over"]


@pytest.mark.parametrize(
    "line",
    [
        "Dev: Asha, can I have the Owl?",
        "asha have you got an owl please",
        "Dev: give me your owl, Asha",
    ],
)
def test_a_card_that_is_there_changes_hands_and_the_asker_goes_on(line):
    game = checked()
    assert game.kinds(line) == ["asked"]
    assert (
        game.last("asked").items()
        >= {"player": "Dev", "target": "Asha", "card": "Owl", "given": True}.items()
    )
    assert "Asha takes back Owl" in game.said("undo")


@pytest.mark.parametrize("card", ["Owl", "Jay"])
def test_a_miss_or_a_bluff_passes_the_turn_to_the_player_asked(card):
    game = checked()
    assert game.kinds(f"Cara, can I have the {card}") == ["asked", "turn"]
    assert game.last("turn")["player"] == "Cara"


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("score", "Asha: Ben, can I have the Emu"),
        ("score", "Dev: Ben, can I have the Emu"),
        ("Cara, can I have the Owl", "Cara: Ben, can I have the Emu"),
        ("Asha: drop fish", "Dev: Asha, can I have the Cod"),
        ("Asha: drop fish", "Ben: drop fish"),
        ("Asha: drop birds | Asha, can I have the Cod", "Asha, can I have the Ray"),
        ("Asha, can I have the Owl | Asha, can I have the Hen", "Cara: drop birds"),
        ("score", "Asha: yes"),
    ],
)
def test_a_foul_ask_or_drop_is_refused_with_the_turn_kept(before, line):
    game = checked()
    assert "refused" not in game.kinds(before)
    state = game.table.game
    assert game.kinds(line) == ["refused"]
    assert game.table.game is state


def test_a_right_drop_scores_and_a_wrong_one_scores_for_the_holders():
    game = checked()
    game.play("Asha, can I have the Owl | Asha, can I have the Hen")
    assert game.kinds("Ben: drop birds") == ["set_dropped"]
    assert (game.last("set_dropped")["complete"], game.scores) == (True, {US: 0, THEM: 25})
    assert game.said("drop the fish") == "Who drops Fish?"
    game.play("Dev")
    assert (game.last("set_dropped")["complete"], game.scores) == (False, {US: 10, THEM: 25})


def test_shares_are_by_team_and_exact():
    hands = {
        "A": "Owl Cod",
        "B": "Hen Eel",
        "C": "Emu Ray",
        "D": "Koi Ant",
        "E": "Jay Bee",
        "F": "Fly Tick",
    }
    game = checked(hands, ("A+D", "B+E", "C+F"))
    game.play("D: drop birds")
    assert game.scores == {"A+D": 0, "B+E": 12.5, "C+F": 12.5}


def test_an_empty_handed_asker_gives_way_to_a_teammate_and_the_last_team_takes_the_rest():
    game = checked(
        {"Asha": "Jay Cod Eel", "Ben": "Ant Bee Fly", "Cara": "Ray Koi Tick", "Dev": "Owl Hen Emu"}
    )
    assert game.kinds("Dev: drop birds") == ["set_dropped", "turn"]
    assert game.last("turn")["player"] == "Ben"
    assert game.kinds("Cara, can I have the Tick | Ben: drop bugs") == [
        "asked",
        "set_dropped",
        "game_over",
    ]
    assert game.last("game_over")["scores"] == {US: 35, THEM: 15}


def test_questions_get_public_facts():
    game = checked()
    assert game.said("Asha: drop fish | what is left?").endswith(
        "Birds, 25 points; Bugs, 15 points."
    )
    assert game.said("what is in the birds?") == "Birds, 25 points: Owl, Hen, Emu and Jay."


def test_skip_leave_and_recount_get_a_game_moving_again():
    game = checked()
    assert game.kinds("skip | Asha leaves") == ["turn", "turn"]
    assert game.last("turn")["player"] == "Cara"
    game.play("Ben: drop birds")
    assert game.last("set_dropped")["complete"]
    assert game.said("recount Ben 3, Dev 1").endswith("Ben, show me 3 cards, to me alone.")


def test_in_honour_play_the_player_asked_answers():
    game = honour()
    assert (
        game.kinds("Dev: Asha, can I have the Owl | Cara: yes | Dev: drop fish") == ["refused"] * 2
    )
    assert game.kinds("Asha: yes | Asha, can I have the Emu | no") == ["asked", "asked", "turn"]


def test_a_denied_card_is_a_foul_once_play_proves_it():
    game = honour()
    assert not named(
        game.play("Asha, can I have the Owl | no | Ben, can I have the Cod | no"), "foul"
    )
    assert "Foul: Asha denied having Owl." in game.said("Asha, can I have the Owl | yes")
    game.play("Cara, can I have the Jay | no")
    assert "Foul: Ben denied having Owl." in game.said("Ben, can I have the Owl | no")
    assert set(game.scores.values()) == {0}


def test_a_set_not_held_is_a_foul_once_its_cards_are_shown():
    game = honour()
    game.play("Asha, can I have the Owl | no | Ben: drop birds | Ben shows Owl; Hen")
    events = game.play("Cara shows Emu; Jay")
    assert [(foul["player"], foul["kind"]) for foul in named(events, "foul")] == [
        ("Dev", "set_not_held")
    ]
    assert game.scores == {US: 25, THEM: 0}


def test_an_honour_drop_can_be_mended_skipped_or_finished_without_lost_cards():
    game = honour()
    game.play("Asha: drop birds | show owl; hen; emu | next | next | next | next")
    assert not named(game.events, "set_dropped")
    game.play("Cara shows Jay | that was Ben's")
    assert game.scores == {US: 0, THEM: 25}
    assert game.kinds("Ben: drop bugs | skip") == ["turn"]
    game.play("Dev leaves | Cara: drop fish | show cod; eel | next | next")
    assert game.last("set_dropped")["complete"]


def random_table(chance):
    sizes = [chance.randint(2, 5) for _ in range(chance.randint(5, 6))]
    deck = family_deck(
        **{
            f"Set {s}": (chance.choice([10, 25, 7.5]), " ".join(f"c{s}x{n}" for n in range(size)))
            for s, size in enumerate(sizes)
        }
    )
    teams = [
        [f"P{t}{m}" for m in range(chance.choice([2, 2, 3]))] for t in range(chance.randint(2, 3))
    ]
    players = chance.sample(everyone := [p for team in teams for p in team], len(everyone))
    return deck, players, {player: "+".join(team) for team in teams for player in team}


@pytest.mark.slow
@settings(max_examples=50)
@given(st.integers(0, 10**9))
def test_honest_games_end_add_up_and_score_the_same_checked_or_on_honour(seed):
    chance = random.Random(seed)
    deck, players, team = random_table(chance)
    holder = {
        c.name: players[n % len(players)]
        for n, c in enumerate(chance.sample(deck.cards, len(deck.cards)))
    }
    teams = tuple(dict.fromkeys(team.values()))
    seen, trusted = (
        Sitting(deck, "hissteria", ",".join(players), teams=teams, honour=h) for h in (False, True)
    )
    seen.play(" | ".join(f"{player} shows {card}" for card, player in holder.items()))
    points, asker = dict.fromkeys(teams, Fraction()), players[-1]
    worth = {each.name: Fraction(each.points) for each in deck.sets}

    while len({team[player] for player in holder.values()}) > 1:
        assert seen.last("turn")["player"] == asker
        if chance.random() < 0.8:
            family = deck.card(chance.choice([c for c in holder if holder[c] == asker])).set
            card = chance.choice(deck.cards_of(family))
            target = chance.choice([p for p in holder.values() if team[p] != team[asker]])
            line, given = f"{asker}: {target}, can I have the {card}", holder[card] == target
            follow_up = f"{target}: {'yes' if given else 'no'}"
            holder[card], asker = (asker, asker) if given else (holder[card], target)
        else:
            card, dropper = chance.choice(list(holder.items()))
            family = deck.card(card).set
            owners = {name: holder.pop(name) for name in deck.cards_of(family)}
            line = f"{dropper}: drop {family}"
            follow_up = " | ".join(f"{player} shows {name}" for name, player in owners.items())
            scorers = {team[player] for player in owners.values()} - {team[dropper]} or {
                team[dropper]
            }
            for scorer in scorers:
                points[scorer] += worth[family] / len(scorers)
            del worth[family]
            leftwards = [p for p in seen.table.setup.seats_from(asker) if p in holder.values()]
            asker = next(iter([p for p in leftwards if team[p] == team[asker]] or leftwards), None)
        seen.play(line)
        trusted.play(f"{line} | {follow_up}")
        game = chance.choice([seen, trusted])
        if not (state := game.table.game).result and chance.random() < 0.1:
            game.play("skip | undo")
            game.resume()
            assert game.table.game == state

    if holder:
        points[team[next(iter(holder.values()))]] += sum(worth.values())
    assert sum(points.values()) == sum(each.points for each in deck.sets)
    assert seen.last("game_over")["scores"] == {
        name: float(score) for name, score in points.items()
    }
    outcomes = INTERFACE_EVENTS - {"turn"} | {"foul"}
    assert [e for e in seen.events if e["event"] in outcomes] == [
        e for e in trusted.events if e["event"] in outcomes
    ]
    assert not named(seen.events, "refused")
