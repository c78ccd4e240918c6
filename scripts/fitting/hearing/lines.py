"""What synthesised players say while the judge is fitted. Model-written.

None of it is about the snakes deck, and none of the remarks is one of the benchmark's.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from companion.decks.library import find_deck
from companion.decks.model import Deck
from companion.decks.unlisted import unlisted_deck
from companion.games.game import Due, View
from companion.language.grammar import Grammar
from companion.language.numbers import in_words, spoken_value
from companion.referee.phrasebook import Phrasebook
from scripts.benchmarks.speech import phrase_deck

PLAYERS = ("Maya", "Tom", "Priya")
ENTER = "Enter"  # what the real speakers say before their numbers
_LISTED = ("football", "countries", "cathedrals", "lighthouses")
_PACKS = {
    "animals": ["Weight", "Height", "Danger", "Age", "Size", "Stealth"],
    "heroes": ["Strength", "Skill", "Magic", "Courage", "Intelligence", "Fear factor"],
    "cars": ["Top speed", "Price", "Engine size", "Power", "Cool factor", "Year"],
}
_CALLS = (
    "{}.", "{}.", "{}!", "{}.", "{}.", "{}, please.", "I choose {}.", "I'll take {}.", "Uh, {}.",
    "Well, I call {}.", "Let's go with {}.", "I'm going with {}.", "Referee, {}.", "Okay, {}.",
    "So, I'll go for {}, please.", "Hey referee, I pick {}.", "I'll have {}.",
)  # fmt: skip
_COMMANDS = (
    "Undo.", "Undo that.", "Score.", "What's the score?", "Time.", "How much time is left?",
    "Whose turn is it?", "Repeat.", "Say that again.", "Help.", "What can I say?", "End the game.",
    "Pause.", "Skip this round.", "Recount.", "Who is winning?", "How do you play?", "Referee.",
    "Quiet mode.", "Undo the round.", "Tom leaves.", "More help.", "Pause the game.", "Skip.",
)  # fmt: skip
_REMARKS = (
    "My {} is awful.", "My {} is quite good.", "Oh, {}.  Typical.", "Never {}.", "No, not {}.",
    "Why {}?", "{}? Really?", "More {}?", "{} always loses.", "{} is boring.", "{} won.",
    "Tom took {}.", "You chose {}.", "Don't say {}.", "He'll pick {}.", "Your {} is huge!",
    "Was it {}?", "Forget {}.", "I love {}.", "Anything but {}.", "Bad {}.", "{} twice?",
    "I've got no {}.", "Who said {}?", "If only it was {}.", "{} was better.", "What a {}!",
    "I can't beat that {}.", "My {} is the worst.", "She wants {}.", "{}, {other}, hmm.",
    "{} or {other}?", "Is {} good?", "Always {}.", "{} next time.", "Try {}, Priya.",
    "I lost on {}.", "Your {}?", "That's {}.", "My {} isn't bad.", "{} as well?",
)  # fmt: skip
_ABOUT_CARDS = (
    "It can't be {}.", "Not {}.", "I had {} last time.", "We went to {} once.", "{} has gone.",
    "Where is {}?", "I like {}.", "Tom said {} already.",
)  # fmt: skip
_TALK = (
    "Oh dear.", "Wow!", "Come on!", "Hmm.", "Nice.", "No way!", "Yes!", "Ha ha ha.", "Go on.",
    "Wait.", "Hang on.", "What?", "Sorry.", "Thanks.", "Mum!", "Mine!", "Lucky you.", "I win!",
    "You lose.", "Again!", "Me next.", "Look.", "Stop it.", "Okay.", "Right.", "So close.",
    "Is it me?", "Your go.", "My turn.", "Too late.", "Help me, Dad.", "Time for tea.",
    "What a score!", "Don't skip me.", "Can we pause soon?", "I'm hungry.", "This one.",
    "Which one?", "That one's mine.", "One more.", "Me too.", "What for?", "I ate it.",
    "Two of them.", "Just a second.", "No one.", "Give it here.", "Shuffle them.", "Be quiet.",
    "Sit down.", "It's raining.", "Good game.", "Ouch!", "Bless you.", "Maybe.", "Really?",
    "Where's the dog?", "Can I have a drink?", "Five more minutes.", "I've only got two left.",
    "Brilliant.", "Rubbish.", "Seriously?", "Hello.", "Goodness.", "Let me see.", "Cheat!",
    "Ask the referee.", "I won three rounds.", "Who's next?", "Nearly.", "Of course.",
)  # fmt: skip
_STRANGERS = (
    "Barcelona", "Portugal", "Eddie Stone", "Cambridge", "Iceland", "Sunday", "Notre Dame",
    "Wimbledon", "Austria", "Celtic", "Lizard King", "Durban", "Colour", "Temperature", "Depth",
)  # fmt: skip
_UNITS = ("", "", "", "", " metres", " kilos", " miles per hour", " years", " percent", " feet")


@dataclass(frozen=True)
class Moment:
    """A point in a game, which settles what is listened for."""

    deck: str
    due: Due = Due.CALL
    game: str = "classic"

    def grammar(self) -> Grammar:
        phrasebook = Phrasebook(deck_named(self.deck), PLAYERS, self.game)
        return phrasebook.grammar(phrasebook.topics(View(self.due, PLAYERS[0], {})))


@dataclass(frozen=True)
class Line:
    moment: Moment
    text: str
    meant: bool = True  # for the referee


def deck_named(name: str) -> Deck:
    """The deck. Words with bars between them make a stand-in, for the real recordings."""
    if name == ENTER:
        return unlisted_deck([ENTER, "Weight", "Speed", "Skill"], 30)
    if "|" in name:
        return phrase_deck(name.split("|"))
    return unlisted_deck(_PACKS[name], 30) if name in _PACKS else find_deck(name)


def any_moment(chance: Random) -> Moment:
    return chance.choices(
        [
            Moment(chance.choice([*_LISTED, *_PACKS])),
            Moment(chance.choice([*_PACKS]), Due.VALUES),
            Moment(chance.choice(_LISTED), Due.GUESS, "guess"),
        ],
        [6, 2, 1],
    )[0]


def lines() -> Iterator[Line]:
    chance = Random(0)
    decks = {name: deck_named(name) for name in (*_LISTED, *_PACKS)}

    def category(deck: str) -> str:
        return chance.choice(chance.choice(decks[deck].categories).names).lower()

    def card(deck: str) -> str:
        return chance.choice(decks[deck].cards).name

    for deck in chance.choices([*decks], k=190):
        yield Line(Moment(deck), chance.choice(_CALLS).format(category(deck)))
    for remark, deck in zip(_REMARKS * 6, chance.choices([*decks], k=999), strict=False):
        yield Line(Moment(deck), remark.format(category(deck), other=category(deck)), meant=False)
    for deck in chance.choices(_LISTED, k=45):
        kind = chance.choice(decks[deck].categories)
        if (value := chance.choice(decks[deck].cards).values[kind.label]) is not None:
            said = str(spoken_value(kind, value, with_unit=chance.random() < 0.5))
            way = chance.choice(["{}, {}.", "My {} is {}.", "I call {}, {}."])
            yield Line(Moment(deck), way.format(kind.label, said))
    for deck in chance.choices([*_PACKS], k=130):
        number = in_words(chance.randrange(chance.choice([11, 11, 100, 100, 400, 3000])))
        number += f" point {in_words(chance.randrange(1, 10))}" * (chance.random() < 0.1)
        said = number.replace(",", "") + chance.choice(_UNITS)
        if chance.random() < 0.25:
            yield Line(Moment(deck), f"{category(deck)}, {said}.")
        else:
            way = chance.choice(["{}.", "{}.", "{}.", "I have {}.", "Mine is {}.", "Tom has {}."])
            yield Line(Moment(deck, Due.VALUES), way.format(said))
    for deck in chance.choices(_LISTED, k=70):
        way = chance.choice(["{}.", "{}.", "Is it {}?", "Maya, {}.", "Priya says {}."])
        yield Line(Moment(deck, Due.GUESS, "guess"), way.format(card(deck)))
    for player in chance.choices(PLAYERS, k=20):
        way = chance.choice(["{0}, can I have {1}?", "{0}, do you have {1}?", "Give me {1}, {0}."])
        yield Line(Moment("countries", Due.ASK, "hissteria"), way.format(player, card("countries")))
    for answer in ("Yes.", "No.", "Yeah.", "Nope.", "No, sorry.", "Here you are.") * 3:
        yield Line(Moment("countries", Due.REPLY, "hissteria"), answer)
    for remark, deck in zip(_ABOUT_CARDS * 3, chance.choices(_LISTED, k=99), strict=False):
        yield Line(Moment(deck, Due.GUESS, "guess"), remark.format(card(deck)), meant=False)
    for name in _STRANGERS * 2:
        yield Line(Moment(chance.choice(_LISTED), Due.GUESS, "guess"), f"{name}.", meant=False)
    yield from (Line(any_moment(chance), command) for command in _COMMANDS * 3)
    yield from (Line(any_moment(chance), talk, meant=False) for talk in _TALK * 3)
