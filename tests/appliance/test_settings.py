import pytest

from companion.storage.settings import load_settings, settings_path
from tests.helpers import companion


@pytest.mark.slow
def test_a_setting_is_kept_and_used_and_a_flag_overrides_it():
    assert companion("settings", "engine", "Vosk").returncode == 0
    play = "play --game classic --deck snakes --players Asha,Ben --camera none --speaker none"
    assert "No Vosk model" in companion(*play.split()).stderr
    assert companion(*play.split(), "--mic", "none", "--engine", "sphinx").returncode == 0


def test_saving_keeps_every_other_line(home):
    home.mkdir()
    settings_path().write_text("# ours\nvolume = 50\nfuture = true\n")
    companion("settings", "volume", "80%")
    assert settings_path().read_text() == "# ours\nfuture = true\nvolume = 80\n"


@pytest.mark.parametrize(
    "saved",
    [
        'listen = "wake"\r\nmic = "USB Audio"\r\n'.encode("utf-8-sig"),
        "Listen = “Wake”\nmicrophone = USB Audio # by the window".encode("utf-16"),
        b"nonsense\nlisten='Wake.'\nvolume = 9000\nmic = 'USB Audio'",
    ],
)
def test_settings_are_read_as_people_save_them_and_one_slip_loses_no_other(home, saved):
    home.mkdir()
    settings_path().write_bytes(saved)
    values = load_settings().values
    assert (values["listen"], values["mic"], values["volume"]) == ("wake", "USB Audio", "100")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("lisen wake", "Did you mean listen"),
        ("listen loud", "open, wake or push"),
        ("mic", "value"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(words, cause):
    done = companion("settings", *words.split())
    assert (done.returncode, cause in done.stderr, settings_path().exists()) == (2, True, False)
