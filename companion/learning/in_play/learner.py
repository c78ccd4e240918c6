"""Learns a pack while it is played. Cards go down in the order shown, however long each takes."""

import math
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion.base.errors import BadInput, CompanionError
from companion.base.messages import Words, msg
from companion.base.pictures import load_picture
from companion.decks.model import Deck
from companion.decks.updates import Update
from companion.games import moves as mv
from companion.games.catalogue import deal
from companion.games.remarks import Notice, Refused
from companion.games.trumps.meeting import with_updates
from companion.games.trumps.position import Position
from companion.host.host import Host
from companion.host.learners import Learner, ShownFigure
from companion.host.pictures import NO_CARD
from companion.host.watching import CardWatcher
from companion.learning.in_play.catching import CardCatcher
from companion.learning.in_play.errands import Errands
from companion.learning.in_play.files import PackFiles
from companion.learning.in_play.keeping import keep
from companion.learning.in_play.kept_packs import kept_card_like
from companion.learning.in_play.looks import CardLook, Looks, closer_in
from companion.learning.in_play.merging import Merging
from companion.learning.in_play.reading import Known, Met, Miss, PackReading
from companion.learning.in_play.watching import LearningWatcher
from companion.learning.ocr import Image
from companion.learning.side_file import read_side_file
from companion.learning.work import LARGEST_PHOTO
from companion.learning.worker import Worker
from companion.referee.table import Outcome, Table
from companion.sight.code_recogniser import CodeReader
from companion.sight.glances import GlancingRecogniser
from companion.sight.sightings import CardRecogniser
from companion.sight.spotter import Layout

_READER = "companion.learning.in_play.reader:PackReader"
_LARGE_ENOUGH = 600  # pixels along a card, at which it is read without waiting for a still
_STILL_SECONDS, _POLL_SECONDS = 1.5, 0.3
_GROWTH = 1.4  # of the cards met, from one reading of them all to the next
_LULL_SECONDS = 15.0  # with no new card, after which they are all read anyway
_SAME_SHOWING_SECONDS = 2.5  # in which a card that is no playing card may be caught twice
_MISSES: dict[Miss, Words] = {
    "no card": NO_CARD,
    "several": msg("Show one card at a time."),
    "unclear": msg("I could not make that out, so show it once more."),
    "no figures": msg("I see no figures on that card."),
    "stranger": msg("That is not a playing card of this pack."),
}
_IF_IT_IS_OURS = msg("If that is one of the pack, say unknown card.")


@dataclass(eq=False)
class _Showing:
    player: str | None
    payload: str = ""  # until a picture file has been looked at, there is none
    miss: Miss | None = None
    quietly: bool = False  # it may only have been glimpsed while cards were gathered up
    by_camera: bool = False
    since: float = 0.0


class PackLearner(Learner):
    def __init__(self, host: Host, table: Table, apart: Path | None = None) -> None:
        self._host, self._table, deck = host, table, table.deck
        folder = host.journal.deck_folder(table.game_id)
        self._files = PackFiles(table.game_id, deck.code, folder, apart)
        self._left_out = read_side_file(folder).left_out if folder else ()
        self._looks = Looks(deck, partial(self._files.pictures, deck))
        self._worker = Worker(self._files.place, serves=_READER, idle_seconds=None)
        self._errands, self._showings = Errands(host), deque[_Showing]()
        self._is_pumping = self._is_rereading = self._has_failed = False
        self._read_at = len(deck.cards)  # how many cards there were when they were last all read
        self._is_stale = False  # something has been met since then
        self._met_at = self._polled_at = host.loop.now
        self._turned_away: list[tuple[int, int, Miss]] = []  # the round, and the cards then down
        self._turned_away_at = -math.inf
        if deck.is_incomplete and host.is_in_real_time:
            self._ask(lambda _: None, "prepare", self._known)

    @property
    def busy(self) -> bool:
        return bool(self._showings)

    def recogniser(self) -> CardRecogniser:
        table = self._table
        catcher = CardCatcher(self._looks.album, self._caught, lambda: table.deck.is_incomplete)
        return GlancingRecogniser(CodeReader(expected=False), catcher)

    def watcher(self, layout: Layout, beep: Callable[[], None]) -> CardWatcher:
        return LearningWatcher(self._table, layout, beep, self._looks, self._seen)

    def show_picture(self, path: Path, player: str | None) -> None:
        def found(payloads: list[str]) -> None:
            showing.payload = payloads[0] if len(payloads) == 1 else ""
            showing.miss = None if showing.payload else "several" if payloads else "no card"
            self._pump()

        def unusable(error: CompanionError) -> None:
            self._showings.remove(showing)
            self._table.announce(Refused(error.words))
            self._pump()

        self._showings.append(showing := _Showing(player))
        looked_at = partial(load_picture, path, LARGEST_PHOTO)
        self._errands.run(lambda: self._looks.in_picture(looked_at()), found, unusable)

    def shown_figure(self, card_id: str, label: str) -> ShownFigure | None:
        deck = self._table.game.public_deck
        name = next((card.picture for card in deck.cards if card.id == card_id), "")
        if not (path := self._files.pictures(deck).get(name)):
            return None
        note = self._files.notes.card_for(name)
        figure = note and note.figures.get(label)
        return ShownFigure(path, figure.row_box or figure.box if figure else None)

    def tick(self) -> None:
        self._pump()
        now = self._host.loop.now
        if self._is_rereading and now - self._polled_at > _POLL_SECONDS:
            self._polled_at = math.inf
            self._ask(self._reread, "news", False)
        elif self._is_stale and not self.busy and now - self._met_at > _LULL_SECONDS:
            self._read_again()

    def keep(self) -> Deck | None:
        if self._is_stale and not self._host.is_in_real_time:
            self._read_again()
        return self._keep(None)

    def close(self, *, for_good: bool) -> None:
        self._showings.clear()
        self._errands.close()
        self._worker.close()
        if for_good:
            self._files.remove()

    @property
    def _game(self) -> Position:
        game = self._table.game
        assert isinstance(game, Position)
        return game

    @property
    def _known(self) -> Known:
        game, first = self._game, self._table.first_deck
        firm = game.called | {each.label for each in first.categories}
        kept = frozenset(card.picture for card in first.cards)
        deck = game.deck.with_figures(game.taught)
        return Known(deck, self._files.pictures(deck), kept, tuple(sorted(firm)))

    def _ask(self, then: Callable[..., None], method: str, *arguments: object) -> None:
        self._errands.run(partial(self._worker.call, method, *arguments), then, self._failed)

    def _failed(self, error: CompanionError) -> None:
        self._is_rereading = False
        if not self._has_failed:
            self._host.say(error.words)
        self._has_failed = True

    def _caught(self, payload: str, card: Image) -> None:
        """Takes a new card, on the camera's thread."""
        look, camera = self._looks.catch(payload, card), self._host.rig.camera
        if camera and camera.ask_for_still(partial(self._still_came, look, card.copy())):
            look.is_awaited = max(card.shape) < _LARGE_ENOUGH

    def _still_came(self, look: CardLook, card: Image, still: Image) -> None:
        def take(closer: Image | None) -> None:
            look.is_awaited = False
            if closer is not None and look.card is not None:
                look.card = closer
            elif closer is not None:
                look.stills.append(closer)
            self._pump()

        self._host.loop.post(partial(take, closer_in(still, card)))

    def _seen(self, payload: str, player: str | None, quietly: bool) -> None:
        if self._host.table is not self._table:  # a card beside it has begun another game
            return
        look = self._looks.caught.get(payload)
        if look and look.miss == "stranger":
            self._looks.forget(payload)  # its players insist, so it is caught and read afresh
            return
        if look and look.miss:
            return  # a pile's back stays in view, and has had its sentence
        showing = _Showing(player, payload, None, quietly, True, self._host.loop.now)
        self._showings.append(showing)
        is_late = len(self._showings) > 1 or not self._looks.card_of(payload, self._table.deck)
        if is_late:  # the player can put it down
            self._host.rig.beep()
        self._pump(beeping=not is_late)

    def _pump(self, *, beeping: bool = False) -> None:
        """Plays the cards that are next and ready, and has the first that is not read."""
        if self._is_pumping:
            return
        self._is_pumping = True
        try:
            while self._showings and self._is_ready(showing := self._showings[0]):
                self._showings.popleft()
                self._host.attempt(partial(self._play, showing, beeping))
        finally:
            self._is_pumping = False

    def _is_ready(self, showing: _Showing) -> bool:
        table, look = self._table, self._looks.caught.get(showing.payload)
        if showing.by_camera and table.clock.paused and not table.game.result:
            return False
        if not (showing.payload or showing.miss):
            return False
        if not look or table.game.result or self._looks.card_of(showing.payload, table.deck):
            return True
        is_waiting = look.is_awaited and self._host.loop.now - showing.since < _STILL_SECONDS
        if look.card is not None and not is_waiting:
            card, look.card = look.card, None
            self._errands.run(
                partial(self._worker.call, "meet", card, self._known, self._has_tried),
                partial(self._read, look),
                partial(self._not_read, showing),
            )
        return bool(showing.miss or look.met or look.miss)

    @property
    def _has_tried(self) -> bool:
        """Whether the card that is due may have been turned away once already."""
        here = self._game.round, len(self._game.down)
        return any((number, down) == here for number, down, _ in self._turned_away)

    def _read(self, look: CardLook, found: Met | Miss) -> None:
        look.met, look.miss = (found, None) if isinstance(found, Met) else (None, found)
        self._pump()

    def _not_read(self, showing: _Showing, error: CompanionError) -> None:
        self._failed(error)
        self._looks.forget(showing.payload)
        showing.miss = "unread"
        self._pump()

    def _play(self, showing: _Showing, beeping: bool) -> None:
        table, look = self._table, self._looks.caught.get(showing.payload)
        if table.game.result:
            return
        if look and look.met:
            self._looks.identify(showing.payload, look.met.picture)
        if card := self._looks.card_of(showing.payload, table.deck):
            move = mv.Show((card.name,), showing.player)
            if table.request(move, quietly=showing.quietly) is Outcome.MADE and beeping:
                self._host.rig.beep()
        elif look and look.met and look.met.reading.fresh:
            if not self._changes_to_a_kept_pack(look.met, showing):
                self._meet(look, look.met, showing)
        else:
            self._turn_away(showing, showing.miss or (look and look.miss) or "stranger")

    def _changes_to_a_kept_pack(self, met: Met, showing: _Showing) -> bool:
        """Begins the game anew with the pack that its first card is of, if that was learnt."""
        host, table, game = self._host, self._table, self._game
        if table.deck.cards or game.round > 1 or game.down or self._files.apart:
            return False
        if not (kept := kept_card_like(met.reading.review)):
            return False
        deck, called = kept.deck, game.category
        try:
            deal(deck, table.setup)
        except BadInput:
            return False
        host.say(msg("I know this pack: {title}.", title=deck.title))
        host.start(deck, table.setup, kept.folder)
        host.discard(table.game_id)
        self._files.remove()
        assert host.table
        if called:
            host.table.type_line(f"{game.view().turn}: {called}")
        host.table.request(mv.Show((kept.card.name,), showing.player))
        return True

    def _meet(self, look: CardLook, met: Met, showing: _Showing) -> None:
        table = self._table
        merging = Merging(self._game, table.first_deck, met.reading, self._left_out)
        update = merging.update
        assert update
        name = next(card.name for card in update.cards if card.picture == met.picture)
        move = mv.Meet((name,), showing.player, updates=(update,))
        if table.request(move, quietly=showing.quietly) is not Outcome.MADE:
            return
        self._note(met.reading, merging)
        self._met_at, count = self._host.loop.now, len(table.deck.cards)
        if len(met.reading.fresh) == count:
            self._read_at = count
        else:
            self._is_stale = True
        for still in look.stills:
            self._ask(lambda _: None, "see_again", met.picture, still)
        look.stills.clear()
        if self._is_stale and (count >= _GROWTH * self._read_at or count >= table.deck.size):
            self._read_again()

    def _turn_away(self, showing: _Showing, miss: Miss) -> None:
        """Says why, in a sentence. No card is asked for a third time: its figure is instead."""
        table, game = self._table, self._game
        here = game.round, len(game.down), miss
        before = self._turned_away.count(here)
        self._turned_away = [*self._turned_away[-9:], here]
        if miss == "unclear" or not showing.by_camera:
            self._looks.forget(showing.payload)  # a better look must not pass for this one
        # A camera can take a piece of furniture for a blurred card, so there the players decide.
        if miss == "unread" or (miss == "unclear" and before and not showing.by_camera):
            table.request(mv.Show((), showing.player), quietly=showing.quietly)
        elif not showing.by_camera:
            table.announce(Refused(_MISSES[miss]))
        elif before < 2 and showing.since - self._turned_away_at > _SAME_SHOWING_SECONDS:
            self._turned_away_at = showing.since
            table.announce(Notice(_IF_IT_IS_OURS if before else _MISSES[miss]))

    def _note(self, reading: PackReading, merging: Merging) -> None:
        with suppress(CompanionError):  # only crops and clues depend on it
            self._files.note(reading, merging.rows, merging.relabelled)

    def _read_again(self) -> None:
        if self._is_rereading:
            return
        self._is_stale, self._is_rereading = False, True
        self._read_at, self._polled_at = len(self._table.deck.cards), self._host.loop.now
        self._ask(lambda _: None, "read_again", self._known)
        if not self._host.is_in_real_time:
            self._ask(self._reread, "news", True)

    def _reread(self, reading: PackReading | None) -> None:
        self._polled_at = self._host.loop.now
        if not reading:
            return
        self._is_rereading, table = False, self._table
        fresh = reading.fresh & {card.picture for card in table.deck.cards}  # there may be an undo
        reading = PackReading(reading.review, fresh, reading.spare_labels)
        merging = Merging(self._game, table.first_deck, reading, self._left_out)
        if not fresh:
            return
        self._note(reading, merging)
        if table.game.result:
            with suppress(CompanionError):  # it has been kept as it was, or said why not
                self._keep(merging.update)
        elif update := merging.update:
            self._host.attempt(partial(table.learn, update))
        if not (self._is_stale or self.busy or table.deck.size > len(table.deck.cards)):
            self._errands.run(self._worker.rest, lambda _: None, self._failed)

    def _keep(self, update: Update | None) -> Deck | None:
        game, table, files = self._game, self._table, self._files
        game = with_updates(game, filter(None, [update]), [])  # too late for the journal
        played = game.deck.with_figures(game.figures_checked(as_it_stands=not table.question))
        files.deck_folder = self._host.journal.deck_folder(table.game_id) or files.deck_folder
        deck = keep(played, table.first_deck, game.directed, files, table.word)
        if deck and files.deck_folder:
            self._host.journal.set_deck_folder(table.game_id, files.deck_folder)
        return deck
