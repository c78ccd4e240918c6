"""The certificate for HTTPS, without which a browser lends no camera or microphone.

Nobody vouches for it, so each browser warns once and then remembers it. It is therefore kept when
this machine's address changes: a new one would bring the warning back on every phone.
"""

import ipaddress
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.base import paths
from companion.screen.joining import lan_address, local_name
from companion.storage.files import write_whole

_LIFETIME = timedelta(days=824)  # iOS refuses one of more than 825


def certificate_file() -> Path:
    """Gives the key and certificate, made anew only if missing, damaged or out of date."""
    path = paths.home() / "certificate.pem"
    with suppress(OSError, ValueError):
        # With no password given, OpenSSL might ask for one.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path, password="")
        expiry = x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc
        if expiry > datetime.now(UTC):
            return path
    write_whole(path, _new_key_and_certificate())
    return path


def _new_key_and_certificate() -> str:
    key, since = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - timedelta(days=1)
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Companion")])
    names: list[x509.GeneralName] = [x509.DNSName("localhost")]
    with suppress(ValueError):  # a machine's name need not be one that a certificate can hold
        names.append(x509.DNSName(local_name()))
    for address in ("127.0.0.1", lan_address()):
        with suppress(ValueError):
            names.append(x509.IPAddress(ipaddress.ip_address(address)))
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(since)
        .not_valid_after(since + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return (private + certificate.public_bytes(pem)).decode()
