from companion.host.control_cards import ControlReader
from companion.host.controls import CONTROLS
from companion.sight.sightings import Sighting

PAYLOADS = {control.id: control.payload for control in CONTROLS}


def acted_on(*spells):
    """Each spell is some cards, and the seconds for which they are in view."""
    reader, t, found = ControlReader(), 0.0, []
    for cards, seconds in spells:
        for _ in range(round(seconds * 10)):
            t += 0.1
            found.append(reader.shown([Sighting(PAYLOADS[c], 0j, 0.2) for c in cards.split()], t))
    return [control.id for control in found if control]


def test_a_card_acts_once_each_time_that_it_is_shown():
    assert acted_on(("UNDO", 2), ("", 0.5), ("UNDO", 1), ("", 2), ("UNDO", 1)) == ["UNDO"] * 2


def test_a_card_left_lying_does_not_act_again_when_a_hand_has_hidden_it():
    assert acted_on(("UNDO", 6), ("", 3), ("UNDO", 2)) == ["UNDO"]


def test_a_fan_of_cards_is_no_command():
    assert acted_on(("YES NO END", 2)) == []
