"""The phrases with which players ask to be taught, and choose how much the referee says.

Each is several words long, so that neither talk nor a call is easily taken for one.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.decks.model import Deck
from companion.games import requests as rq
from companion.games.phrases import Phrase, Topic, how_to, named, only_card, simple
from companion.language.grammar import Slot, one_of, perhaps
from companion.language.labels import label_slot
from companion.language.names import CardNames

_MOST_CARDS_HEARD = 100  # beyond that, the names would slow the hearing of every call
_IN_SHORT = {"quiet": "verdicts only", "lively": "with remarks", "teach": "with facts"}
_ARTICLE = perhaps("the", "a")


def enquiry_phrases(deck: Deck, cards: CardNames) -> Iterator[Phrase]:
    always = partial(simple, Topic.ALWAYS)
    yield always(rq.Query("leader"), "who is winning", "who's winning")
    yield always(rq.Query("rules"), "how do you play", "how do we play", "what are the rules")
    yield always(rq.Query("more help"), "more help")
    for level in rq.COMMENTARIES:
        # "Be quiet" is what children say to each other, so it can only be typed.
        yield always(
            choice := rq.ChooseCommentary(level), f"{level} mode", f"{level} {_IN_SHORT[level]}"
        )
        yield simple(Topic.TYPED, choice, level, f"be {level}", f"{level} me", f"{level} us")
    if deck.unlisted:
        return
    tell = one_of("tell me about", "tell us about")
    yield always(rq.Query("that card"), "tell me about that card", "tell me about it")
    card = Slot(cards.meanings, "fitting", from_deck=True, lookup=cards.fitting)
    topic = Topic.ALWAYS if len(deck.cards) <= _MOST_CARDS_HEARD else Topic.TYPED
    yield Phrase(topic, (tell, _ARTICLE, card), _about_card)
    yield how_to(Topic.ALWAYS, "Say: tell me about, and its name.", "tell me about a card")
    if deck.terms or deck.categories:
        labels = label_slot(deck.categories, "subject")
        terms = named("subject", {each.name: each.names for each in deck.terms})
        term = replace(labels, meanings={**terms.meanings, **labels.meanings})
        yield how_to(Topic.ALWAYS, "Say: what is, and the word.", "what does it mean")
        asking = one_of("what is", "what's", "what are", *tell.meanings)
        meaning = partial(rq.Query, "term")
        yield Phrase(Topic.ALWAYS, (asking, _ARTICLE, term), meaning)
        yield Phrase(Topic.ALWAYS, (one_of("what does"), term, one_of("mean")), meaning)
    yield Phrase(Topic.TYPED, (one_of("what is", "what's"), _ARTICLE, card), _about_card)


def _about_card(fitting: tuple[str, ...]) -> rq.Query:
    return rq.Query("card", subject=only_card(fitting))
