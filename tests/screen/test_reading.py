"""Every page and sheet, at five sizes, with six players and the longest names and figures."""

import pytest
from playwright.sync_api import expect

from companion.decks.library import find_deck
from tests.screen.legibility import SIZES, faults_at_every_size, reading_faults, serious_findings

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

    def start(self, game, names, deck, **options):
        if playing := self.screen.game():
            self.screen.send("leave", game=playing["id"])
        seats = [{"name": name, "team": seat % 3} for seat, name in enumerate(names)]
        reply = self.screen.send("start", game=game, deck=deck, players=seats, **options)
        assert reply.status == 200, reply.body

    def check(self, moment):
        self.faults += faults_at_every_size(self.page, f"{self.name} {moment}")

    def at(self, moment, lines):
        self.screen.type(lines)
        game = self.screen.game()
        if game["over"]:
            expect(self.page.locator(".result")).to_be_visible()
        else:
            drawn = f'.table[data-revision="{game["sitting"]} {game["revision"]}"]'
            expect(self.page.locator(drawn)).to_be_visible()
        self.check(moment)
        if not game["over"] and self.scrolls():
            self.faults.append(f"{moment}: a television would have to be scrolled")

    def scrolls(self):
        reading_faults(self.page)  # it waits until the page is drawn
        return self.page.evaluate("document.documentElement.scrollHeight > innerHeight + 1")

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
    return Tour(
        screen,
        visit(screen, {"viewport": {"width": 1920, "height": 1080}}),
        request.node.name.removeprefix("test_"),
    )


def showing(cards):
    return "|".join(f"show {card.name}" for card in cards)


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("overflow-wrap: anywhere", "broken: 174,370,536"),
        ("overflow: hidden; text-overflow: ellipsis", "clipped: 174,370,536"),
        ("height: 2px; width: auto; overflow: auto", "clipped: 174,370,536"),
        ("background: gold", "spills out: 174,370,536"),
        ("margin-left: -30px", "off the screen: 174,370,536"),
        ("font-size: 6px", "too small, at 6.0 px: 174,370,536"),
        ("height: 0", "overlapping: 174,370,536 and Next"),
    ],
)
def test_the_check_finds_each_kind_of_fault(browser, style, fault):
    with browser.new_page() as page:
        page.set_content(f'<div style="width: 40px; {style}">174,370,536</div><div>Next</div>')
        assert fault in reading_faults(page)


def test_axe_finds_a_button_with_no_name(browser):
    with browser.new_page() as page:
        page.set_content("<button></button>")
        assert "button-name: <button></button>" in serious_findings(page)


def test_population(tour):
    tour.start("classic", USUAL[:3], "countries")
    tour.at("verdict", f"population|{showing(POPULOUS[:3])}")
    tour.start("classic", USUAL, "countries")
    tour.at("six", f"population|{showing(POPULOUS[:6])}")
    for width, height in SIZES:  # names of a usual length leave no need to scroll
        tour.page.set_viewport_size({"width": width, "height": height})
        assert not tour.scrolls(), width
    expect(tour.page.locator(".seat .who b")).to_have_text(USUAL)
    assert not tour.faults, "\n".join(tour.faults)


def test_classic(tour):
    tour.start("classic", LONGEST, "countries", minutes=100, turnSeconds=900)
    tour.at("cards due", f"population|{showing(POPULOUS[:2])}")
    tour.sheet("picker", f"{LONGEST[2]}'s card")
    tour.at("verdict", showing(POPULOUS[2:6]))
    tour.sheet("more", "More")
    tour.sheet("who", "More", "Someone is leaving")
    tour.at("paused", "skip|pause")
    tour.at("result", f"resume|area|{showing(POPULOUS[6:12])}|end game")
    tour.go("history", "history", ".leaderboard")
    assert not tour.faults, "\n".join(tour.faults)


def test_bought_pack(tour):
    pack = {"categories": ["Manoeuvrability", "Price when new:low"], "cards": 60}
    tour.start("trump", LONGEST, None, **pack)
    tour.at("values due", "manoeuvrability|999999999999|174370536.25")
    tour.sheet("keypad", f"{LONGEST[2]}'s value")
    tour.at("draw", "999999999999|blank|7|12")
    assert not tour.faults, "\n".join(tour.faults)


def test_a_refusal_goes_when_it_is_resolved(tour):
    tour.start("classic", USUAL[:3], "lighthouses")
    tour.at("refused", "range|show Bardsey|resume")
    expect(tour.page.locator(".speech .refused")).to_be_visible()
    tour.screen.type("show Beachy Head")
    for _ in ("live", "reloaded"):
        tour.visitor.sees(".prompt", "Mia, your card")
        expect(tour.page.locator(".speech")).to_be_empty()
        tour.page.reload()
    tour.at("question", "recount")
    assert not tour.faults, "\n".join(tour.faults)


def test_guess(tour):
    tour.start("guess", LONGEST, "snakes", turnSeconds=900)
    wrong = f"{LONGEST[2]}: King Cobra|{LONGEST[3]}: Monocled Cobra"
    tour.at(
        "last clue",
        f"show Spectacled Cobra|{wrong}" + "|next" * (len(find_deck("snakes").clues) - 1),
    )
    tour.sheet("picker", f"{LONGEST[0]} Buzz")
    tour.at("revealed", f"{LONGEST[2]}: Spectacled Cobra")
    assert not tour.faults, "\n".join(tour.faults)


def test_three_teams(tour):
    tour.start("hissteria", USUAL, "snakes")
    tour.at("hands due", "whose turn")
    tour.sheet("hand", f"{USUAL[0]}'s hand")
    tour.start("hissteria", LONGEST, "snakes", honour=True)
    tour.at("ask", "score")
    tour.at("drop", f"{LONGEST[2]}: drop Cobras and Kraits|show King Cobra")
    tour.at("result", "skip|end game")
    assert not tour.faults, "\n".join(tour.faults)


def test_before_play(tour):
    tour.start("classic", LONGEST, "countries")
    tour.screen.type("population")
    tour.screen.send("leave", game=tour.screen.game()["id"])
    tour.page.reload()
    tour.visitor.sees(".setup", "Carry on")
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
