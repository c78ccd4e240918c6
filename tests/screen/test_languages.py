"""Each page has its own language, whatever the table's is."""

import pytest

from companion.base.messages import Wording, msg, plural
from companion.host.devices import Devices
from tests.helpers import bare_english
from tests.screen.helpers import PETS, running

OWN = (PETS, "Asha Ben pets")


def shown(state):
    game = state["game"]
    labels = [button["label"] for button in game["buttons"]]
    return [game["prompt"], *labels, *(line["text"] for line in state["captions"])]


@pytest.mark.slow
@pytest.mark.parametrize("spoken", ["en", "pseudo"])
def test_two_pages_at_one_table_each_get_their_own_words(pets, pseudo, spoken):
    with running(Devices(language=spoken)) as screen:
        screen.start()
        assert screen.host.table.setup.language == spoken
        screen.type("size|show Owl|show Owl|show Cod")
        english, other = (
            shown(screen.messages(f"?language={c}")["state"]) for c in ("en", "pseudo")
        )
        assert shown(screen.messages()["state"]) == (english if spoken == "en" else other)
        assert "Undo" in english and any("Asha wins" in each for each in english)
        assert len(other) == len(english) and not bare_english(" ".join(other), *OWN)
        faults = [
            screen.send(f"check?language={c}", game="x").json["fault"] for c in ("en", "pseudo")
        ]
        assert faults == ["Choose a game.", Wording(pseudo)(msg("Choose a game."))]


def test_a_name_that_is_not_unicode_leaves_the_stream_of_events_whole(screen):
    screen.on_host(lambda: screen.host.say(msg("It is {path}", path="caf\udce9")))
    assert screen.messages()["state"]["captions"][-1]["text"] == "It is caf?"


def test_a_language_is_remembered_by_a_cookie_and_words_every_kind_of_refusal(pseudo):
    with running(lan=True, secret="s") as screen:
        cookies = screen.request("/?key=s&language=pseudo").headers.get_all("Set-Cookie")
        language, key = (each.partition(";")[0] for each in cookies)
        both = f"{language}; {key}"
        wrong_key = screen.request("/?key=wrong", Cookie=language)
        assert wrong_key.status == 403 and not bare_english(wrong_key.body.decode())
        for path, status in (("/nothing", 404), ("/api/games/x", 404), ("/api/games?skip=x", 400)):
            reply = screen.request(path, Cookie=both)
            assert reply.status == status and not bare_english(reply.json["fault"])
        unknown = screen.request("/api/words?language=../en%0d%0a", Cookie=both)
        assert (unknown.json["language"], unknown.headers["Set-Cookie"]) == ("pseudo", None)
        assert screen.request("/api/words?language=en", Cookie=both).json["language"] == "en"


def test_a_damaged_language_is_named_to_the_page_that_chose_it_and_harms_no_other(screen, home):
    (folder := home / "languages" / "xx").mkdir(parents=True)
    (folder / "language.toml").write_text("name = ")
    reply = screen.request("/?language=xx")
    assert (reply.status, reply.headers["Set-Cookie"]) == (403, None)
    assert str(folder / "language.toml") in reply.body.decode()
    assert screen.request("/api/words").json["language"] == "en"


def test_the_scripts_are_given_the_words_and_plurals_that_python_uses(screen, pseudo):
    words, word = screen.request("/api/words?language=pseudo").json, Wording(pseudo)
    assert {"code": "en", "name": "English"} in words["languages"]
    assert words["messages"]["Undo"] == word(msg("Undo")) != "Undo"
    for count in (0, 1, 2, 5, 11, 21, 111, 1021):
        form = words["plurals"][count if count < 200 else 100 + count % 100]
        text = words["messages"]["{count} minute"][form].format(count=count)
        assert text == word(plural("{count} minute", "{count} minutes", count))
