"""Sets up the next game from spoken words and control cards, which may come in any order."""

import re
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
from companion.decks.unlisted import USUAL_PACK_SIZE, resized, unlisted_deck
from companion.doctor.checkup import Checkup
from companion.games.catalogue import SPECS, deal, every_option, games_for
from companion.host.controls import Control
from companion.host.host import Host
from companion.language.grammar import Grammar
from companion.language.sentences import Sentence
from companion.storage.schema import SavedGame

if TYPE_CHECKING:
    from companion.sight.sightings import Sighting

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
        naming = self._plan.headings is not None
        return self._menu.while_naming_headings if naming else self._menu.as_a_rule

    def prepare(self) -> Grammar:
        last = self._host.latest_game()
        self._titles, self._checkup = deck_titles(), None
        self._menu = Menu(self._titles, last.setup.players if last else ())
        self._plans = [self._playable(self._plan_like(last))[0] if last else Plan()]
        unfinished = self._host.latest_game(unfinished=True)
        self._offer = unfinished if last and unfinished and unfinished.id == last.id else None
        return self._menu.grammar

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

    def see(self, codes: Sequence["Sighting"], control: Control | None) -> None:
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
                return self._choose(replace(plan, game=wish.meaning), SPECS[wish.meaning].title)
            case "player":
                return self._choose(self._plan.with_player(wish.meaning), wish.meaning)
            case "pack" | "heading" | "cards":
                return self._describe_pack(plan, wish)
            case "option":
                return self._choose_option(plan, wish)
            case "dealer":
                return self._choose(replace(plan, dealer=wish.meaning), f"{wish.meaning} deals")
            case "turn":
                return self._choose(replace(plan, turn_seconds=wish.count), "All right")
            case "teams":
                return self._choose(replace(plan, teams=wish.count), f"{wish.count} teams")
        seconds = 60.0 * int(wish.meaning) if wish.meaning else None
        return self._choose(replace(plan, seconds=seconds, time_chosen=True), "All right")

    def _describe_pack(self, plan: Plan, wish: Wish) -> str:
        if wish.kind == "cards":
            if not (plan.deck and plan.deck.unlisted):
                return "Only a bought pack takes a number of cards."
            deck = resized(plan.deck, wish.count)
            return self._choose(replace(plan, deck=deck), f"{wish.count} cards")
        if wish.kind == "pack" and not wish.meaning:
            return self._choose(replace(plan, deck=None, folder=None, headings=()), "")
        # A heading that is named again replaces itself, as when its lowest value should win.
        named = (*(plan.headings or ()), wish.meaning) if wish.kind == "heading" else None
        headings = named and tuple({each.partition(":")[0]: each for each in named}.values())
        size = len(plan.deck.cards) if plan.deck and plan.deck.unlisted else USUAL_PACK_SIZE
        deck = unlisted_deck(headings or [wish.meaning], size)
        latest = deck.category(wish.meaning.partition(":")[0]) if headings else None
        echo = f"{latest.label}, {latest.wins}est wins" if latest else deck.title
        return self._choose(replace(plan, deck=deck, folder=None, headings=headings), echo)

    def _choose_option(self, plan: Plan, wish: Wish) -> str:
        option = every_option()[wish.meaning]
        if plan.game and option not in plan.spec.options:
            return "That has no meaning in this game."
        options = {**plan.options, option.name: wish.count if option.most else bool(wish.count)}
        return self._choose(replace(plan, options=options), "All right")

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
            case "yes" | "seated" if plan.seating or plan.headings:
                return self._choose(replace(plan, seating=False, headings=None), "")
            case "no" if plan.headings is not None:
                return self._choose(replace(plan, deck=None, headings=None), "")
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
                return f"{_HELP} Or: {listed(_examples(plan), 'or')}."
        return ""

    def _choose_deck(self, folder: Path) -> str:
        try:
            deck = load_folder(folder)
        except BadInput:
            return f"The deck {folder.name} has a mistake in it, and cannot be played."
        return self._choose(
            replace(self._plan, deck=deck, folder=folder, seating=False, headings=None), deck.title
        )

    def _choose(self, plan: Plan, echo: str) -> str:
        plan, objection = self._playable(plan)
        self._plans.append(plan)
        return objection or ("" if plan.complete or not echo else f"{echo}.")

    def _playable(self, plan: Plan) -> tuple[Plan, str]:
        """The plan, less whatever in it cannot be played, and why not."""
        objection = ""
        if plan.deck and plan.game and not _suits(plan.game, plan.deck):
            objection = f"{SPECS[plan.game].title} cannot be played with {plan.deck.title}."
            plan = replace(plan, game="")
        if plan.deck and plan.game and plan.players and not plan.seating:
            try:
                deal(plan.deck, plan.setup(camera=self._host.works("camera")))
            except BadInput as error:
                cause = re.split(r"\. |, as in", str(error))[0].rstrip(".")  # a cure names flags
                objection, plan = f"{cause}.", replace(plan, players=(), teams=0)
        return plan, objection

    def _prompt(self, *leads: str) -> None:
        self._asked_at = self._host.now
        if offer := self._offer:
            game = f"{SPECS[offer.setup.game].title} for {listed(offer.setup.players)}"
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
    return any(spec.name == game for spec in games_for(deck))


def _examples(plan: Plan) -> list[str]:
    """Of what else can be chosen."""
    if not plan.game:
        return ["bought pack", "snakes of India"]
    spec = plan.spec
    return [
        f"{plan.players[0] if plan.players else 'Red'} deals",
        f"20 seconds a {spec.turn_name}",
        *("5 " * bool(option.most) + option.spoken[0] for option in spec.options),
        *["3 teams"] * spec.in_teams,
        *["32 cards"] * (not spec.sees_cards),
    ]
