"""Decks that are hard to lay out."""

from dataclasses import replace

from companion.decks.model import Card, CardSet, Category, Deck

NAMES = (
    "नागराज",
    "ثعبان الكوبرا",
    "眼镜王蛇" * 8,
    "킹코브라 🐍",
    "Very long name " * 7 + "indeed",
    "W" * 60,
)


def designed(deck, **choices):
    return replace(deck, design=replace(deck.design, **choices))


def deck_of(names=("Ant", "Bee"), labels=("Legs", "Size"), value=1234, **of_cards):
    categories = tuple(
        Category(label, "low" if n == 1 else "high", unit="kg" * (n % 3 == 0))
        for n, label in enumerate(labels)
    )
    cards = tuple(
        Card(str(n), name, dict.fromkeys(labels, value), **of_cards)
        for n, name in enumerate(names, 1)
    )
    sets = (CardSet(of_cards["set"], 10),) if "set" in of_cards else ()
    return Deck("odd", "Odd", "ODD", categories, cards, tuple(of_cards.get("clues", ())), sets)


ODD = {
    "scripts": deck_of(NAMES, ("लंबाई", "长度", "السرعة"), facts=("यह एक लंबा वाक्य है। " * 4,)),
    "thirty": deck_of(labels=[f"Category {n}" for n in range(30)], value=999),
    "wordy": deck_of(
        labels=["Donaudampfschifffahrtsgesellschaft", "How far it can jump on a very good day"],
        value=1_234_567_890_123,
        set="The most extraordinarily long name for a set",
        clues={"Story": "Once upon a time. " * 12},
        facts=("A fact that goes on. " * 40,),
    ),
    "clues": deck_of(labels=(), clues={f"Clue {n}": "A few words about it" for n in range(9)}),
}
