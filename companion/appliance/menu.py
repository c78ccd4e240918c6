"""What can be said between games. The commonest phrases have control cards too."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from companion.base.text import counted
from companion.decks.unlisted import SNAKE_PACK
from companion.games.catalogue import SPECS, every_option
from companion.games.phrases import LOUDER, QUIETER, SHUT_DOWN
from companion.games.setup import LEVELS
from companion.host.controls import COLOURS
from companion.language.grammar import Grammar, Slot, one_of, perhaps
from companion.language.names import wordings
from companion.language.sentences import Sentence, sentence_of

_MINUTES = (1, 2, 3, 5, 10, 15, 20, 25, 30, 45, 60)
_SECONDS = (5, 10, 15, 20, 30, 45, 60)
_COUNTS = (*range(1, 13), 15, 20, 25, 30)
_PACK_SIZES = (*range(10, 41), *range(42, 61, 2))
_MOST_NAMES_AT_ONCE = 4
_PACKS = {SNAKE_PACK: ["snakes of india"], "": ["bought pack", "a bought pack", "another pack"]}
_HEADINGS = (
    "Speed", "Top speed", "Acceleration", "Power", "Engine size", "Weight", "Height", "Length",
    "Width", "Wingspan", "Size", "Range", "Age", "Lifespan", "Year", "Price", "Strength", "Skill",
    "Agility", "Courage", "Intelligence", "Magic", "Attack", "Defence", "Danger", "Rarity",
    "Population", "Goals", "Rank", "Rating",
)  # fmt: skip
_COMMANDS: dict[str, Iterable[str]] = {
    "yes": ["yes", "yes please"],
    "start": ["start", "start the game", "play again", "that's everyone"],
    "seated": ["that's all"],
    "no": ["no", "no thanks", "new game", "start again"],
    "learn": ["new pack", "a new pack", "learn a pack", "learn a new pack"],
    "more": ["more cards", "add more cards"],
    "last": ["last pack", "the last pack", "the same pack"],
    "resume": ["carry on", "resume"],
    "undo": ["undo", "go back"],
    "help": ["help", "repeat", "what can i say"],
    "check": ["check", "check yourself", "aim the camera"],
    "louder": LOUDER,
    "quieter": QUIETER,
    "off": SHUT_DOWN,
}


@dataclass(frozen=True)
class Wish:
    kind: str
    meaning: str
    count: int = 1  # of an option, 0 is off


class Menu:
    def __init__(self, deck_titles: Mapping[str, str], known_players: Iterable[str]) -> None:
        games = {name: [name, spec.title, *spec.other_names] for name, spec in SPECS.items()}
        decks = {name: [name, title] for name, title in deck_titles.items()}
        minutes = {str(n): [f"{n} minute{'s' * (n > 1)}"] for n in _MINUTES}
        minutes[""] = ["no limit", "no time limit"]
        parties = {
            wording: tuple(Wish("player", colour) for colour in COLOURS[:size])
            for size in range(1, len(COLOURS) + 1)
            for wording in wordings([counted(size, "player")])
        }
        players = {name: [name] for name in (*known_players, *COLOURS)}
        names = [_slot("player", players, f"name{n}") for n in range(_MOST_NAMES_AT_ONCE)]
        lets_play, also = perhaps("play", "let's play"), one_of("and")
        commands = (_slot("command", _COMMANDS),)
        headings = {h: [h] for h in _HEADINGS} | {f"{h}:low": [f"lowest {h}"] for h in _HEADINGS}
        # Headings are everyday words, so they are listened for only when one is due.
        self.while_naming_headings: Grammar = (commands, (_slot("heading", headings),))
        self.while_learning: Grammar = (commands,)
        self.as_a_rule: Grammar = (
            commands,
            (lets_play, _slot("game", games)),
            (lets_play, _slot("deck", decks)),
            (lets_play, _slot("pack", _PACKS)),
            (_slot("minutes", minutes),),
            (Slot({w: (wish,) for wish, ways in _particulars() for w in wordings(ways)}, "wish"),),
            (_slot("dealer", players), one_of("deals")),
            (Slot({w: (*p, Wish("command", "seated")) for w, p in parties.items()}, "party"),),
            *((*names[:count],) for count in range(1, len(names) + 1)),
            *((*names[:count], also, names[count]) for count in range(1, len(names))),
        )
        self.grammar: Grammar = (*self.as_a_rule, *self.while_naming_headings[1:])

    def wishes(self, text: str) -> list[Wish]:
        return self.wishes_in(sentence) if (sentence := sentence_of(text, self.grammar)) else []

    def wishes_in(self, sentence: Sentence) -> list[Wish]:
        meanings = sentence.meanings.values() if sentence.pattern in self.grammar else ()
        return [wish for wishes in meanings for wish in wishes]


def _particulars() -> Iterator[tuple[Wish, list[str]]]:
    for name, option in every_option().items():
        yield Wish("option", name, 0), [f"no {way}" for way in option.spoken]
        if not option.most:
            yield Wish("option", name), list(option.spoken)
        for count in (each for each in _COUNTS if each <= (option.most or 0)):
            yield Wish("option", name, count), [f"{count} {noun}" for noun in option.spoken]
    yield Wish("computer", ""), ["add the computer", "play the computer", "with the computer"]
    yield Wish("computer", "", 0), ["no computer", "without the computer"]
    yield from ((Wish("computer", level), [f"{level} computer"]) for level in LEVELS)
    turns = {spec.turn_name for spec in SPECS.values()}
    yield Wish("turn", "", 0), [f"no limit a {turn}" for turn in turns]
    for seconds in _SECONDS:
        yield Wish("turn", "", seconds), [f"{seconds} seconds a {turn}" for turn in turns]
    yield from ((Wish("teams", "", count), [f"{count} teams"]) for count in (2, 3))
    yield from ((Wish("cards", "", count), [f"{count} cards"]) for count in _PACK_SIZES)


def _slot(kind: str, names: Mapping[str, Iterable[str]], field: str = "") -> Slot:
    meanings = {
        w: (Wish(kind, meaning),) for meaning, each in names.items() for w in wordings(each)
    }
    return Slot(meanings, field or kind, from_deck=kind != "command")
