"""How long the referee's words last, through the synthesiser of live play."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from companion.decks.library import find_deck
from companion.decks.model import Deck
from companion.decks.unlisted import SNAKE_PACK, unlisted_deck
from companion.games import events as ev
from companion.games import moves as mv
from companion.games import remarks as rm
from companion.games.catalogue import games_for
from companion.games.choices import Choices
from companion.language.names import Respeller
from companion.referee.announcements import Announcement
from companion.referee.table import Table
from companion.storage.journal import Journal
from companion.voice.choice import choose_speech
from companion.voice.speech import Speech

DECKS = ("snakes", "football", "countries", "cathedrals", "lighthouses")
_PLAYERS = ("Asha", "Ben", "Cara")
_GAP_SECONDS = 0.15  # as the voice leaves after each sentence


def measure(voice: str = "auto", rounds: int = 100) -> None:
    speech = choose_speech(voice)
    print(f"Seconds, with the {speech.name} voice: median, then the longest.")
    for name in DECKS:
        said = list(rounds_of(deck := find_deck(name), rounds))
        remarks = sum(isinstance(each.event, rm.Remark) for each in said)
        _row(f"Verdict, {name} ({remarks} remarks)", verdict_seconds(speech, deck, said))
    _row("A round read aloud, three players", read_aloud_seconds(speech, rounds))
    _row("Help", help_seconds(speech, DECKS))
    speech.close()


def _row(name: str, seconds: Sequence[float]) -> None:
    print(f"{name}: {median(seconds):.1f}, {max(seconds):.1f} in {len(seconds)}", flush=True)


def _seated(
    deck: Deck, game: str, players: tuple[str, ...] = _PLAYERS
) -> tuple[Table, list[Announcement]]:
    journal, said = Journal(Path(":memory:")), list[Announcement]()
    table = Table(journal, journal.begin(deck, Choices(game, players).setup()))
    table.audiences.append(said.extend)
    return table, said


def rounds_of(deck: Deck, rounds: int) -> Iterator[Announcement]:
    """Games of Trump with shuffled piles and random calls."""
    chance = random.Random(1)
    while rounds > 0:
        table, said = _seated(deck, "trump")
        while rounds > 0 and not table.game.result:
            table.request(mv.Call(chance.choice(deck.categories).label))
            for player in table.game.view().awaiting:
                shows = [mv.Show((card.name,), player) for card in deck.cards]
                chance.shuffle(shows)
                table.request(next(filter(table.game.accepts, shows)))
            rounds -= 1
        yield from said


def verdict_seconds(speech: Speech, deck: Deck, said: Sequence[Announcement]) -> list[float]:
    respell = Respeller(deck)
    wins = (each.say or "" for each in said if isinstance(each.event, ev.RoundWon))
    return [speech.clip(respell(words)).seconds for words in wins]


def read_aloud_seconds(speech: Speech, rounds: int) -> list[float]:
    """All that is said from the call to the verdict, with the figures of the snakes deck."""
    chance, snakes, found = random.Random(1), find_deck("snakes"), []
    for _ in range(rounds):
        # Lengths run to three digits, as most figures of a shop's pack do.
        table, said = _seated(unlisted_deck(["Length"], 30), "trump")
        table.request(mv.Call("Length"))
        for card in chance.sample(snakes.cards, len(_PLAYERS)):
            table.request(mv.Value(card.values["Length"]))
        spoken = (each.say for each in said if each.say and not isinstance(each.event, rm.Remark))
        found.append(sum(speech.clip(words).seconds + _GAP_SECONDS for words in spoken))
    return found


def help_seconds(speech: Speech, names: Sequence[str]) -> list[float]:
    """In every game that each deck allows: at the start, and after each of the first moves."""
    chance, answers = random.Random(1), set()
    for deck in (*map(find_deck, names), unlisted_deck([SNAKE_PACK], 30)):
        for spec in games_for(deck):
            players = (*_PLAYERS, "Dev")
            table, said = _seated(deck, spec.name, players)
            for _ in range(len(deck.cards) + 2):
                table.type_line("help")
                answers.add(said[-1].say or "")
                moves = [*table.game.legal_moves(table.game.view().turn)[:5], mv.Value(5)]
                moves += [mv.Show((card.name,)) for card in deck.cards]
                chance.shuffle(moves)
                table.request(next(filter(table.game.accepts, moves), mv.Skip()))
                if table.game.result:
                    break
    return [speech.clip(words).seconds for words in answers]
