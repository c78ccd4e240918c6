"""The address, and the secret in it, by which other devices join."""

import ipaddress
import secrets
import socket
from dataclasses import dataclass

DEFAULT_PORT = 8642
SECRET_PARAMETER = "key"
# Nothing that looks like something else: on a television it is typed with a remote control.
_SECRET_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_SECRET_LENGTH = 16  # 79 bits
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "tailscale", "wg")


@dataclass(frozen=True)
class Entrance:
    """How a table's pages get in."""

    port: int  # it is on printed pairing cards
    secure_port: int | None
    secret: str | None  # with none, only this machine's own browser can join


def new_secret() -> str:
    return "".join(secrets.choice(_SECRET_LETTERS) for _ in range(_SECRET_LENGTH))


def join_url(hostname: str, port: int, secret: str) -> str:
    return f"http://{hostname}:{port}/?{SECRET_PARAMETER}={secret}"


def local_name() -> str:
    """What this machine is called on a network with multicast DNS."""
    return f"{socket.gethostname().partition('.')[0].lower()}.local"


def lan_address() -> str:
    """Where a phone is likeliest to reach this machine. It is looked up, and nothing is sent."""
    import ifaddr

    found = [
        (adapter.name.startswith(_VIRTUAL_ADAPTERS), ipaddress.IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = sorted(
        (address.is_link_local, virtual, not address.is_private, str(address))
        for virtual, address in found
        if not address.is_loopback
    )
    return usable[0][-1] if usable else local_name()
