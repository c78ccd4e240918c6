"""Sets up the next game from spoken words and control cards, which may come in any order."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from companion.appliance.knobs import Knobs
from companion.appliance.menu import Menu, Wish
from companion.appliance.plan import Plan, echo, suits
from companion.appliance.power import PowerSwitch
from companion.base.errors import BadInput, CompanionError, NotSaved
from companion.base.messages import Words, listed, msg, plural, sentences
from companion.decks.folder import load_folder
from companion.decks.library import deck_folders, deck_titles, folder_with_payload
from companion.decks.model import CODE_PREFIX, Deck
from companion.decks.unlisted import USUAL_PACK_SIZE, resized, unlisted_deck
from companion.decks.updates import new_pack, with_size
from companion.doctor.checkup import Checkup
from companion.games.catalogue import SPECS, every_option, game_for_a_new_pack
from companion.games.game import card_count
from companion.games.setup import USUAL_SECONDS
from companion.host.controls import Control
from companion.host.host import Host
from companion.language.grammar import Grammar
from companion.language.sentences import Sentence
from companion.storage.schema import SavedGame

if TYPE_CHECKING:
    from companion.appliance.new_pack import NewPack
    from companion.sight.sightings import Sighting

_SHOWN_AGAIN_AFTER_SECONDS = 2.0
_ANSWER_DUE_SECONDS = 30.0
_SHELF_SECONDS = 3.0
_ALL_RIGHT = msg("All right.")
_NO_CAMERA = msg("I need a camera to learn a pack. Or learn it from photos, on the table screen.")
_START = Wish("command", "start")  # it means yes to a game, but not to shutting down


class Lobby:
    """The appliance between games."""

    def __init__(self, host: Host, opening: Words = "", switch: PowerSwitch | None = None) -> None:
        self._host, self._opening = host, opening
        self._knobs = Knobs(host, switch, carry_on=self._prompt)
        self._blank = Plan(host.word.language.code)
        self._plans = [self._blank]  # each choice adds one, for undo
        self._offer: SavedGame | None = None
        self._titles: dict[str, str] = {}
        self._menu = Menu({}, (), host.word.language)
        self._last_seen: dict[str, float] = {}
        self._checkup: Checkup | None = None
        self._new_pack: NewPack | None = None
        self._last: SavedGame | None = None
        self._asked_at = self._shelf_seen_at = 0.0
        host.loop.tickers.append(self._tick)

    @property
    def grammar(self) -> Grammar:
        if self._new_pack:
            return self._menu.while_learning
        naming = self._plan.headings is not None
        return self._menu.while_naming_headings if naming else self._menu.as_a_rule

    def prepare(self) -> Grammar:
        last = self._last = self._host.latest_game()
        self._checkup, camera = None, self._host.rig.works("camera")
        self._read_the_shelf()
        self._plans = [self._plan_like(last).playable(camera=camera)[0] if last else self._blank]
        unfinished = self._host.latest_game(unfinished=True)
        self._offer = unfinished if last and unfinished and unfinished.id == last.id else None
        return self._menu.grammar

    def greet(self) -> None:
        opening, self._opening, self._asked_at = self._opening, "", self._host.loop.now
        if self._host.table:
            self._host.say(msg("Another game? Name any change, or shall we play the same again?"))
        else:
            again = self._plan.complete and not self._offer
            self._prompt(opening, msg("Last time:") if again else "")

    def hear(self, text: str, sure: bool = True) -> None:
        self._hear(self._menu.wishes(text), sure)

    def hear_sentence(self, sentence: Sentence, sure: bool = True) -> None:
        self._hear(self._menu.wishes_in(sentence), sure)

    def _hear(self, wishes: Sequence[Wish], sure: bool) -> None:
        """Acts on speech. Choices are said back, so only one that starts a game has to be sure."""
        if not sure and self._host.loop.now - self._asked_at > _ANSWER_DUE_SECONDS:
            return  # or it would join in the talk of a room where nobody is playing
        if wishes and (sure or (wishes[0].kind != "command" and not self._offer)):
            self._grant(wishes)
        elif wishes:
            self._host.say(msg("Say that again?"))

    def type_line(self, line: str) -> None:
        if wishes := self._menu.wishes(line):
            self._grant(wishes)
        elif self._new_pack:
            self._new_pack.obey("help")
        else:
            self._prompt(msg("I did not catch that."))

    def see(self, codes: Sequence["Sighting"], control: Control | None) -> None:
        now = self._host.loop.now
        if self._new_pack and not control:
            self._new_pack.look()
            return
        for payload in (code.payload for code in codes):
            new = now - self._last_seen.get(payload, -99.0) > _SHOWN_AGAIN_AFTER_SECONDS
            self._last_seen[payload] = now
            # The cards of an interrupted game may still be lying in view.
            if new and not (self._offer or self._checkup or self._new_pack):
                self._see_card(payload)
        if control and not (self._checkup and control.kind != "command"):
            self._host.rig.beep()
            meaning = self._menu.colours.get(control.meaning, control.meaning)
            self._grant([Wish(control.kind, meaning)])

    @property
    def _plan(self) -> Plan:
        return self._plans[-1]

    def _see_card(self, payload: str) -> None:
        deck = self._plan.deck
        if not payload.startswith(f"{CODE_PREFIX}:") or (deck and deck.card_with_payload(payload)):
            return
        if folder := folder_with_payload(payload):
            self._host.rig.hush()
            self._prompt(self._choose_deck(folder))
        elif not self._host.rig.status.speaking:
            self._host.say(msg("I do not have that card's deck. Add it on the table screen."))

    def _grant(self, wishes: Sequence[Wish]) -> None:
        self._host.rig.hush()
        self._checkup = None
        self._asked_at = self._host.loop.now
        if self._knobs.see_to(wishes[0], may_shut_down=not self._new_pack):
            return
        wishes = [Wish("command", "yes") if wish == _START else wish for wish in wishes]
        if self._new_pack:
            self._new_pack.obey(wishes[0].meaning if wishes[0].kind == "command" else "help")
            return
        try:
            answers = [self._answer(wish) for wish in wishes]
        except NotSaved as fault:
            answers = [msg("I cannot save a game: {cause}.", cause=fault.cause)]
        except CompanionError as error:
            answers = [error.words]
        if not (self._host.playing or self._checkup or self._new_pack):
            self._prompt(*answers)

    def _answer(self, wish: Wish) -> Words:
        if wish.kind == "command":
            return self._obey(wish.meaning)
        self._offer, plan = None, replace(self._plan, seating=False)
        match wish.kind:
            case "deck":
                return self._choose_deck(deck_folders().get(wish.meaning, Path(wish.meaning)))
            case "game":
                title = SPECS[wish.meaning].title
                return self._choose(replace(plan, game=wish.meaning), echo(title))
            case "player":
                return self._choose(self._plan.with_player(wish.meaning), echo(wish.meaning))
            case "pack" | "heading" | "cards":
                return self._describe_pack(plan, wish)
            case "option":
                return self._choose_option(plan, wish)
            case "computer" if plan.game and not plan.spec.opponent:
                return msg("The computer cannot play this game, or with these cards.")
            case "computer":
                plan = replace(plan, computer=bool(wish.count), level=wish.meaning or plan.level)
                return self._choose(plan, _ALL_RIGHT)
            case "dealer":
                deals = msg("{player} deals.", player=wish.meaning)
                return self._choose(replace(plan, dealer=wish.meaning), deals)
            case "turn":
                return self._choose(replace(plan, turn_seconds=wish.count), _ALL_RIGHT)
            case "teams":
                teams = plural("{count} team.", "{count} teams.", wish.count)
                return self._choose(replace(plan, teams=wish.count), teams)
        seconds = 60.0 * int(wish.meaning) if wish.meaning else None
        return self._choose(replace(plan, seconds=seconds, time_chosen=True), _ALL_RIGHT)

    def _describe_pack(self, plan: Plan, wish: Wish) -> Words:
        if wish.kind == "cards":
            if not (plan.deck and plan.deck.is_bought):
                return msg("Only a bought pack takes a number of cards.")
            deck = (resized if plan.deck.unlisted else with_size)(plan.deck, wish.count)
            return self._choose(replace(plan, deck=deck), echo(card_count(wish.count)))
        if wish.kind == "pack" and not wish.meaning:
            return self._choose(replace(plan, deck=None, folder=None, headings=()), "")
        # A heading that is named again replaces itself, as when its lowest value should win.
        named = (*(plan.headings or ()), wish.meaning) if wish.kind == "heading" else None
        headings = named and tuple({each.partition(":")[0]: each for each in named}.values())
        size = len(plan.deck.cards) if plan.deck and plan.deck.unlisted else USUAL_PACK_SIZE
        deck = unlisted_deck(headings or [wish.meaning], size, self._host.word)
        said = echo(deck.title)
        if headings and (latest := deck.category(wish.meaning.partition(":")[0])).wins == "low":
            said = msg("{category}, lowest wins.", category=latest.label)
        elif headings:
            said = msg("{category}, highest wins.", category=latest.label)
        return self._choose(replace(plan, deck=deck, folder=None, headings=headings), said)

    def _choose_option(self, plan: Plan, wish: Wish) -> Words:
        option = every_option()[wish.meaning]
        if plan.game and option not in plan.spec.options:
            return msg("That has no meaning in this game.")
        options = {**plan.options, option.name: wish.count if option.most else bool(wish.count)}
        return self._choose(replace(plan, options=options), _ALL_RIGHT)

    def _obey(self, command: str) -> Words:
        plan = self._plan
        match command:
            case "yes" if self._offer:
                self._host.resume(self._offer.id)
            case "resume" | "pause":
                self._host.resume()
            case "no" if self._offer:
                self._offer = None
                return msg("It stays saved. A new game, then.")
            case "yes" | "seated" if plan.seating or plan.headings:
                return self._choose(replace(plan, seating=False, headings=None), "")
            case "no" if plan.headings is not None:
                return self._choose(replace(plan, deck=None, headings=None), "")
            case "yes" if plan.deck and plan.complete:
                camera = self._host.rig.works("camera")
                self._host.start(plan.deck, plan.setup(camera=camera), plan.folder)
            case "no" if plan.complete:
                return self._choose(self._blank, msg("From the start, then."))
            case "undo" if len(self._plans) > 1:
                self._plans.pop()
                return msg("Undone.")
            case "new":
                return self._choose_a_new_pack()
            case "learn" | "more":
                return self._learn(more=command == "more")
            case "last":
                return self._choose_the_last_pack()
            case "check":
                self._checkup = Checkup(self._host, self._host.say, aloud=True)
            case "help":
                return sentences(
                    msg("You can name a deck, a game, the players or the minutes, or say check."),
                    self._knobs.help,
                    msg("Or: {examples}.", examples=listed(plan.examples(), "or")),
                )
        return ""

    def _choose_a_new_pack(self) -> Words:
        """Takes what else it can from the plan so far, so that only the players are asked for."""
        if not self._host.rig.works("camera"):
            return _NO_CAMERA
        self._offer, plan, deck = None, self._plan, new_pack(word=self._host.word)
        game = plan.game if suits(plan.game, deck) else game_for_a_new_pack()
        seconds = plan.seconds if plan.time_chosen else USUAL_SECONDS
        plan = replace(plan, deck=deck, folder=None, game=game, seating=False, headings=None)
        return self._choose(replace(plan, seconds=seconds, time_chosen=True), echo(deck.title))

    def _learn(self, *, more: bool) -> Words:
        if not self._host.rig.works("camera"):
            return _NO_CAMERA
        deck, folder = self._plan.deck, self._plan.folder
        adding_to = (deck, folder) if more and deck and deck.by_picture and folder else None
        if more and not adding_to:
            return msg("First name a pack that I have learnt.")
        from companion.appliance.new_pack import NewPack

        self._offer, self._new_pack = None, NewPack(self._host, self._learnt)
        self._new_pack.begin(adding_to)
        return ""

    def _learnt(self, deck: Deck | None, news: Words) -> None:
        self._new_pack = None
        if self._host.playing:
            return
        self._host.rig.listen_for(self._read_the_shelf())
        folder = deck and deck_folders().get(deck.name)
        self._prompt(news, self._choose_deck(folder, said_back=False) if folder else "")

    def _read_the_shelf(self) -> Grammar:
        self._titles = deck_titles()
        players = self._last.setup.players if self._last else ()
        self._menu = Menu(self._titles, players, self._host.word.language)
        return self._menu.grammar

    def _choose_the_last_pack(self) -> Words:
        if not self._last:
            return msg("We have not played yet.")
        last, self._offer = self._plan_like(self._last), None
        plan = replace(self._plan, deck=last.deck, folder=last.folder, seating=False, headings=None)
        return self._choose(plan, echo(self._last.deck.title))

    def _choose_deck(self, folder: Path, *, said_back: bool = True) -> Words:
        try:
            deck = load_folder(folder)
        except BadInput:
            return msg(
                "The deck {deck} has a mistake in it, and cannot be played.", deck=folder.name
            )
        plan = replace(self._plan, deck=deck, folder=folder, seating=False, headings=None)
        return self._choose(plan, echo(deck.title) if said_back else "")

    def _choose(self, plan: Plan, said_back: Words) -> Words:
        plan, objection = plan.playable(camera=self._host.rig.works("camera"))
        self._plans.append(plan)
        return objection or ("" if plan.complete else said_back)

    def _prompt(self, *leads: Words) -> None:
        self._asked_at = self._host.loop.now
        self._knobs.call_off()  # a yes now answers this question
        if offer := self._offer:
            question: Words = msg(
                "A game of {game} for {players} was interrupted. Shall we finish it?",
                game=SPECS[offer.setup.game].title,
                players=listed(offer.setup.players),
            )
        else:
            camera, titles = self._host.rig.works("camera"), list(self._titles.values())
            question = self._plan.question(camera=camera, deck_titles=titles)
        self._host.say(sentences(*leads, question))

    def _tick(self, seconds: float) -> None:
        now = self._host.loop.now
        if self._new_pack:
            self._asked_at = now
            self._new_pack.tick()
        elif now - self._shelf_seen_at > _SHELF_SECONDS and self._host.in_lobby:
            self._shelf_seen_at = now  # a deck may have been learnt or imported on a phone
            if deck_folders().keys() - self._titles.keys() and deck_titles() != self._titles:
                self._host.rig.listen_for(self._read_the_shelf())
        if self._checkup and not self._host.playing:
            self._checkup.tick(seconds)
            if self._checkup.done:
                self._checkup = None
                self._prompt()

    def _plan_like(self, game: SavedGame) -> Plan:
        deck, folder = game.deck, self._host.journal.deck_folder(game.id)
        with suppress(BadInput):
            edited = load_folder(folder) if folder else deck
            deck = edited if suits(game.setup.game, edited) else deck
        table = self._host.table
        gone = table.game.gone if table and table.game_id == game.id else frozenset()
        return self._blank.as_before(deck, folder, game.setup.without(gone))
