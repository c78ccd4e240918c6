"""What can be said between games. Each phrase means the same as some control card."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from companion.games.catalogue import GAMES
from companion.host.controls import COLOURS
from companion.language.grammar import Grammar, Slot, one_of, perhaps
from companion.language.names import wordings
from companion.language.sentences import Sentence, sentence_of

_GAME_NAMES = {"classic": ["classic trump"], "guess": ["guess it"], "hissteria": ["hysteria"]}
_MINUTES = (1, 2, 3, 5, 10, 15, 20, 25, 30, 45, 60)
_MOST_NAMES_AT_ONCE = 4
_COMMANDS = {
    "yes": ["yes", "yes please", "start", "start the game", "play again", "that's everyone"],
    "no": ["no", "no thanks", "new game", "start again"],
    "resume": ["carry on", "resume"],
    "undo": ["undo", "go back"],
    "help": ["help", "repeat", "what can i say"],
    "check": ["check", "check yourself", "aim the camera"],
    "louder": ["louder", "speak up"],
    "quieter": ["quieter", "turn it down"],
}


@dataclass(frozen=True)
class Wish:
    kind: str  # deck, game, player, minutes or command
    meaning: str


class Menu:
    def __init__(self, deck_titles: Mapping[str, str], known_players: Iterable[str]) -> None:
        games = {name: [name, g.title, *_GAME_NAMES.get(name, ())] for name, g in GAMES.items()}
        decks = {name: [name, title] for name, title in deck_titles.items()}
        minutes = {str(n): [f"{n} minute{'s' * (n > 1)}"] for n in _MINUTES}
        minutes[""] = ["no limit", "no time limit"]
        parties = {
            wording: tuple(Wish("player", colour) for colour in COLOURS[:size])
            for size in range(2, len(COLOURS) + 1)
            for wording in wordings([f"{size} players"])
        }
        players = {name: [name] for name in (*known_players, *COLOURS)}
        names = [_slot("player", players, f"name{n}") for n in range(_MOST_NAMES_AT_ONCE)]
        lets_play, also = perhaps("play", "let's play"), one_of("and")
        self.grammar: Grammar = (
            (_slot("command", _COMMANDS),),
            (lets_play, _slot("game", games)),
            (lets_play, _slot("deck", decks)),
            (_slot("minutes", minutes),),
            (Slot({w: (*p, Wish("command", "seated")) for w, p in parties.items()}, "party"),),
            *((*names[:count],) for count in range(1, len(names) + 1)),
            *((*names[:count], also, names[count]) for count in range(1, len(names))),
        )

    def wishes(self, text: str) -> list[Wish]:
        return self.wishes_in(sentence) if (sentence := sentence_of(text, self.grammar)) else []

    def wishes_in(self, sentence: Sentence) -> list[Wish]:
        meanings = sentence.meanings.values() if sentence.pattern in self.grammar else ()
        return [wish for wishes in meanings for wish in wishes]


def _slot(kind: str, names: Mapping[str, Iterable[str]], field: str = "") -> Slot:
    meanings = {
        w: (Wish(kind, meaning),) for meaning, each in names.items() for w in wordings(each)
    }
    return Slot(meanings, field or kind, from_deck=kind != "command")
