"""The host holds the devices while games come and go, and gives each what the senses bring."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Self, TypeVar

from companion.base.errors import BadInput, CompanionError, JournalDamaged, NotSaved
from companion.base.language import find_language
from companion.base.messages import Wording, Words
from companion.base.text import key
from companion.decks.library import changed_since, folder_of
from companion.decks.model import Deck
from companion.games.catalogue import deal
from companion.games.choices import played_again
from companion.games.game import Refusal
from companion.games.remarks import DeckChanged, Notice, Refused, VolumeChosen
from companion.games.setup import Setup
from companion.host.chattiness import Chattiness
from companion.host.control_cards import ControlReader, obey
from companion.host.controls import control_with
from companion.host.devices import Devices
from companion.host.keeping import FigureKeeper
from companion.host.lines import seconds_to_wait
from companion.host.loop import Job, Loop
from companion.host.modes import Mode
from companion.host.rig import Rig
from companion.host.sources import Sources, open_sources
from companion.host.status import Status
from companion.host.usher import Usher
from companion.host.volume import turn_volume
from companion.referee.nudges import Nudger
from companion.referee.phrasebook import Phrasebook
from companion.referee.table import Table
from companion.sight.sightings import Sighting
from companion.storage.damage import is_suspect
from companion.storage.journal import Journal
from companion.storage.schema import SavedGame

if TYPE_CHECKING:
    from companion.hearing.engine import Recognition
    from companion.host.watching import CardWatcher

T = TypeVar("T")
_RESULT_SECONDS = 10.0  # after the last words
_SECONDS_BEFORE_EXIT = 30.0  # long enough to agree on another game


class State(Enum):
    IDLE = auto()  # a finished game may still be on the table
    PLAYING = auto()
    RESULT = auto()  # the game has just ended, and the referee still listens for a correction
    USHERING = auto()


class Host:
    def __init__(
        self,
        journal: Journal,
        devices: Devices,
        tell: Callable[[Words], None] = lambda _: None,
        mode: Mode = Mode.SERVICE,
        sources: Sources | None = None,
    ) -> None:
        """Given `sources`, it takes them over, and opens none of those that `devices` names."""
        self._journal, self._tell, self._mode, self._state = journal, tell, mode, State.IDLE
        self.listen_mode, self.journal_path = devices.listen, journal.path
        self.word = Wording(find_language(devices.language))
        self.table: Table | None = None
        self.usher: Usher | None = None
        self.private = False  # a secret card can be held up, or typed, at any moment
        self.on_game: list[Callable[[Table], None]] = [Chattiness(devices.commentary, tell).seat]
        self.notices: list[Callable[[Words], None]] = []  # are given what is said between games
        self._controls = ControlReader()
        self._watcher: CardWatcher | None = None
        self._nudger: Nudger | None = None
        self._result_until = 0.0
        self._in_view: Sequence[Sighting] = ()
        self._loop = loop = Loop(scripted=mode.scripted, time_is_over=self._is_over)
        sources = sources or open_sources(devices)
        rig = Rig(sources, devices, loop, tell, see=self._see, hear=self._hear, say=self.say)
        self._rig = rig
        # These are offered just as the rig and the loop have them.
        self.works, self.beep, self.hush = rig.works, rig.beep, rig.hush
        self.claim_the_room, self.forget_loudest = rig.claim_the_room, rig.forget_loudest
        self.finish_speaking, self.listen_for = rig.finish, rig.listen_for
        self.test_sound, self.scripted = rig.test_sound, mode.scripted
        self.prepare_to_borrow, self.borrow = rig.prepare_to_borrow, rig.borrow
        self.has_own = rig.has_own
        self.every_tick, self.every_step = loop.tickers.append, loop.after_each_step.append
        self.stay_alert = loop.stir
        self.every_tick(self._tick)
        self.every_step(self._attend)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._rig.close()
        self._loop.disconnect()
        if self.table:
            self.table.audiences.clear()

    @property
    def playing(self) -> Table | None:
        return self.table if self.table and not self.table.game.result else None

    @property
    def is_ushering(self) -> bool:
        return self._state is State.USHERING

    @property
    def now(self) -> float:
        return self._loop.now

    @property
    def status(self) -> Status:
        """Any thread may ask."""
        return self._rig.status

    def start(
        self, deck: Deck, setup: Setup, folder: Path | None = None, ready: Job = lambda: None
    ) -> None:
        """`ready` is called when all is loaded, and may wait for the players."""
        deal(deck, setup)
        folder = folder or (None if deck.unlisted else folder_of(deck))
        phrasebook = self._prepare(deck, setup, folder)
        ready()
        self.leave()
        # Only now is it saved: a mistyped flag must not hide the game that is to be resumed.
        self._seat(Table(self._journal, self._journal.begin(deck, setup, folder), phrasebook))

    def resume(self, game_id: int | None = None) -> None:
        """By default, the latest unfinished game."""
        if self.playing and self.playing.game_id == game_id:
            return
        table = self._repairing(partial(self._reopened, game_id))
        self._seat(table, resumed=True)
        as_kept = table.deck.with_figures(table.game.figures_learnt())
        if (folder := self.deck_folder(table.game_id)) and changed_since(as_kept, folder):
            self.say("The deck has been edited. This game goes on with the deck as it was.")

    def leave(self) -> None:
        """Save the game, if there is one, and get up from the table."""
        if table := self.playing:
            self._do(table.save_clock)
        self.table = self._watcher = self._nudger = None
        self._rig.unseat()
        self._journal.claim(None)

    def discard(self, game_id: int, *, discarded: bool = True) -> None:
        if discarded and self.table and self.table.game_id == game_id:
            self.leave()
        self._repairing(partial(self._journal.discard, game_id, discarded=discarded))

    def latest_game(self, *, unfinished: bool = False) -> SavedGame | None:
        return self._repairing(partial(self._journal.latest, unfinished=unfinished))

    def rescue_journal(self) -> None:
        if self.playing:  # a rescue could cut short the very game that is on the table
            raise CompanionError(
                "The journal of games is damaged. Finish this game, or save and leave it, "
                "and then open History again: I will rescue what I can."
            )
        if is_suspect(self.journal_path):  # unless it has just been seen to
            self._journal.repair()
            self._pass_on_news()

    def deck_folder(self, game_id: int) -> Path | None:
        return self._journal.deck_folder(game_id)

    def say(self, words: Words) -> None:
        """News that is no move in any game."""
        if table := self.playing:
            table.announce(Notice(words))
            return
        self._rig.say(self.word(words))
        for notice in self.notices:
            notice(words)

    def turn_volume(self, louder: bool) -> VolumeChosen:
        return turn_volume(self._rig.speaker, louder=louder)

    def watcher_for_hand(self, player: str, page: str) -> "CardWatcher":
        assert self._watcher
        return self._watcher.for_hand(player, page)

    def push_to_talk(self) -> None:
        self._rig.push_to_talk()

    def post(self, job: Job) -> None:
        """The one way in from another thread."""
        self._loop.stir()
        self._loop.post(job)

    def spawn(self, name: str, work: Job) -> Thread:
        return self._loop.spawn(name, work)

    def stop(self) -> None:
        self._loop.stop()

    def read(self, lines: Iterable[str]) -> None:
        self._loop.post_each("lines", (partial(self._handle_line, line) for line in lines))

    def type_line(self, line: str) -> None:
        self.post(partial(self._handle_line, line))

    def run(self) -> None:
        self._rig.start()
        if not self.table:
            self.post(self._pass_on_news)
        self._loop.run_until(self._is_finished, self._may_hurry, self._do)
        if self.table:
            self.table.save_clock()
        if not self._loop.stopped:
            self.finish_speaking()

    def _prepare(self, deck: Deck, setup: Setup, folder: Path | None) -> Phrasebook:
        phrasebook = Phrasebook(deck, setup.players, setup.game)
        self._prepare_for(phrasebook, deck, folder)
        return phrasebook

    def _prepare_for(self, phrasebook: Phrasebook, deck: Deck, folder: Path | None) -> None:
        self._rig.listen_for(phrasebook.grammar())
        self._rig.look_for(deck, folder)

    def _repairing(self, read: Callable[[], T]) -> T:
        try:
            return read()
        except JournalDamaged:
            self._journal.repair()
            return read()

    def _reopened(self, game_id: int | None) -> Table:
        journal = self._journal
        game_id = (journal.unfinished(game_id) if game_id else journal.latest_unfinished()).id
        self.leave()
        journal.claim(game_id)
        saved = journal.unfinished(game_id)  # whoever held it may have moved in the meantime
        phrasebook = self._prepare(saved.deck, saved.setup, self.deck_folder(game_id))
        return Table(journal, saved, phrasebook)

    def _seat(self, table: Table, *, resumed: bool = False) -> None:
        self.table, self._state = table, State.PLAYING
        self._loop.stir()
        for welcome in self.on_game:
            welcome(table)
        table.play_again = partial(self._play_again, table) if self._mode.lingers else None
        table.turn_volume = self.turn_volume
        self._watcher = self._rig.seat(table)
        self._nudger = Nudger(table, lambda: self._rig.speaking)
        if table.deck.is_learnt and (folder := self.deck_folder(table.game_id)):
            earlier = self._journal.events(table.game_id, DeckChanged.name)
            table.keep_figures = FigureKeeper(table, folder, earlier).keep
        self._attend()
        self._pass_on_news()
        self._do(partial(table.open, resumed=resumed))

    def _play_again(self, ended: Table) -> None:
        """It begins paused if there are cards to deal."""
        try:
            setup = played_again(ended.deck, ended.setup, ended.game.gone)
        except BadInput as error:
            raise Refusal(str(error)) from error
        folder = self.deck_folder(ended.game_id)
        deck = ended.deck.with_figures(ended.game.figures_learnt())
        phrasebook = self._prepare(deck, setup, folder)
        self.hush()
        self.leave()
        table = Table(self._journal, self._journal.begin(deck, setup, folder), phrasebook)
        table.clock.paused = not setup.shuffle
        self._seat(table)

    def _pass_on_news(self) -> None:
        if news := self._journal.news:
            self._journal.news = ""
            self._tell(f"The damaged journal is kept as {self._journal.kept_aside}")
            self.say(news)

    def _attend(self) -> None:
        """Follows the game into the next state, and sends the microphone what can be said."""
        table, rig = self.playing, self._rig
        patience = _RESULT_SECONDS if self._mode.stays else _SECONDS_BEFORE_EXIT
        self.private = bool(table and table.game.has_secrets)
        if table:
            table.cards_by_name = not rig.works("camera")
            if self._state not in (State.PLAYING, State.RESULT):  # its end has been undone
                self._prepare_for(table.phrasebook, table.deck, self.deck_folder(table.game_id))
            self._state = State.PLAYING
        elif self._state is State.PLAYING:
            result = self.table and self.table.game.result
            lingers = self._mode.lingers and result and result.reason != "agreed"
            self._state, self._result_until = (
                State.RESULT,
                self.now + patience * bool(lingers),
            )
            if lingers and not self._mode.stays:
                self._tell("If the last move was a slip, say or type undo now. To stop: quit.")
            if lingers and not self.usher and (self.works("microphone") or not self._mode.stays):
                self.say("Another game? Say play again.")
        if self._state is State.RESULT and rig.speaking and self._result_until > self.now:
            self._result_until = self.now + patience
        if self._state is State.RESULT and (self.now >= self._result_until or not self.table):
            self._state = State.IDLE
            rig.look_for()
        if self._state is State.IDLE and self.usher:
            self._state = State.USHERING
            rig.listen_for(self.usher.prepare())
            self._pass_on_news()
            self.usher.greet()
        if rig.microphone:
            listener = self._listener
            rig.microphone.expect(listener.grammar if listener else ())

    @property
    def _listener(self) -> Table | Usher | None:
        return self.playing or (self.table if self._state is State.RESULT else self.usher)

    def _hear(self, heard: "Recognition") -> None:
        self._loop.stir()
        if (listener := self._listener) and heard.sentence:
            self._do(partial(listener.hear_sentence, heard.sentence, heard.sure))
        elif listener:
            self._do(partial(listener.hear, "", False))

    def _see(self, sightings: Sequence[Sighting], t: float) -> None:
        if sightings != self._in_view:
            self._in_view = sightings
            self._loop.stir()
        control = self._controls.shown(sightings, t)
        cards = [each for each in sightings if not control_with(each.payload)]
        if isinstance(table := self._listener, Table) and self._watcher:
            self._do(partial(self._watcher.see, cards, t))
            if control:
                self.beep()
                self._do(partial(obey, control, table))
        elif self.usher and self._state is State.USHERING:
            self.usher.see(cards, control)

    def _tick(self, seconds: float) -> None:
        if table := self.playing:
            senses = self._rig.has_live_input or self._loop.recordings
            if self._nudger and senses and not self._mode.scripted:
                self._nudger.tick(seconds)
            self._do(partial(table.pass_time, seconds))
        if self._mode.scripted and self._loop.recordings:
            self._attend()  # one wait may span a question and its answer

    def _do(self, job: Job) -> None:
        try:
            job()
        except NotSaved as fault:
            if self._mode.scripted or not self.table:  # a script cannot make room and try again
                raise
            self._tell(str(fault))
            self.table.halt(f"I cannot save the game: {fault.cause}. Nothing so far is lost.")

    def _handle_line(self, line: str) -> None:
        self._loop.stir()
        if key(line) in ("quit", "exit"):
            self.stop()
        elif listener := self._listener:
            try:
                seconds = seconds_to_wait(line) if self._mode.scripted else None
            except BadInput as error:
                if table := self.playing:
                    table.announce(Refused(str(error)))
                return
            if seconds is None:
                listener.type_line(line)
            else:
                self._loop.pass_time(seconds)

    def _is_over(self) -> bool:
        lingering = self._mode.lingers and self._state in (State.PLAYING, State.RESULT)
        return not (self.playing or self._mode.stays or lingering)

    def _is_finished(self) -> bool:
        loop = self._loop
        match self._mode:
            case Mode.SCRIPT | Mode.SCRIPTED_SERVICE:
                return not loop.posting
            case Mode.TYPED_SCRIPT:
                return self._is_over() or not loop.posting
            case Mode.UNATTENDED if not self._rig.has_live_input:
                return self._is_over() or loop.has_run_dry
        return self._is_over()

    def _may_hurry(self) -> bool:
        live = self._rig.has_live_input or self._rig.has_loudspeaker or self._loop.posting
        return self._mode is Mode.UNATTENDED and bool(self._loop.recordings) and not live
