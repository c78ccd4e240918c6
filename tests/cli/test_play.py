import json
import subprocess

import pytest
import soundfile

from companion.demo.video import held, write_video
from tests.helpers import COMMAND, INTERFACE_EVENTS, companion, json_lines, named

PLAY = ("play", "--game", "classic", "--deck", "football", "--players", "Asha,Ben")
SCRIPTED = ("--script", "-", "--json")
ROUND = "Asha: year formed 1867\nAsha shows Sheffield Wednesday\nBen shows Stoke\n"
pytestmark = pytest.mark.slow


def test_a_script_gives_the_events_of_the_interface():
    done = companion(*PLAY, "--minutes", 2, *SCRIPTED, stdin=f"wait 5\n{ROUND}wait 200\nundo\n")
    events = [event for event in json_lines(done) if event["event"] in INTERFACE_EVENTS]
    counts = {"Asha": 14, "Ben": 16}
    expected = [
        {"event": "turn", "t": 0, "player": "Asha"},
        {"event": "called", "t": 5, "player": "Asha", "category": "Year formed"},
        {"event": "round_won", "player": "Ben", "category": "Year formed", "counts": counts},
        {"event": "turn", "player": "Ben"},
        {"event": "game_over", "t": 120, "winners": ["Ben"], "scores": counts},
    ]
    assert [
        {k: event[k] for k in want} for event, want in zip(events, expected, strict=True)
    ] == expected
    assert events[2]["say"] == "Ben wins, with Stoke City: the earliest, eighteen sixty three."
    assert done.stderr == ""
    assert companion("resume", *SCRIPTED).returncode == 2


def test_lines_are_handled_as_they_arrive_and_a_killed_game_resumes():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([*COMMAND, *PLAY, *SCRIPTED], **pipes) as referee:
        referee.stdin.write(f"wait 1.5\n{ROUND}")
        while json.loads(referee.stdout.readline())["event"] != "round_won":
            pass
        referee.kill()
    assert companion(*PLAY, "--mic", "absent.wav", *SCRIPTED).returncode == 2
    events = json_lines(companion("resume", *SCRIPTED, stdin="score\nundo\n"))
    assert [event["event"] for event in events] == ["started", "turn", "score", "undone", "waiting"]
    assert (events[2]["scores"], events[2]["t"]) == ({"Asha": 14, "Ben": 16}, 1.5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_can_be_saved_in_any_usual_way(tmp_path, encoding):
    script = f"{ROUND}\n# a comment\n\nwait 1 minute\ntime".replace("Asha", "Zoë")
    (tmp_path / "game.txt").write_bytes(script.replace("\n", "\r\n").encode(encoding))
    done = companion(*PLAY[:-1], "Zoë, Ben", "--script", tmp_path / "game.txt", "--json")
    events = json_lines(done)
    assert (len(named(events, "round_won")), named(events, "refused")) == (1, [])
    assert events[-1]["t"] == 60


def test_questions_can_be_answered_through_a_pipe():
    none = ("--camera", "none", "--mic", "none", "--speaker", "none")
    done = companion("play", *none, stdin="ours\ntrump\nsnakes\nAsha Ben\n\nend game\n")
    assert "Trump, 10 minutes" in done.stdout
    assert "share the win" in done.stdout
    assert companion("play", *none).returncode == 2


def test_one_child_can_play_guess_alone_and_resume():
    alone = ("--game", "guess", "--deck", "snakes", "--players", "Asha", "--reader", "companion")
    first = json_lines(companion("play", *alone, "--rounds", 1, *SCRIPTED, stdin="next\n"))
    later = json_lines(companion("resume", *SCRIPTED, stdin="next\n" * 8))
    assert named(later, "clue")[0] == first[-1]
    assert later[-1]["scores"] == {"Asha": 0}


def test_a_bad_wait_is_refused():
    events = json_lines(companion(*PLAY, *SCRIPTED, stdin="wait\nwait -1\nwait soon\nwait 1e99\n"))
    assert [event["t"] for event in named(events, "refused")] == [0] * 4


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--players A,B,C,D,E,F,G", "2 to 6 players"),
        ("--players Asha,Ben,asha", "given twice"),
        ("--players Asha", "at least two"),
        ("--deck snaks", "Did you mean snakes"),
        ("--dealer Zed", "not one of the players"),
        ("--game poker", "invalid choice"),
        ("--game guess", "lacks clues"),
        ("--game hissteria", "lacks sets"),
        ("--deck none", "give --categories"),
        ("--deck none --categories Speed:fast", "low or high"),
        ("--deck none --categories Speed,speed", "share the name"),
        ("--cards 20", "--deck new or none"),
        ("--honour", "no meaning in Classic"),
        ("--game hissteria --deck snakes", "at least four players"),
        ("--game hissteria --deck snakes --players A,B,C,D --teams A+B+C,D", "two or more players"),
        ("--game hissteria --deck snakes --players A,B,C,D,E --teams A+B,C+D", "E is in no team"),
        (
            "--game hissteria --deck snakes --players A,B,C,D --teams A+B,C+Z",
            "not one of the players",
        ),
        ("--game guess --deck snakes --rounds 0", "above 0"),
        ("--minutes 0", "--minutes"),
        ("--minutes nan", "--minutes"),
        ("--script absent.txt", "Cannot read the script"),
        ("--camera absent.mp4", "no video file"),
        ("--camera LICENSE", "not a video"),
        ("--mic ./LICENSE", "not a sound file"),
        ("--speaker absent/out.wav", "Cannot write"),
    ],
)
def test_bad_flags_get_a_clear_error(flags, cause):
    done = companion(*PLAY, *SCRIPTED, *flags.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_missing_devices_are_named_and_play_goes_on_by_keyboard():
    absent = ("--camera", "99", "--mic", "no such", "--speaker", "no such")
    done = companion(*PLAY, *absent, stdin="titles\nLiverpool\nArsenal\n")
    assert done.returncode == 0
    assert "Asha wins, with Liverpool: twenty." in done.stdout
    assert all(
        word in done.stderr for word in ("camera", "microphone", "speaker", "companion resume")
    )


def test_a_script_can_drive_a_video_and_write_the_speech(pictures, tmp_path):
    cards = [held(pictures["Common Krait"], 0.5), held(pictures["King Cobra"], 2)]
    write_video(tmp_path / "cards.avi", cards, 3.5)
    files = ("--camera", tmp_path / "cards.avi", "--speaker", tmp_path / "said.wav")
    done = companion(*PLAY, "--deck", "snakes", *files, *SCRIPTED, stdin="length\nwait 60\n")
    (won,) = named(json_lines(done), "round_won")
    assert (won["player"], 2 < won["t"] < 3) == ("Ben", True)
    assert 4 < soundfile.info(tmp_path / "said.wav").duration < 12


def test_deck_commands(tmp_path):
    (deck,) = json_lines(companion("deck", "show", "football", "--json"))
    assert deck["name"] == "football"
    assert [(c["label"], c["wins"]) for c in deck["categories"]][:3] == [
        ("Year formed", "low"), ("All-time position", "low"), ("League titles", "high"),
    ]  # fmt: skip
    card = deck["cards"][0]
    assert (card["code"], card["set"], card["values"]["FA Cups"]) == ("TC1:FOOT:1", None, 8)
    assert "snakes" in companion("deck", "list").stdout
    assert "game rating" in companion("deck", "show", "snakes").stdout
    assert companion("deck", "check", "snakes").returncode == 0
    assert companion("deck", "check", tmp_path).returncode == 2
    assert companion("deck", "print", "snakes", "--out", tmp_path / "a.pdf").returncode == 0
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
