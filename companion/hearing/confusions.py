"""Names in a deck that a recogniser will have trouble with."""

from collections.abc import Mapping, Sequence

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from companion.base.messages import Words, listed, listed_up_to, msg
from companion.decks.model import Deck
from companion.hearing.pronounce import PHONES, dictionary_entries, pronunciations
from companion.language.names import Respeller, wordings

_MOST_DIFFERENCE = 0.26  # about one sound in four
_MOST_WORDS_NAMED = 12


def hearing_warnings(deck: Deck) -> list[Words]:
    respell = Respeller(deck)
    groups = [
        {card.name: _spoken(respell(card.name)) for card in deck.cards},
        {category.label: _spoken(category.label) for category in deck.categories},
        {each.name: _spoken(each.name) for each in deck.sets},
    ]
    sounds = pronunciations(
        {word for group in groups for words in group.values() for word in words}
    )
    found = [warning for group in groups for warning in _sound_alikes(group, sounds)]
    given = {word for card in deck.cards for word in _spoken(card.pronunciation)}
    unknown = set(sounds) - {word for word, _ in dictionary_entries()} - given
    if guessed := sorted(word for word in unknown if sounds[word]):
        found.append(
            msg(
                "The recogniser must guess at {words}. "
                "If one is not heard, add a pronunciation or another name.",
                words=listed_up_to(_MOST_WORDS_NAMED, guessed),
            )
        )
    if silent := sorted(word for word in unknown if not sounds[word]):
        found.append(
            msg(
                "The recogniser cannot hear {words}. Give those another name.", words=listed(silent)
            )
        )
    return found


def _spoken(name: str) -> list[str]:
    return next((w for w in wordings([name]) if not any(map(str.isdigit, w))), "").split()


def _sound_alikes(
    names: Mapping[str, Sequence[str]], sounds: Mapping[str, Sequence[Sequence[str]]]
) -> list[Words]:
    """Each name with the earlier one that it sounds most like, if that is too alike."""
    earlier: dict[str, str] = {}
    found: list[Words] = []
    for name, words in names.items():
        phones = (phone for word in words for way in sounds[word][:1] for phone in way)
        sound = "".join(chr(ord("A") + PHONES.index(phone)) for phone in phones)
        nearest = process.extractOne(
            sound, earlier, scorer=Levenshtein.normalized_distance, score_cutoff=_MOST_DIFFERENCE
        )
        if sound and nearest and Levenshtein.distance(sound, nearest[0]) <= 2:
            found.append(
                msg(
                    "{one} and {other} sound alike. Give one of them another name.",
                    one=nearest[2],
                    other=name,
                )
            )
        earlier[name] = sound
    return found
