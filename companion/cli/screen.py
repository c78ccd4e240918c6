"""companion screen, and the screen of any command that is given --screen."""

import io
import ssl
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

import segno

from companion.base.errors import CompanionError
from companion.cli.hosting import open_host
from companion.host.host import Host
from companion.screen.app import build_app
from companion.screen.joining import DEFAULT_PORT, join_url, lan_address, new_secret
from companion.screen.live import Live
from companion.screen.server import listening, serving


def screen(args: Namespace) -> None:
    with open_host(args) as host, open_screen(host, args):
        host.run()


@contextmanager
def open_screen(host: Host, args: Namespace, secret: str | None = None) -> Iterator[str]:
    """Serves the page until the block ends, and gives its address on this machine."""
    secret = (secret or new_secret()) if args.lan else None
    with listening(DEFAULT_PORT if args.port is None else args.port, lan=args.lan) as listener:
        port, live = listener.getsockname()[1], Live(host)
        address = join_url("127.0.0.1", port, secret) if secret else f"http://127.0.0.1:{port}/"
        tls = _tls() if args.lan else None
        app = build_app(host, live, secret, https=bool(tls))
        # Its streams are closed first, since the server waits for them.
        with serving(app, listener, tls), closing(live):
            print(f"The table screen is at {address}", file=sys.stderr)
            print(_invitation(port, secret), file=sys.stderr, flush=True)
            yield address


def _tls() -> ssl.SSLContext | None:
    """A game can be played without it."""
    from companion.screen.certificate import tls_context

    try:
        return tls_context()
    except CompanionError as error:
        print(f"{error} Until then, no phone can lend its camera or microphone.", file=sys.stderr)
        return None


def _invitation(port: int, secret: str | None) -> str:
    if not secret:
        return "To let phones, tablets and televisions join, add --lan."
    url, drawing = join_url(lan_address(), port, secret), io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    return f"{drawing.getvalue()}On another device, scan this code or open {url}"
