"""What the referee can tell of a deck. It depends on the deck alone, never on a game."""

from companion.base.text import listed
from companion.decks.model import Card, Category, Deck
from companion.language.numbers import spoken_value

_MOST_FIGURES = 3


def sentence(text: str) -> str:
    return text + "." * (text.rstrip("\"'”’)")[-1:] not in ".!?")


def one_fact(card: Card) -> str:
    """Empty if the deck has nothing to tell of this card."""
    told = (*card.facts, *(f"{label}: {text}" for label, text in card.details.items()))
    if not told:
        return ""
    word, _, rest = told[0].partition(" ")
    lead = {"It": card.name, "Its": f"{card.name}'{'s' * (card.name[-1] != 's')}"}.get(word)
    return sentence(f"{lead} {rest}" if lead else f"About {card.name}. {told[0]}")


def about_card(deck: Deck, card: Card) -> str:
    told = [*(f"{label}: {text}" for label, text in card.details.items()), *card.facts]
    if not told:
        figures = (_figure(card, each) for each in deck.categories)
        told = [*filter(None, figures)][:_MOST_FIGURES] + [card.reveal] * bool(card.reveal)
    return " ".join(map(sentence, [card.name, *(told or ["I know nothing more about it"])]))


def _figure(card: Card, category: Category) -> str:
    if (value := card.values[category.label]) is None:
        return ""
    basis = "unverified" if category.label in card.unverified else category.basis
    doubt = {"game rating": ", a rating for the game", "unverified": ", not checked"}.get(basis, "")
    return f"{category.label}: {spoken_value(category, value)}{doubt}"


def about_term(deck: Deck, name: str) -> str:
    """`name` is a category's label or a term's name."""
    category = next((each for each in deck.categories if each.label == name), None)
    if not category:
        return sentence(next(term.meaning for term in deck.terms if term.name == name))
    low = "earliest" if category.kind == "year" else "lowest"
    told = [
        name,
        category.meaning,
        "It is a rating for the game, not a measurement" * (category.basis == "game rating"),
        "Its figures have not been checked" * (category.basis == "unverified"),
        f"The {'highest' if category.wins == 'high' else low} wins",
    ]
    return " ".join(map(sentence, filter(None, told)))


def caveat(deck: Deck) -> str:
    """How far the figures are facts."""
    rated = [each.label for each in deck.categories if each.basis == "game rating"]
    usual = f"The ratings for {listed(rated)} are just for the game." * bool(rated)
    return sentence(deck.caveat) if deck.caveat else usual
