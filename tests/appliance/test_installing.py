import pwd
import shutil
import subprocess

import pytest

from tests.helpers import ROOT, companion, payloads_in


def install_pi(*flags):
    return subprocess.run([ROOT / "scripts" / "install-pi", *flags], capture_output=True, text=True)


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="there is no systemd here")
def test_the_unit_is_sound_and_runs_as_an_ordinary_user(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "100% odd name"))
    (unit := tmp_path / "companion.service").write_text(
        install_pi("--user", "nobody", "--print-unit").stdout
    )
    verified = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    complaints = [line for line in verified.stderr.splitlines() if "user nobody" not in line]
    assert (verified.returncode, [c for c in complaints if "companion" in c]) == (0, [])
    assert {"User=nobody", "Restart=always"} <= set(unit.read_text().splitlines())
    manager = f"user@{pwd.getpwnam('nobody').pw_uid}.service"  # it starts the sound server
    assert {f"Wants={manager}", f"After=sound.target {manager}"} <= set(
        unit.read_text().split("\n")
    )
    for user, cause in (("root", "must not run as root"), ("no such", "no user called")):
        refused = install_pi("--user", user, "--print-unit")
        assert (refused.returncode, cause in refused.stderr) == (2, True)


def test_the_service_downloads_whisper_unless_it_was_installed_with_no_models(monkeypatch):
    monkeypatch.delenv("COMPANION_OFFLINE")
    for flags, offline in (([], False), (["--no-models"], True)):
        unit = install_pi("--user", "nobody", "--print-unit", *flags).stdout
        assert "ExecStart=" in unit and ("COMPANION_OFFLINE=1" in unit) == offline


@pytest.mark.slow
def test_the_pairing_card_holds_a_join_code_that_lasts_until_it_is_renewed(tmp_path, home):
    assert companion("pair", "--out", tmp_path / "card.pdf").returncode == 0
    secret = (home / "join-code").read_text().strip()
    (payload,) = payloads_in(tmp_path / "card.pdf")
    assert payload.endswith(f"={secret}")
    assert (home / "join-code").stat().st_mode & 0o077 == 0
    assert payload in companion("pair").stdout
    assert secret not in companion("pair", "--new").stdout
