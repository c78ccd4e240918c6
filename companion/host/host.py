"""The host holds the devices while games come and go, and gives each what the senses bring."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, Self

from companion.base.errors import BadInput, JournalDamaged, NotSaved
from companion.base.text import key
from companion.decks.library import changed_since, deck_folders
from companion.decks.model import Deck
from companion.games.catalogue import deal
from companion.games.setup import Setup
from companion.host.control_cards import ControlReader, obey
from companion.host.controls import Control, control_with
from companion.host.devices import Devices
from companion.host.lines import seconds_to_wait
from companion.host.loop import Job, Loop
from companion.host.monitor import Monitor
from companion.host.rig import Rig
from companion.language.grammar import Grammar
from companion.language.phrasebook import Phrasebook
from companion.language.remarks import Notice, Refused
from companion.referee.nudges import Nudger
from companion.referee.table import Table
from companion.storage.journal import Journal
from companion.storage.schema import SavedGame

if TYPE_CHECKING:
    from companion.host.watching import CardWatcher
    from companion.sight.qr import Code


class Usher(Protocol):
    """Attends to the players between games."""

    @property
    def grammar(self) -> Grammar: ...

    def prepare(self) -> Grammar:
        """Returns all that it may listen for until the next game."""

    def greet(self) -> None: ...

    def hear(self, text: str, sure: bool = True) -> None: ...

    def type_line(self, line: str) -> None: ...

    def see(self, codes: Sequence["Code"], control: Control | None) -> None: ...


class Host(Loop):
    def __init__(
        self,
        journal: Journal,
        devices: Devices,
        tell: Callable[[str], None] = lambda _: None,
        *,
        scripted: bool = False,
        attended: bool = False,
        stays: bool = True,
    ) -> None:
        """`attended`: a person is at the keyboard. `stays`: it runs on after a game."""
        super().__init__(scripted=scripted)
        self.journal, self.listen_mode = journal, devices.listen
        self.table: Table | None = None
        self.usher: Usher | None = None
        self.on_game: list[Callable[[Table], None]] = []
        self.notices: list[Callable[[str], None]] = []  # are given what is said between games
        self._tell, self._attended, self._stays = tell, attended, stays
        self._lines_open = attended and not scripted
        self._ushering = False
        self._controls = ControlReader()
        self._watcher: CardWatcher | None = None
        self._nudger: Nudger | None = None
        self.rig = Rig(devices, self, tell, see=self._see, hear=self._hear, say=self.say)
        self.monitor = Monitor(self.rig)
        self.tickers.append(self._tick)
        self.after_each_step.append(self._attend)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.rig.close()
        self.disconnect()
        if self.table:
            self.table.audiences.clear()

    @property
    def playing(self) -> Table | None:
        return self.table if self.table and not self.table.game.result else None

    def start(
        self, deck: Deck, setup: Setup, folder: Path | None = None, ready: Job = lambda: None
    ) -> None:
        """`ready` is called when all is loaded, and may wait for the players."""
        deal(deck, setup)
        phrasebook = self._prepare(deck, setup)
        ready()
        self.leave()
        # Only now is it saved: a mistyped flag must not hide the game that is to be resumed.
        folder = folder or (None if deck.unlisted else deck_folders().get(deck.name))
        self._seat(Table(self.journal, self.journal.begin(deck, setup, folder), phrasebook))

    def resume(self, game_id: int | None = None) -> None:
        """By default, the latest unfinished game."""
        if self.playing and self.playing.game_id == game_id:
            return
        try:
            table = self._reopened(game_id)
        except JournalDamaged:
            self.journal.repair()
            table = self._reopened(game_id)
        self._seat(table, resumed=True)
        if (folder := self.journal.deck_folder(table.game_id)) and changed_since(
            table.deck, folder
        ):
            self.say("The deck has been edited. This game goes on with the deck as it was.")

    def leave(self) -> None:
        """Save the game, if there is one, and get up from the table."""
        if table := self.playing:
            self._do(table.save_clock)
        self.table = self._watcher = self._nudger = None
        self.journal.claim(None)

    def say(self, text: str) -> None:
        """News that is no move in any game."""
        if table := self.playing:
            table.announce(Notice(text))
            return
        self.rig.say(text)
        for notice in self.notices:
            notice(text)

    def push_to_talk(self) -> None:
        self.rig.push_to_talk()

    def read(self, lines: Iterable[str]) -> None:
        def post_each() -> None:
            for line in lines:
                self.type_line(line)
            self.post(self._lines_ended)

        self._lines_open = True
        self.spawn("lines", post_each)

    def type_line(self, line: str) -> None:
        self.post(partial(self._handle_line, line))

    def run(self) -> None:
        self.rig.start()
        if not self.table:
            self.post(self._pass_on_news)
        super().run()
        if self.table:
            self.table.save_clock()
        if not self.stopped:
            self.rig.finish()

    def _prepare(self, deck: Deck, setup: Setup) -> Phrasebook:
        phrasebook = Phrasebook(deck, setup.players, setup.game)
        self.rig.listen_for(phrasebook.grammar())
        return phrasebook

    def _reopened(self, game_id: int | None) -> Table:
        def read() -> SavedGame:
            return self.journal.unfinished(game_id) if game_id else self.journal.latest_unfinished()

        game_id = read().id
        self.leave()
        self.journal.claim(game_id)
        saved = read()  # again, since whoever held it may have moved in the meantime
        return Table(self.journal, saved, self._prepare(saved.deck, saved.setup))

    def _seat(self, table: Table, *, resumed: bool = False) -> None:
        self.table, self._ushering = table, False
        for welcome in self.on_game:
            welcome(table)
        self._watcher = self.rig.seat(table)
        self._nudger = Nudger(table, lambda: self.rig.speaking)
        self._attend()
        self._pass_on_news()
        self._do(partial(table.open, resumed=resumed))

    def _pass_on_news(self) -> None:
        if news := self.journal.news:
            self.journal.news = ""
            self._tell(f"The damaged journal is kept as {self.journal.kept_aside}")
            self.say(news)

    def _attend(self) -> None:
        table = self.playing
        self.monitor.private = bool(table and table.game.has_secrets)
        if table:
            table.cards_by_name = not self.rig.works("camera")
            self.rig.expect(lambda: table.grammar)
        elif usher := self.usher:
            if not self._ushering:
                self._ushering = True
                self.rig.listen_for(usher.prepare())
                self._pass_on_news()
                usher.greet()
            self.rig.expect(lambda: usher.grammar)
        else:
            self.rig.expect(tuple)

    def _hear(self, text: str, sure: bool) -> None:
        if listener := self.playing or self.usher:
            self._do(partial(listener.hear, text, sure))

    def _see(self, codes: Sequence["Code"], t: float) -> None:
        control = self._controls.shown(codes, t)
        cards = [code for code in codes if not control_with(code.payload)]
        if (table := self.playing) and self._watcher:
            self._do(partial(self._watcher.see, cards, t))
            if control:
                self.rig.beep()
                self._do(partial(obey, control, table))
        elif self.usher and self._ushering:
            self.usher.see(cards, control)

    def _tick(self, seconds: float) -> None:
        if table := self.playing:
            if self._nudger and not self.scripted and (self.rig.has_live_input or self.recordings):
                self._nudger.tick(seconds)
            self._do(partial(table.pass_time, seconds))

    def _do(self, job: Job) -> None:
        try:
            job()
        except NotSaved as fault:
            if self.scripted or not self.table:  # a script cannot make room and try again
                raise
            self._tell(str(fault))
            self.table.halt(f"I cannot save the game: {fault.cause}. Nothing so far is lost.")

    def _lines_ended(self) -> None:
        self._lines_open = False

    def _handle_line(self, line: str) -> None:
        listener = self.playing or self.usher
        if key(line) in ("quit", "exit"):
            self.stop()
        elif self.scripted and listener:
            try:
                seconds = seconds_to_wait(line)
            except BadInput as error:
                if table := self.playing:
                    table.announce(Refused(str(error)))
                return
            if seconds is None:
                listener.type_line(line)
            else:
                self.pass_time(seconds)
        elif listener:
            listener.type_line(line)

    @property
    def _time_is_over(self) -> bool:
        return not self.playing and not self._stays

    @property
    def _finished(self) -> bool:
        if self._time_is_over and (self._attended or not self.scripted):
            return True
        if self.scripted:
            return not self._lines_open
        if self._stays or self._attended or self.rig.has_live_input:
            return False
        if self.recordings:
            return all(recording.finished for recording in self.recordings)
        return not self._lines_open

    @property
    def _may_hurry(self) -> bool:
        live = self.rig.has_live_input or self.rig.has_loudspeaker
        return bool(self.recordings) and not (
            self.scripted or self._lines_open or self._stays or live
        )
