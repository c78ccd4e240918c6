"""The pages that make, design and learn decks have no English of their own."""

from companion.base.text import OLD_ENCODINGS
from companion.decks.library import find_deck
from tests.packs.test_losing_nothing import CORRECTIONS
from tests.screen import test_page_words
from tests.screen.test_design import photo as picture
from tests.screen.test_page_words import SHEET

walk = test_page_words.walk


def go(walk, place, awaited):
    walk.page.evaluate(f"location.hash = '{place}'")
    walk.check(awaited)


def go_to_decks(walk):
    for deck in walk.screen.request("/api/decks").json["decks"]:
        walk.own += filter(None, [*deck["categories"], *deck["credits"], deck["byline"]])
    go(walk, "decks", ".shelf li")


def choose(walk, name, content, awaited):
    file = {"name": name, "mimeType": "", "buffer": content}
    walk.page.locator("[type=file]").first.set_input_files(file)
    walk.check(awaited)


def test_decks_and_their_designs(walk):
    walk.press("Another pack", "textarea")
    walk.page.locator("textarea").fill("Ύψος, Βάρος")
    walk.check(".directions li")

    walk.own += ["Name", "Family", "pets.csv", *OLD_ENCODINGS]
    go_to_decks(walk)
    choose(walk, "pets.csv", b"?", ".upload .fault:not(:empty)")
    choose(walk, "pets.csv", "Name,Å\nÉ,1\nÖ,2\n".encode("cp850"), ".column-list small")
    walk.press("Save this deck", "dialog b")
    walk.page.keyboard.press("Escape")
    choose(walk, "pets.csv", SHEET.replace(",9,", ",19,").encode(), ".upload h3")
    walk.page.locator(".column-list select").nth(2).select_option("low")
    walk.press("Save this deck", "dialog b")
    walk.press("Replace", ".upload a")
    choose(walk, "pets.csv", SHEET.encode(), ".upload h3 ~ h3")
    walk.sheet("Earlier editions", "h3", ".stack .button", "[data-focus]")
    walk.sheet("Rename", "input")

    go(walk, "decks/pets", "canvas:not([aria-busy]) + canvas:not([aria-busy])")
    choose(walk, "α.jpg", picture(), ".proofs .field")
    walk.press("Dots", "span[role=status]:not(:empty)")
    walk.press("Save design", "span[role=status]:empty")
    walk.own += [card.name for card in find_deck("cathedrals").cards]
    walk.own += [each.name for each in find_deck("cathedrals").sets]
    go(walk, "decks/cathedrals", ".proofs p.dim")
    go(walk, "decks/ω", "header .fault")

    go_to_decks(walk)
    walk.press("Remove", "dialog .lead")
    walk.press("Remove", ".put-away li")


def with_photos(route):
    """Adds photos at every stage to the lesson, as reading them would take many seconds."""
    answer = route.fetch().json()
    pictures = answer["lesson"]["pictures"]
    outlines = [{"corners": [[0, 0]] * 4, "state": state} for state in ("good", "again", "aside")]
    read = {"name": "α", "file": "α", "outlines": outlines, "advice": []}
    unread = [{"done": 0.5}, {"done": None}, {"removed": True}]
    photos = [read, read | {"id": "β.1"}, *({"name": "α"} | each for each in unread)]
    answer["lesson"]["photos"] = [{"id": str(n)} | each for n, each in enumerate(photos)]
    pictures["0"] = pictures["β.1"] = next(iter(pictures.values()))
    route.fulfill(json=answer)


def test_learning_a_pack(half_read, walk):
    page, deck = walk.page, find_deck("beasts")
    walk.own += [card.name for card in deck.cards]
    walk.own += [text for each in deck.categories for text in (each.label, each.unit) if text]
    walk.screen.send("lesson/begin", deck="beasts")
    page.route("**/api/lesson", with_photos)
    go(walk, "learn", ".outlined")
    choose(walk, "α", b"", ".photos .fault:not(:empty)")
    go(walk, "learn/photos/0", ".drawing")
    walk.press("Add an outline", ".corner")
    walk.press("Undo", ".drawing:not(:has(.corner))")
    walk.press("Done", ".photos")
    page.unroute("**/api/lesson")
    walk.sheet("Start again", ".lead")

    walk.press("Check the cards", ".categories")
    walk.press(".categories li:last-child .round", ".categories + .row .button + .button")
    walk.sheet("Add a category", "input")
    go(walk, "learn/doubts", ".doubt")
    go(walk, "learn/figures-1", ".cell.doubtful")
    walk.sheet(".cell", ".one-card")
    go(walk, "learn/names", ".names")
    walk.press(".cells li:last-child .cell", "dialog .one-card")
    walk.press("Remove this card", "body:not(:has(dialog[open]))")
    go(walk, "learn/sets", ".faces")
    walk.press(".cell", ".cell[aria-pressed=true]")

    go(walk, "learn/categories", ".categories")
    page.locator(".label").nth(1).fill(deck.categories[0].label)
    walk.press("Next", ".unsent-count .button")
    page.route(CORRECTIONS, lambda route: route.abort())
    walk.press(".way", ".categories")
    go(walk, "learn/save", ".set-aside li")
    walk.press("Save", "dialog .unsent li + li")
    page.unroute(CORRECTIONS)
    walk.press("Drop it", "body:not(:has(dialog[open]))")

    go_to_decks(walk)
    walk.press("Learn a pack", "dialog .no")
    walk.press("Finish that first", ".photos")
    go(walk, "learn/save", ".set-aside")
    walk.press("Save", ".learn h2")
    walk.sheet("Play with it", ".quick-setup")
