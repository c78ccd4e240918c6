"""The host holds the devices while games come and go, and gives each what the senses bring."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from companion.base.errors import BadInput, CompanionError, JournalDamaged, NotSaved
from companion.base.language import find_language
from companion.base.messages import Wording, Words, msg
from companion.base.text import key
from companion.decks.folder import load_folder
from companion.decks.library import changed_since, folder_of
from companion.decks.model import Deck
from companion.decks.unchecked import as_read, with_unchecked
from companion.decks.updates import new_pack
from companion.games.catalogue import deal
from companion.games.choices import played_again
from companion.games.game import Refusal
from companion.games.remarks import DeckChanged, Notice, Refused
from companion.games.setup import Setup
from companion.host.between_games import BetweenGames
from companion.host.control_cards import ControlReader, obey
from companion.host.controls import control_with
from companion.host.devices import Devices
from companion.host.keeping import FigureKeeper
from companion.host.learners import Learner
from companion.host.lines import seconds_to_wait
from companion.host.loop import Job, Loop
from companion.host.modes import Mode
from companion.host.pack_in_play import PackInPlay
from companion.host.pictures import picture_shown, show_picture
from companion.host.preferences import Preferences
from companion.host.rig import Rig
from companion.host.sources import Sources, open_sources
from companion.language.typed_lines import typed
from companion.referee.nudges import Nudger
from companion.referee.phrasebook import Phrasebook
from companion.referee.table import Table
from companion.sight.choice import recogniser_for
from companion.sight.sightings import Sighting
from companion.storage.damage import is_suspect
from companion.storage.journal import Journal
from companion.storage.schema import SavedGame

if TYPE_CHECKING:
    from companion.hearing.engine import Recognition

T = TypeVar("T")
_RESULT_SECONDS = 10.0  # after the last words
_SECONDS_BEFORE_EXIT = 30.0  # long enough to agree on another game


class HostState(Enum):
    IDLE = auto()  # a finished game may still be on the table
    PLAYING = auto()
    RESULT = auto()  # the game has just ended, and the referee still listens for a correction
    LOBBY = auto()


class Host:
    """One table's games, one after another. Hosts share nothing: each has its own `journal`.

    Its `loop` has the time and the way in from other threads, and its `rig` has the devices.
    """

    def __init__(
        self,
        journal: Journal,
        devices: Devices,
        tell: Callable[[Words], None] = lambda _: None,
        mode: Mode = Mode.SERVICE,
        sources: Sources | None = None,
        learner_for: "Callable[[Host, Table], Learner] | None" = None,
    ) -> None:
        """Opens the sources that `devices` names, or else takes over those that are given.

        With no `learner_for`, a card that was never learnt has its values read out.
        """
        self.journal, self._tell, self._mode, self._state = journal, tell, mode, HostState.IDLE
        self.devices, self.word = devices, Wording(find_language(devices.language))
        self.table: Table | None = None
        self.lobby: BetweenGames | None = None
        self.private = False  # a secret card can be held up, or typed, at any moment
        self.notices: list[Callable[[Words], None]] = []  # are given what is said between games
        self.scripts_folder: Path | None = None  # where a script's pictures may be
        self.pack = PackInPlay(journal, self.say, tell)
        self._learner_for = learner_for
        self._phrasebook: Phrasebook | None = None  # whose words the microphone knows
        self._controls = ControlReader()
        self._nudger: Nudger | None = None
        self._keeper: FigureKeeper | None = None
        self._result_until = 0.0
        self._in_view: Sequence[Sighting] = ()
        self.loop = loop = Loop(scripted=mode.scripted, time_is_over=self._is_over)
        sources = sources or open_sources(devices)
        self.rig = Rig(sources, devices, loop, tell, see=self._see, hear=self._hear, say=self.say)
        self.preferences = Preferences(devices.commentary, self.rig, tell)
        self.on_game: list[Callable[[Table], None]] = [self.preferences.seat]
        loop.tickers.append(self._tick)
        loop.after_each_step.append(self._attend)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.pack.close()
        self.rig.close()
        self.loop.disconnect()
        if self.table:
            self.table.audiences.clear()

    @property
    def playing(self) -> Table | None:
        return self.table if self.table and not self.table.game.result else None

    @property
    def in_lobby(self) -> bool:
        return self._state is HostState.LOBBY

    @property
    def is_in_real_time(self) -> bool:
        """Whether time passes while the referee works, and not only as lines or files have it."""
        return not (self._mode.scripted or self._may_hurry())

    def start(
        self, deck: Deck, setup: Setup, folder: Path | None = None, ready: Job = lambda: None
    ) -> None:
        """Starts a game. `ready` is called when all is loaded, and may wait for the players."""
        deal(deck, setup)
        folder = folder or (None if deck.unlisted else folder_of(deck))
        self._seat(self._new_table(deck, setup, folder, ready))

    def resume(self, game_id: int | None = None) -> None:
        """Carries on a saved game: by default, the latest unfinished one."""
        if self.playing and self.playing.game_id == game_id:
            return
        table = repairing(self.journal, partial(self._reopened, game_id))
        self._seat(table, resumed=True)
        as_kept = table.deck.with_figures(table.game.figures_learnt())
        folder, has_grown = self.journal.deck_folder(table.game_id), table.deck != table.first_deck
        if folder and not has_grown and changed_since(as_kept, folder):
            self.say(msg("The deck has been edited. This game goes on with the deck as it was."))

    def leave(self) -> None:
        """Saves the game, if there is one, and gets up from the table."""
        if table := self.playing:
            self.attempt(table.save_clock)
        self._let_the_verdict_stand()
        self.pack.close()
        self.table = self._nudger = self._keeper = None
        self.rig.unseat()
        self.journal.claim(None)

    def discard(self, game_id: int, *, discarded: bool = True) -> None:
        if discarded and self.table and self.table.game_id == game_id:
            self.leave()
        repairing(self.journal, partial(self.journal.discard, game_id, discarded=discarded))

    def latest_game(self, *, unfinished: bool = False) -> SavedGame | None:
        return repairing(self.journal, partial(self.journal.latest, unfinished=unfinished))

    def rescue_journal(self) -> None:
        if self.playing:  # a rescue could cut short the very game that is on the table
            raise CompanionError(
                msg(
                    "The journal of games is damaged. Finish this game, or save and leave it, "
                    "and then open History again: I will rescue what I can."
                )
            )
        if is_suspect(self.journal.path):  # unless it has just been seen to
            self.journal.repair()
            self._pass_on_news()

    def say(self, words: Words) -> None:
        """Says news that is no move in any game."""
        if table := self.playing:
            table.announce(Notice(words))
            return
        self.rig.say(self._word_in_use(words))
        for notice in self.notices:
            notice(words)

    def read(self, lines: Iterable[str]) -> None:
        self.loop.post_each("lines", (partial(self._handle_line, line) for line in lines))

    def type_line(self, line: str) -> None:
        self.loop.post(partial(self._handle_line, line))

    def run(self) -> None:
        self.rig.start()
        if not self.table:
            self.loop.post(self._pass_on_news)
        self.loop.run_until(self._is_finished, self._may_hurry, self.attempt)
        if self.table:
            self.table.save_clock()
            self.pack.keep()
        if not self.loop.stopped:
            self.rig.finish_speaking()
            self._let_the_verdict_stand()

    def _let_the_verdict_stand(self) -> None:
        """Checks the last verdict's figures, as the players get up with no word against it."""
        if self._keeper and self.table and not self.table.question:
            self._keeper.keep_checks(as_it_stands=True)

    def _new_table(self, deck: Deck, setup: Setup, folder: Path | None, ready: Job) -> Table:
        if deck.is_new:  # it may be that of an earlier game, whose code is taken
            deck, folder = new_pack(deck.size, Wording(find_language(setup.language))), None
        phrasebook = self._prepare(deck, setup, folder)
        ready()
        self.leave()
        # Only now is it saved: a mistyped flag must not hide the game that is to be resumed.
        return Table(self.journal, self.journal.begin(deck, setup, folder), phrasebook)

    def _prepare(self, deck: Deck, setup: Setup, folder: Path | None) -> Phrasebook:
        phrasebook = Phrasebook(deck, setup.players, setup.game, find_language(setup.language))
        self.rig.listen_for(phrasebook.grammar())
        self._phrasebook = phrasebook
        self.rig.look_for(deck, folder)
        return phrasebook

    def _reopened(self, game_id: int | None) -> Table:
        journal = self.journal
        game_id = (journal.unfinished(game_id) if game_id else journal.latest_unfinished()).id
        self.leave()
        journal.claim(game_id)
        saved = journal.unfinished(game_id)  # whoever held it may have moved in the meantime
        phrasebook = self._prepare(saved.deck, saved.setup, journal.deck_folder(game_id))
        return Table(journal, saved, phrasebook)

    def _seat(self, table: Table, *, resumed: bool = False) -> None:
        self.table, self._state = table, HostState.PLAYING
        self.loop.stay_alert()
        for welcome in self.on_game:
            welcome(table)
        table.play_again = partial(self._play_again, table) if self._mode.lingers else None
        learns = table.spec.learns_cards and table.deck.by_picture and table.setup.rules_version > 4
        self.pack.seat(
            table, self._learner_for(self, table) if learns and self._learner_for else None
        )
        if self.pack.learner:
            self._look_for_cards_of(table)
        self.rig.seat(table, self.pack.learner)
        self._nudger = Nudger(table, lambda: self.rig.speaking or self.pack.busy)
        if (
            table.first_deck.cards
            and table.deck.is_learnt
            and (folder := self.journal.deck_folder(table.game_id))
        ):
            earlier = self.journal.events(table.game_id, DeckChanged.name)
            self._keeper = keeper = FigureKeeper(table, folder, earlier)
            table.keep_figures = keeper.keep
            table.audiences.append(lambda _: keeper.keep_checks())
        self._attend()
        self._pass_on_news()
        self.attempt(partial(table.open, resumed=resumed))

    def _look_for_cards_of(self, table: Table) -> None:
        if learner := self.pack.learner:
            self.rig.look_with(learner.recogniser)
        else:
            self.rig.look_for(table.deck, self.journal.deck_folder(table.game_id))

    def _play_again(self, ended: Table) -> None:
        """Starts the same game anew, paused if there are cards to deal."""
        try:
            setup = played_again(ended.deck, ended.setup, ended.game.gone)
        except BadInput as error:
            raise Refusal(error.words) from error
        folder = self.journal.deck_folder(ended.game_id)
        deck = ended.game.deck_as_played
        if self.pack.learner and folder and ended.deck != ended.first_deck:
            with suppress(BadInput):  # it has what was learnt, under the name that was given
                deck = load_folder(folder)
        if folder and ended.setup.rules_version < 4:  # its copy knows nothing of unchecked figures
            with suppress(BadInput):
                deck = with_unchecked(deck, list(map(as_read, load_folder(folder).cards)))
        table = self._new_table(deck, setup, folder, self.rig.hush)
        table.clock.paused = not setup.shuffle
        self._seat(table)

    def _pass_on_news(self) -> None:
        if news := self.journal.news:
            self.journal.news = ""
            self._tell(msg("The damaged journal is kept as {path}", path=self.journal.kept_aside))
            self.say(news)

    def _attend(self) -> None:
        """Follows the game into the next state, and sends the microphone what can be said."""
        table, rig = self.playing, self.rig
        patience = _RESULT_SECONDS if self._mode.stays else _SECONDS_BEFORE_EXIT
        self.private = bool(table and table.game.has_secrets)
        if table:
            table.cards_by_name = not rig.works("camera")
            if self._state not in (HostState.PLAYING, HostState.RESULT):  # its end has been undone
                rig.listen_for(table.phrasebook.grammar())
                self._look_for_cards_of(table)
            self._state = HostState.PLAYING
            if rig.microphone and table.phrasebook is not self._phrasebook:
                self._phrasebook = table.phrasebook
                rig.listen_also_for(table.phrasebook.grammar())
        elif self._state is HostState.PLAYING:
            result = self.table and self.table.game.result
            lingers = self._mode.lingers and result and result.reason != "agreed"
            self._state = HostState.RESULT
            self.pack.keep()
            self._result_until = self.loop.now + (patience if lingers else 0)
            if lingers and not self._mode.stays:
                self._tell(msg("If the last move was a slip, say or type undo now. To stop: quit."))
            if lingers and not self.lobby and (rig.works("microphone") or not self._mode.stays):
                self.say(msg("Another game? Say play again."))
        if self._state is HostState.RESULT:
            if self.loop.now >= self._result_until or not self.table:
                self._state = HostState.IDLE
                rig.look_for()
            elif rig.speaking:
                self._result_until = self.loop.now + patience
        if self._state is HostState.IDLE and self.lobby:
            self._state = HostState.LOBBY
            rig.listen_for(self.lobby.prepare())
            self._pass_on_news()
            self.lobby.greet()
        if rig.microphone:
            listener = self._listener
            rig.microphone.expect(listener.grammar if listener else ())

    @property
    def _listener(self) -> Table | BetweenGames | None:
        return self.playing or (self.table if self._state is HostState.RESULT else self.lobby)

    @property
    def _word_in_use(self) -> Wording:
        """The wording of whoever listens: the table's, for as long as its end can be mended."""
        return listener.word if isinstance(listener := self._listener, Table) else self.word

    def _hear(self, heard: "Recognition") -> None:
        self.loop.stay_alert()
        if (listener := self._listener) and heard.sentence:
            self.attempt(partial(listener.hear_sentence, heard.sentence, heard.sure))
        elif listener:
            self.attempt(partial(listener.hear, "", False))

    def _see(self, sightings: Sequence[Sighting], t: float) -> None:
        if sightings != self._in_view:
            self._in_view = sightings
            self.loop.stay_alert()
        control = self._controls.shown(sightings, t)
        cards = [each for each in sightings if not control_with(each.payload)]
        if isinstance(table := self._listener, Table) and self.rig.watcher:
            self.attempt(partial(self.rig.watcher.see, cards, t))
            if control:
                self.rig.beep()
                self.attempt(partial(obey, control, table))
        elif self.lobby and self._state is HostState.LOBBY:
            self.lobby.see(cards, control)

    def _tick(self, seconds: float) -> None:
        if self.pack.learner:
            self.pack.learner.tick()
        if table := self.playing:
            senses = self.rig.has_live_input or self.loop.recordings
            if self._nudger and senses and not self._mode.scripted:
                self._nudger.tick(seconds)
            self.attempt(partial(table.pass_time, seconds))
        if self._mode.scripted and self.loop.recordings:
            self._attend()  # one wait may span a question and its answer

    def attempt(self, job: Job) -> None:
        """Does a job that may make a move, and halts the game if that cannot be saved."""
        try:
            job()
        except NotSaved as fault:
            if self._mode.scripted or not self.table:  # a script cannot make room and try again
                raise
            self._tell(fault.words)
            self.table.halt(
                msg("I cannot save the game: {cause}. Nothing so far is lost.", cause=fault.cause)
            )

    def _handle_line(self, line: str) -> None:
        self.loop.stay_alert()
        language = self._word_in_use.language
        if typed("quit", key(line), language) is not None:
            self.loop.stop()
        elif listener := self._listener:
            try:
                seconds = seconds_to_wait(line, language) if self._mode.scripted else None
                if self.playing and self._shows_a_picture(line, self.playing):
                    return
            except BadInput as error:
                if table := self.playing:
                    table.announce(Refused(error.words))
                return
            if seconds is None:
                listener.type_line(line)
            else:
                self.loop.pass_time(seconds)

    def _shows_a_picture(self, line: str, table: Table) -> bool:
        shown = picture_shown(line, table.setup.players, table.word.language, self.scripts_folder)
        if shown and self.pack.learner:
            self.pack.learner.show_picture(*shown)
        elif shown:
            folder = self.journal.deck_folder(table.game_id)
            show_picture(table, recogniser_for(table.deck, folder), *shown)
        return shown is not None

    def _is_over(self) -> bool:
        lingering = self._mode.lingers and self._state in (HostState.PLAYING, HostState.RESULT)
        return not (self.playing or self._mode.stays or lingering)

    def _is_finished(self) -> bool:
        loop = self.loop
        match self._mode:
            case Mode.SCRIPT | Mode.SCRIPTED_SERVICE:
                return not loop.posting
            case Mode.TYPED_SCRIPT:
                return self._is_over() or not loop.posting
            case Mode.UNATTENDED if not self.rig.has_live_input:
                return self._is_over() or (loop.has_run_dry and not self.pack.busy)
        return self._is_over()

    def _may_hurry(self) -> bool:
        live = self.rig.has_live_input or self.rig.has_loudspeaker or self.loop.posting
        return self._mode is Mode.UNATTENDED and bool(self.loop.recordings) and not live


def repairing(journal: Journal, job: Callable[[], T]) -> T:
    """Does the job, after a rescue of the journal if that turns out to be damaged."""
    try:
        return job()
    except JournalDamaged:
        journal.repair()
        return job()
