"""companion screen, and the screen of any command that is given --screen."""

import io
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import segno

from companion.base.errors import CompanionError
from companion.base.messages import Words, msg, sentences
from companion.cli.hosting import devices_from, open_host, stop_on_signals
from companion.cli.terminal import Terminal
from companion.host.host import Host
from companion.host.modes import Mode
from companion.screen.joining import DEFAULT_PORT, join_url, lan_address, new_secret
from companion.screen.server import serving
from companion.storage.journal import Journal


def screen(args: Namespace) -> None:
    with (
        closing(Journal()) as journal,
        open_host(args, journal, devices_from(args), Mode.SERVICE, page=True) as host,
    ):
        host.notices.append(args.terminal.tell)
        stop_on_signals(host)
        with open_screen(host, args):
            host.run()


@contextmanager
def open_screen(host: Host, args: Namespace, secret: str | None = None) -> Iterator[str]:
    """Serves the page until the block ends, and gives its address on this machine."""
    tell = partial(Terminal(host.word).tell, wrap=False)
    secret = (secret or new_secret()) if args.lan else None
    certificate = _certificate(tell) if args.lan else None
    wanted = DEFAULT_PORT if args.port is None else args.port
    with serving(host, wanted, secret, certificate) as port:
        address = join_url("127.0.0.1", port, secret) if secret else f"http://127.0.0.1:{port}/"
        tell(msg("The table screen is at {address}", address=address))
        tell(_invitation(port, secret))
        yield address


def _certificate(tell: Callable[[Words], None]) -> Path | None:
    """The certificate, or None: a game can be played without it."""
    from companion.screen.certificate import certificate_file

    try:
        return certificate_file()
    except CompanionError as error:
        tell(sentences(error.words, msg("Until then, no phone can lend its camera or microphone.")))
        return None


def _invitation(port: int, secret: str | None) -> Words:
    if not secret:
        return msg("To let phones, tablets and televisions join, add --lan.")
    url, drawing = join_url(lan_address(), port, secret), io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    how = msg("On another device, scan this code or open {url}", url=url)
    return sentences(drawing.getvalue(), how, between="")
