"""What the referee can tell of a deck. It depends on the deck alone, never on a game."""

from itertools import starmap

from companion.base.messages import Message, Wording, Words, listed, msg, sentences
from companion.decks.model import Card, Category, Deck
from companion.language.numbers import spoken_value

_MOST_FIGURES = 3


def sentence(text: Words) -> Words:
    """Words that end in a deck's own text, with a full stop unless that has one."""
    return Message(_stopped, text) if text else ""


def _stopped(word: Wording, words: Words) -> str:
    text = word(words)
    return text if text.rstrip("\"'”’)")[-1:] in ".!?" else f"{text}."


def labelled(label: str, text: Words) -> Words:
    return sentence(msg("{label}: {text}", label=label, text=text))


def one_fact(card: Card) -> Words:
    """Something about a card, or nothing if the deck has nothing to tell."""
    told = (*card.facts, *(f"{label}: {text}" for label, text in card.details.items()))
    if not told:
        return ""
    # A fact that begins with these words is in English, whatever the table's language.
    first, _, rest = told[0].partition(" ")
    owner = f"{card.name}'" if card.name.endswith("s") else f"{card.name}'s"
    if lead := {"It": card.name, "Its": owner}.get(first):
        return sentence(f"{lead} {rest}")
    return sentences(msg("About {card}.", card=card.name), sentence(told[0]))


def about_card(deck: Deck, card: Card) -> Words:
    told = [*starmap(labelled, card.details.items()), *map(sentence, card.facts)]
    if not told:
        figures = (_figure(card, each) for each in deck.categories)
        told = [*[*filter(None, figures)][:_MOST_FIGURES], sentence(card.reveal)]
    return sentences(sentence(card.name), sentences(*told) or msg("I know nothing more about it."))


def _figure(card: Card, category: Category) -> Words:
    if (value := card.values[label := category.label]) is None:
        return ""
    said = spoken_value(category, value)
    if label in (*card.unverified, *card.unchecked) or category.basis == "unverified":
        return msg("{label}: {value}, not checked.", label=label, value=said)
    if category.basis == "game rating":
        return msg("{label}: {value}, a rating for the game.", label=label, value=said)
    return labelled(label, said)


def about_term(deck: Deck, name: str) -> Words:
    """What a category's label or a term's name means."""
    category = next((each for each in deck.categories if each.label == name), None)
    if not category:
        return sentence(next(term.meaning for term in deck.terms if term.name == name))
    doubt = {
        "game rating": msg("It is a rating for the game, not a measurement."),
        "unverified": msg("Its figures have not been checked."),
    }.get(category.basis)
    low = msg("The earliest wins.") if category.kind == "year" else msg("The lowest wins.")
    wins = msg("The highest wins.") if category.wins == "high" else low
    return sentences(sentence(name), sentence(category.meaning), doubt, wins)


def caveat(deck: Deck) -> Words:
    """How far the figures are facts."""
    rated = listed(each.label for each in deck.categories if each.basis == "game rating")
    usual = msg("The ratings for {categories} are just for the game.", categories=rated)
    return sentence(deck.caveat) or (usual if rated else "")
