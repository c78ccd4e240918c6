"""HTTPS beside HTTP, and the certificate that it needs."""

import http.client
import socket
import ssl
from contextlib import closing
from datetime import timedelta

import pytest
from cryptography import x509

from companion.screen import certificate, connections
from tests.screen.helpers import PATIENCE, running

SECRET = "s" * 16


def over_https(screen, context, address="127.0.0.1", path=f"/api/secure?key={SECRET}", **headers):
    """The status, and the certificate that came with it."""
    opened = http.client.HTTPSConnection(
        address, screen.secure_port, timeout=PATIENCE, context=context
    )
    with closing(opened) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status, connection.sock.getpeercert(binary_form=True)


def trusting(home):
    return ssl.create_default_context(cafile=home / "certificate.pem")


def test_each_scheme_has_its_port_and_neither_may_use_the_other(home):
    with running(lan=True, secret=SECRET) as screen:
        plain, secure = f"http://127.0.0.1:{screen.port}", f"https://127.0.0.1:{screen.secure_port}"
        path = f"/api/secure?key={SECRET}"
        assert screen.request(path, Origin=plain).json == {
            "https": True,
            "port": screen.secure_port,
        }
        assert screen.request(path, Origin=secure).status == 403
        assert over_https(screen, trusting(home), Origin=secure)[0] == 200
        assert over_https(screen, trusting(home), Origin=plain)[0] == 403
        assert over_https(screen, trusting(home), Host="other.test")[0] == 403
    assert (home / "certificate.pem").stat().st_mode & 0o777 == 0o600


def test_a_phone_that_joined_by_the_plain_page_is_let_into_the_secure_one(home):
    with running(lan=True, secret=SECRET) as screen:
        cookie = screen.request(f"/?key={SECRET}").headers["Set-Cookie"].partition(";")[0]
        assert over_https(screen, trusting(home), path="/", Cookie=cookie)[0] == 200
        assert over_https(screen, trusting(home), path="/")[0] == 403


def test_the_secure_port_is_the_same_at_each_start_unless_it_is_taken(home):
    with running(lan=True, secret=SECRET) as screen:
        secure = screen.secure_port
    with running(lan=True, secret=SECRET, port=secure - 100) as screen:
        assert screen.secure_port == secure
    with (
        socket.create_server(("127.0.0.1", secure)),
        running(lan=True, secret=SECRET, port=secure - 100) as screen,
    ):
        assert screen.secure_port != secure
        assert over_https(screen, trusting(home))[0] == 200


def test_without_lan_no_certificate_is_made(screen, home):
    assert screen.request("/api/secure").json == {"https": False, "port": None}
    assert not (home / "certificate.pem").exists()


def test_the_certificate_is_kept_when_the_address_changes(home, monkeypatch):
    with running(lan=True, secret=SECRET) as screen:
        _, first = over_https(screen, trusting(home))
    monkeypatch.setattr(certificate, "lan_address", lambda: "127.0.0.2")
    past_the_warning = trusting(home)
    past_the_warning.check_hostname = False
    with running(lan=True, secret=SECRET) as screen:
        assert over_https(screen, past_the_warning, "127.0.0.2") == (200, first)
    made = x509.load_der_x509_certificate(first)
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)


@pytest.mark.parametrize("fault", ["empty", "no key", "cut short", "out of date"])
def test_an_unusable_certificate_is_made_anew(home, monkeypatch, fault):
    path = home / "certificate.pem"
    with monkeypatch.context() as earlier:
        if fault == "out of date":
            earlier.setattr(certificate, "_LIFETIME", timedelta(hours=1))
        certificate.certificate_file()
    text = path.read_text()
    damage = {"empty": "", "no key": text[text.index("-----BEGIN CERT") :], "cut short": text[:-99]}
    path.write_text(damage.get(fault, text))
    with running(lan=True, secret=SECRET) as screen:
        assert over_https(screen, trusting(home))[0] == 200


def test_plain_http_goes_on_if_the_certificate_cannot_be_kept(home, capsys):
    (home / "certificate.pem").mkdir(parents=True)
    with running(lan=True, secret=SECRET) as screen:
        assert screen.request(f"/api/secure?key={SECRET}").json == {"https": False, "port": None}
    assert "no phone can lend its camera" in capsys.readouterr().err


def test_handshakes_that_are_refused_garbled_or_unfinished_harm_nothing(home, monkeypatch, caplog):
    monkeypatch.setattr(connections, "_GRACE_SECONDS", 0.2)
    with running(lan=True, secret=SECRET) as screen:
        for opening in (b"", b"\x16", b"\x16 is not how a handshake goes"):
            with socket.create_connection(("127.0.0.1", screen.secure_port), PATIENCE) as visitor:
                visitor.sendall(opening)
                try:
                    assert len(b"".join(iter(lambda: visitor.recv(99), b""))) < 20
                except ConnectionResetError:
                    continue
        monkeypatch.setattr(connections, "_GRACE_SECONDS", 10)
        with pytest.raises(ssl.SSLCertVerificationError):
            over_https(screen, ssl.create_default_context())
        assert over_https(screen, trusting(home))[0] == 200
    assert not caplog.records
