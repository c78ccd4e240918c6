import pytest
import soundfile

from tests.helpers import companion, json_lines, named


@pytest.mark.slow
@pytest.mark.parametrize(("game", "layout"), [("classic", "held"), ("trump", "overhead")])
def test_the_demo_plays_a_timed_game_with_a_draw_to_its_end(game, layout, tmp_path, home):
    done = companion("demo", "--game", game, "--layout", layout, "--keep", tmp_path, "--json")
    events = json_lines(done)
    assert named(events, "round_drawn")
    assert named(events, "time_warning")
    assert len(named(events, "heard")) == len(named(events, "called")) >= 5
    assert not named(events, "refused")
    assert (events[-1]["event"], events[-1]["reason"]) == ("game_over", "time")
    assert soundfile.read(tmp_path / "referee.wav")[0].std() > 0.02
    assert not home.exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "event", "field"),
    [("guess", "guessed", "correct"), ("hissteria", "asked", "given")],
)
def test_the_snake_games_run_to_their_end(game, event, field):
    events = json_lines(companion("demo", "--game", game, "--json"))
    assert {each[field] for each in named(events, event)} == {True, False}
    assert not named(events, "refused")
    assert (events[-1]["event"], events[-1]["reason"]) == ("game_over", "finished")
