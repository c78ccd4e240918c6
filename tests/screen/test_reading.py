"""Every page and sheet, at five sizes, with six players and the longest names and figures."""

import pytest
from playwright.sync_api import expect

from companion.decks.library import find_deck
from tests.screen.browsing import TELEVISION
from tests.screen.legibility import faults_at_every_size

USUAL = ["Christopher", "Christina", "Mia", "Alexandra", "Leo", "Mohammed"]
LONGEST = [  # a name may have thirty letters
    "Christopher",
    "Christina",
    "Wolfeschlegelsteinhausenberger",
    "Maximiliana Featherstonehaugh",
    "Venkatanarasimha",
    "Bo",
]
POPULOUS = sorted(find_deck("countries").cards, key=lambda card: -card.values["Population"])


class Tour:
    """One page follows the referee, and is checked wherever it stops."""

    def __init__(self, screen, visitor, name):
        self.screen, self.visitor, self.page, self.name = screen, visitor, visitor.page, name
        self.faults = []

    def check(self, moment):
        self.faults += faults_at_every_size(self.page, f"{self.name} {moment}")

    def at(self, moment, lines):
        self.screen.type(lines)
        game = self.screen.game()
        if game["over"]:
            expect(self.page.locator(".chart")).to_be_visible()
        else:
            expect(self.page.locator(".table")).to_have_attribute(
                "data-revision", str(game["revision"])
            )
        self.check(moment)

    def sheet(self, moment, *taps):
        self.visitor.tap(*taps)
        expect(self.page.locator("dialog")).to_be_visible()
        self.check(moment)
        self.page.keyboard.press("Escape")

    def go(self, moment, address, awaited):
        self.page.evaluate("(address) => (location.hash = address)", address)
        expect(self.page.locator(awaited).first).to_be_visible()
        self.check(moment)


@pytest.fixture
def tour(screen, visit, request):
    return Tour(screen, visit(screen, TELEVISION), request.node.name.removeprefix("test_"))


def showing(cards):
    return "|".join(f"show {card.name}" for card in cards)


def test_population(tour):
    tour.screen.start("classic", ",".join(USUAL[:3]), "countries")
    tour.at("verdict", f"population|{showing(POPULOUS[:3])}")
    tour.screen.start("classic", ",".join(USUAL), "countries")
    tour.at("six", f"population|{showing(POPULOUS[:6])}")
    assert not tour.faults, "\n".join(tour.faults)


def test_classic(tour):
    tour.screen.start("classic", ",".join(LONGEST), "countries", minutes=100, turnSeconds=900)
    tour.at("cards due", f"population|{showing(POPULOUS[:2])}")
    tour.sheet("picker", f"{LONGEST[2]}'s card")
    tour.at("verdict", showing(POPULOUS[2:6]))
    tour.sheet("more", "More")
    tour.sheet("who", "More", "Someone is leaving")
    tour.at("paused", "skip|pause|help")
    tour.at("result", f"resume|area|{showing(POPULOUS[6:12])}|end game")
    tour.go("history", "history", ".leaderboard")
    assert not tour.faults, "\n".join(tour.faults)


def test_bought_pack(tour):
    pack = {"categories": ["Manoeuvrability", "Price when new:low"], "cards": 60}
    tour.screen.start("trump", ",".join(LONGEST), None, **pack)
    tour.at("values due", "manoeuvrability|999999999999|174370536.25")
    tour.sheet("keypad", f"{LONGEST[2]}'s value")
    tour.at("draw", "999999999999|blank|7|12")
    assert not tour.faults, "\n".join(tour.faults)


def test_guess(tour):
    tour.screen.start("guess", ",".join(LONGEST), "snakes", turnSeconds=900)
    wrong = f"{LONGEST[2]}: King Cobra|{LONGEST[3]}: Monocled Cobra"
    tour.at(
        "last clue",
        f"show Spectacled Cobra|{wrong}" + "|next" * (len(find_deck("snakes").clues) - 1),
    )
    tour.sheet("picker", f"{LONGEST[0]} Buzz")
    tour.at("revealed", f"{LONGEST[2]}: Spectacled Cobra")
    assert not tour.faults, "\n".join(tour.faults)


def test_three_teams(tour):
    def start(names, **options):
        seats = [{"name": name, "team": seat % 3} for seat, name in enumerate(names)]
        tour.screen.send("start", game="hissteria", deck="snakes", players=seats, **options)

    start(USUAL)
    tour.at("hands due", "whose turn")
    tour.sheet("hand", f"{USUAL[0]}'s hand")
    start(LONGEST, honour=True)
    tour.at("ask", "score")
    tour.at("drop", f"{LONGEST[2]}: drop Cobras and Kraits|show King Cobra")
    tour.at("result", "next|" * 6 + "end game")
    assert not tour.faults, "\n".join(tour.faults)


def test_before_play(tour):
    tour.visitor.set_up("Hissteria", "Countries", LONGEST)
    tour.check("set-up")
    tour.sheet("ready", "Let’s play")
    tour.go("decks", "decks", ".shelf li")
    sheet = b"Country,Gross domestic product,Population\nUnited States,$27360935000000,334914895\n"
    sheet += b"Liechtenstein,$7364654515,39584\nSaint Vincent and the Grenadines,n/a,103698\n"
    tour.page.locator("input[type=file]").first.set_input_files(
        {"name": "Economies_of_the_world_2024.csv", "mimeType": "text/csv", "buffer": sheet}
    )
    tour.go("upload", "decks", ".column-list")
    assert not tour.faults, "\n".join(tour.faults)
