"""The page has no English of its own: every text is a message that Babel can find."""

import re

import pytest
from babel.messages.extract import extract_from_file
from playwright.sync_api import expect

from companion.host.devices import Devices
from scripts import catalogues
from tests.helpers import bare_english
from tests.lending.phones import Phone
from tests.screen.browsing import TELEVISION, all_text
from tests.screen.helpers import running, shelve

# In Greek, so that no word of theirs can excuse one of the page's.
PLAYERS = "Άννα,Νίκος,Ζωή,Πέτρος"
SHEET = "Name,Family,Ύψος,Βάρος,Χρώμα,Σπίτι\n" + "".join(
    f"{name},{'Πουλιά' if n < 4 else 'Ψάρια'},{9 - n},{n + 1},χρώμα {name},σπίτι {name}\n"
    for n, name in enumerate(["Άλφα", "Βήτα", "Γάμα", "Δέλτα", "Ζήτα", "Θήτα", "Κάπα", "Σίγμα"])
)
NAMES = ("Companion", "English", "--lan", "Robo", "Gizmo", "Pets")


def test_babel_finds_every_message():
    """It misses one that stands among another's arguments."""
    scripts = [
        *catalogues.ROOT.glob("companion/games/*/stage.js"),
        *catalogues.ROOT.glob("companion/screen/static/js/**/*.js"),
    ]
    assert len(scripts) > 40
    for path in scripts:
        calls = re.findall(r"\b(?:msg|msg_in|plural)\(", path.read_text())
        found = extract_from_file("javascript", path, {"msg": None, "msg_in": None, "plural": None})
        assert len(found) == len(calls), path.name


class Walk:
    """A page in the pseudo-language, which notes any English wherever it stops."""

    def __init__(self, screen, visitor, language):
        self.screen, self.visitor, self.page = screen, visitor, visitor.page
        self.word, self.english = language.catalogue.gettext, {}
        self.own = [*NAMES, *(deck["title"] for deck in screen.request("/api/decks").json["decks"])]

    def check(self, awaited):
        expect(self.page.locator(awaited).first).to_be_attached()
        text = all_text(self.page)
        for own in sorted(self.own, key=len, reverse=True):
            text = text.replace(own, " ")
        if words := bare_english(text):
            self.english[f"{len(self.english)}: {awaited}"] = words

    def press(self, target, awaited):
        """With no pointer, and without waiting out the guard against double taps."""
        front = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        self.page.evaluate("document.documentElement.classList.remove('settling')")
        if target[0] in ".#":
            front.locator(target).first.dispatch_event("click")
        else:
            front.locator(f':text-is("{self.word(target)}")').last.dispatch_event("click")
        self.check(awaited)

    def sheet(self, *steps):
        for target, awaited in zip(steps[::2], steps[1::2], strict=True):
            self.press(target, f"dialog {awaited}")
        self.page.keyboard.press("Escape")

    def after(self, lines):
        self.screen.type(lines)
        game = self.screen.game()
        drawn = f'[data-revision="{game["sitting"]} {game["revision"]}"]'
        self.check(".result" if game["over"] else drawn)

    def start(self, game, players=PLAYERS, **options):
        if playing := self.screen.game():
            self.screen.send("leave", game=playing["id"])
        self.screen.start(game, players, **options)
        self.after("score")


@pytest.fixture
def walk(pseudo, visit):
    shelve(SHEET)
    with running(Devices(language=pseudo.code)) as screen:
        walked = Walk(screen, visit(screen, TELEVISION), pseudo)
        yield walked
    assert not walked.english


def test_setting_up_and_lending(walk):
    walk.check(".players")
    assert walk.page.locator("html").get_attribute("lang") == "ru"
    walk.press("Add the computer", ".players select, .steps select")
    walk.press("Let’s play", ".last-step .fault:not(:empty), dialog .lead")
    walk.page.keyboard.press("Escape")
    walk.press("Another pack", "textarea")
    for game in walk.page.locator("[name=game]").all():
        game.check()
        walk.check(".players")
    walk.sheet("Play the computer", ".lead")
    walk.sheet("Check camera and microphone", "p")
    Phone(walk.screen, "camera", "Τηλέφωνο").post("leave")
    Phone(walk.screen, "speaker", "Τηλέφωνο")
    walk.check(".lender.away")
    walk.sheet("Use this device", ".other-loans")
    walk.page.evaluate("Object.defineProperty(window, 'isSecureContext', {value: false})")
    walk.page.route("**/secure", lambda route: route.fulfill(json={"https": True, "port": 1}))
    walk.sheet("Use this device", ".warning-ahead li")


def test_each_game_and_its_story(walk):
    walk.start("classic", "Άννα,Νίκος,Ζωή", minutes=5, turnSeconds=900)
    walk.after("ύψος|show Άλφα")
    walk.sheet(".moves button", ".pick", ".pick", "[aria-pressed=true]")
    walk.after("show Βήτα|show Γάμα")
    walk.sheet("More", ".picks", "What was said", ".transcript")
    walk.sheet("More", ".picks", "Add a phone", "code")
    walk.after("pause")
    walk.after("resume|Ζωή leaves|end game")
    walk.check(".met li")
    walk.sheet("Discard this game", ".lead")

    walk.start("trump", "Άννα,Νίκος", deck=None, categories=["Ύψος"], cards=4)
    walk.after("ύψος")
    walk.sheet(".moves button", ".keypad")

    walk.start("guess")
    walk.sheet(".moves button", ".private", "Show it to this camera", ".lending")
    walk.after("show Άλφα|next|Νίκος: Βήτα")
    walk.after("Νίκος: Άλφα")

    walk.start("hissteria")
    walk.sheet(".moves button", ".private")
    walk.start("hissteria", honour=True)
    walk.after("Άννα: drop Πουλιά|show Άλφα")

    walk.screen.send("discard", game=2)
    walk.page.evaluate("location.hash = 'history'")
    walk.check(".put-away li")
    walk.page.evaluate("location.hash = 'history/1'")
    walk.check(".rounds li")


def test_there_is_a_switch_only_with_a_second_language(screen, visit, request):
    phone = visit(screen)
    phone.sees("nav", "History")
    expect(phone.page.get_by_label("Language")).to_have_count(0)
    pseudo = request.getfixturevalue("pseudo")
    phone.page.reload()
    phone.page.get_by_label("Language").select_option(pseudo.name)
    phone.sees("nav", pseudo.catalogue.gettext("History"))
    assert phone.fits_its_width()
    visit(screen).sees("nav", "History")  # another page keeps its own
