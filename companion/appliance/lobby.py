"""Sets up the next game from spoken words and control cards, which may come in any order."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from companion.appliance.menu import Menu, Wish
from companion.appliance.plan import Plan
from companion.base.errors import BadInput, CompanionError, NotSaved
from companion.base.text import listed
from companion.decks.folder import load_folder
from companion.decks.library import deck_folders, deck_titles, folder_with_payload
from companion.decks.model import CODE_PREFIX, Deck
from companion.doctor.checkup import Checkup
from companion.games.catalogue import GAMES, deal
from companion.host.controls import Control
from companion.host.host import Host
from companion.language.grammar import Grammar
from companion.language.sentences import Sentence
from companion.storage.schema import SavedGame

if TYPE_CHECKING:
    from companion.sight.qr import Code

_SHOWN_AGAIN_AFTER_SECONDS = 2.0
_ANSWER_DUE_SECONDS = 30.0
_VOLUME_STEP = 1.4
_HELP = "You can name a deck, a game, the players or the minutes, or say check, louder or quieter."


class Lobby:
    def __init__(self, host: Host, opening: str = "") -> None:
        self._host, self._opening = host, opening
        self._plans = [Plan()]  # each choice adds one, for undo
        self._offer: SavedGame | None = None
        self._titles: dict[str, str] = {}
        self._menu = Menu({}, ())
        self._last_seen: dict[str, float] = {}
        self._checkup: Checkup | None = None
        self._asked_at = 0.0
        host.every_tick(self._tick)

    @property
    def grammar(self) -> Grammar:
        return self._menu.grammar

    def prepare(self) -> Grammar:
        last = self._host.latest_game()
        self._titles, self._checkup = deck_titles(), None
        self._menu = Menu(self._titles, last.setup.players if last else ())
        self._plans = [self._plan_like(last) if last else Plan()]
        unfinished = self._host.latest_game(unfinished=True)
        self._offer = unfinished if last and unfinished and unfinished.id == last.id else None
        return self.grammar

    def greet(self) -> None:
        opening, self._opening, self._asked_at = self._opening, "", self._host.now
        if self._host.table:
            self._host.say("Another game? Name any change, or shall we play the same again?")
        else:
            self._prompt(opening, "Last time:" * (self._plan.complete and not self._offer))

    def hear(self, text: str, sure: bool = True) -> None:
        self._hear(self._menu.wishes(text), sure)

    def hear_sentence(self, sentence: Sentence, sure: bool = True) -> None:
        self._hear(self._menu.wishes_in(sentence), sure)

    def _hear(self, wishes: Sequence[Wish], sure: bool) -> None:
        """Every choice is repeated back, so only one that starts a game has to be sure."""
        if not sure and self._host.now - self._asked_at > _ANSWER_DUE_SECONDS:
            return  # or it would join in the talk of a room where nobody is playing
        if wishes and (sure or (wishes[0].kind != "command" and not self._offer)):
            self._grant(wishes)
        elif wishes:
            self._host.say("Say that again?")

    def type_line(self, line: str) -> None:
        if wishes := self._menu.wishes(line):
            self._grant(wishes)
        else:
            self._prompt("I did not catch that.")

    def see(self, codes: Sequence["Code"], control: Control | None) -> None:
        now = self._host.now
        for payload in (code.payload for code in codes):
            new = now - self._last_seen.get(payload, -99.0) > _SHOWN_AGAIN_AFTER_SECONDS
            self._last_seen[payload] = now
            # The cards of an interrupted game may still be lying in view.
            if new and not self._offer and not self._checkup:
                self._see_card(payload)
        if control and not (self._checkup and control.kind != "command"):
            self._host.beep()
            self._grant([Wish(control.kind, control.meaning)])

    @property
    def _plan(self) -> Plan:
        return self._plans[-1]

    def _see_card(self, payload: str) -> None:
        deck = self._plan.deck
        if not payload.startswith(f"{CODE_PREFIX}:") or (deck and deck.card_with_payload(payload)):
            return
        if folder := folder_with_payload(payload):
            self._host.hush()
            self._prompt(self._choose_deck(folder))
        elif not self._host.status.speaking:
            self._host.say("I do not have that card's deck. Add it on the table screen.")

    def _grant(self, wishes: Sequence[Wish]) -> None:
        self._host.hush()
        self._checkup = None
        try:
            answers = [self._answer(wish) for wish in wishes]
        except NotSaved as fault:
            answers = [f"I cannot save a game: {fault.cause}."]
        except CompanionError as error:
            answers = [str(error)]
        if not self._host.playing and not self._checkup:
            self._prompt(*answers)

    def _answer(self, wish: Wish) -> str:
        if wish.kind == "command":
            return self._obey(wish.meaning)
        self._offer, plan = None, replace(self._plan, seating=False)
        match wish.kind:
            case "deck":
                return self._choose_deck(deck_folders().get(wish.meaning, Path(wish.meaning)))
            case "game":
                return self._choose(replace(plan, game=wish.meaning), GAMES[wish.meaning].title)
            case "player":
                return self._choose(self._plan.with_player(wish.meaning), wish.meaning)
        seconds = 60.0 * int(wish.meaning) if wish.meaning else None
        return self._choose(replace(plan, seconds=seconds, time_chosen=True), "All right")

    def _obey(self, command: str) -> str:
        plan = self._plan
        match command:
            case "yes" if self._offer:
                self._host.resume(self._offer.id)
            case "resume" | "pause":
                self._host.resume()
            case "no" if self._offer:
                self._offer = None
                return "It stays saved. A new game, then."
            case "yes" | "seated" if plan.seating:
                return self._choose(replace(plan, seating=False), "")
            case "yes" if plan.deck and plan.complete:
                camera = self._host.works("camera")
                self._host.start(plan.deck, plan.setup(camera=camera), plan.folder)
            case "no" if plan.complete:
                return self._choose(Plan(), "From the start, then")
            case "undo" if len(self._plans) > 1:
                self._plans.pop()
                return "Undone."
            case "check":
                self._checkup = Checkup(self._host, self._host.say, aloud=True)
            case "louder" | "quieter":
                self._host.scale_volume(_VOLUME_STEP ** (1 if command == "louder" else -1))
                return "Like this."
            case "help":
                return _HELP
        return ""

    def _choose_deck(self, folder: Path) -> str:
        try:
            deck = load_folder(folder)
        except BadInput:
            return f"The deck {folder.name} has a mistake in it, and cannot be played."
        return self._choose(
            replace(self._plan, deck=deck, folder=folder, seating=False), deck.title
        )

    def _choose(self, plan: Plan, echo: str) -> str:
        """Takes the plan, less whatever in it cannot be played."""
        objection = ""
        if plan.deck and plan.game and not _suits(plan.game, plan.deck):
            objection = f"{GAMES[plan.game].title} cannot be played with {plan.deck.title}."
            plan = replace(plan, game="")
        if plan.deck and plan.game and plan.players and not plan.seating:
            try:
                deal(plan.deck, plan.setup(camera=self._host.works("camera")))
            except BadInput as error:
                cause = str(error).partition(". ")[0].rstrip(".")  # the cure would name a flag
                objection, plan = f"{cause}.", replace(plan, players=())
        self._plans.append(plan)
        return objection or ("" if plan.complete or not echo else f"{echo}.")

    def _prompt(self, *leads: str) -> None:
        self._asked_at = self._host.now
        if offer := self._offer:
            game = f"{GAMES[offer.setup.game].title} for {listed(offer.setup.players)}"
            question = f"A game of {game} was interrupted. Shall we finish it?"
        else:
            camera, titles = self._host.works("camera"), list(self._titles.values())
            question = self._plan.question(camera=camera, deck_titles=titles)
        self._host.say(" ".join(filter(None, (*leads, question))))

    def _tick(self, seconds: float) -> None:
        if self._checkup and not self._host.playing:
            self._checkup.tick(seconds)
            if self._checkup.done:
                self._checkup = None
                self._prompt()

    def _plan_like(self, game: SavedGame) -> Plan:
        deck, folder = game.deck, self._host.deck_folder(game.id)
        with suppress(BadInput):
            edited = load_folder(folder) if folder else deck
            deck = edited if _suits(game.setup.game, edited) else deck
        return Plan.as_before(deck, folder, game.setup)


def _suits(game: str, deck: Deck) -> bool:
    return not GAMES[game].lacks(deck) and not (deck.unlisted and game == "hissteria")
