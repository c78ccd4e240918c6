"""A real host and server, a small deck that suits every game, and ways to reach them."""

import http.client
import json
import threading
from argparse import Namespace
from concurrent.futures import Future
from contextlib import closing, contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

from companion.base import paths
from companion.cli.screen import open_screen
from companion.host.devices import Devices
from companion.host.host import Host
from companion.importing.saving import save
from companion.importing.understanding import Corrections, understand
from companion.learning.in_play.hosting import learner_for
from companion.storage.journal import Journal

PATIENCE = 15  # seconds, for a loaded machine
SCRIPT = "<script>"
PETS = """Name,Family,Size,Year,Colour,Home
Owl,Birds,8,1908,brown,a barn
Hen,Birds,7,1907,red,a coop
Emu,Birds,6,1906,grey,the outback
Jay,Birds,5,1905,blue,an oak
Cod,Fish,4,1904,olive,the sea
Eel,Fish,4,1903,black,a river
Ray,Fish,2,1902,sandy,a reef
<b>Koi</b>,Fish,1,1901,orange,a pond
"""
KOI = "<b>Koi</b>"


def shelve(sheet=PETS, name="pets"):
    source = paths.home() / f"{name}.csv"
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text(sheet)
    return save(understand(source, Corrections()).deck, source, paths.home() / "decks" / name, [])


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Screen:
    host: Host
    url: str

    @property
    def port(self):
        return urlsplit(self.url).port

    @property
    def secure_port(self):
        return self.request(f"/api/secure?{urlsplit(self.url).query}").json["port"]

    def on_host(self, job):
        done = Future()
        self.host.loop.post(lambda: done.set_result(job()))
        return done.result(PATIENCE)

    def type(self, lines):
        for line in lines.split("|"):
            self.on_host(lambda line=line: self.host.table.type_line(line))

    def connect(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE))

    def request(self, path, body=None, method=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        with self.connect() as connection:
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())

    def send(self, action, **form):
        return self.request(f"/api/{action}", json.dumps(form), Content_Type="application/json")

    def start(self, game="classic", players="Asha,Ben", deck="pets", **options):
        seats = [{"name": name, "team": n % 2} for n, name in enumerate(players.split(","))]
        reply = self.send("start", game=game, deck=deck, players=seats, **options)
        assert reply.status == 200, reply.body

    def messages(self, query=""):
        """What a page that has just been opened is sent."""
        with self.connect() as connection:
            connection.request("GET", f"/api/events{query}")
            response, found = connection.getresponse(), {}
            while "state" not in found or (found["state"]["game"] and "deck" not in found):
                name, data, _ = (response.readline().decode() for _ in range(3))
                found[name.split()[1]] = json.loads(data.removeprefix("data: "))
            return found

    def game(self):
        return self.messages()["state"]["game"]


@contextmanager
def running(devices=None, *, lan=False, port=0, secret=None):
    started = Future()

    def run():
        try:
            with (
                closing(Journal()) as journal,
                Host(journal, devices or Devices(), learner_for=learner_for) as host,
                open_screen(host, Namespace(port=port, lan=lan), secret) as url,
            ):
                started.set_result(Screen(host, url))
                host.run()
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    thread = threading.Thread(target=run)
    thread.start()
    screen = started.result(PATIENCE)
    try:
        yield screen
        assert thread.is_alive(), "the host has failed"
    finally:
        screen.host.loop.stop()
        thread.join()
