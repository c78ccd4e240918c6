"""Teaching, on the page."""

from playwright.sync_api import expect

from tests.screen.legibility import assert_reads_well


def test_teach_is_chosen_a_card_is_asked_about_and_the_cards_met_are_listed(screen, visit):
    screen.send("start", game="trump", deck="snakes", players=[{"name": "Asha"}, {"name": "Ben"}])
    visitor = visit(screen)
    captions = visitor.page.locator("#captions")
    visitor.tap("More", "Teach: with facts", "More")
    expect(visitor.button("Teach: with facts")).to_have_attribute("aria-pressed", "true")
    visitor.tap("What does it mean?", "big four")
    expect(captions).to_contain_text("Leave every snake alone")
    visitor.tap("More", "Tell me about a card")
    visitor.pick("King Cobra")
    expect(captions).to_contain_text("Ophiophagus hannah")
    screen.type("length | show Nag | show Retic")
    expect(captions).to_contain_text("Reticulated Python lays eggs")
    screen.type("show Daboia | end game")
    met = visitor.page.locator(".met")
    expect(met.locator(".card")).to_have_count(2)
    expect(met).to_contain_text("Naja naja")
    assert_reads_well(visitor.page, "cards met")
