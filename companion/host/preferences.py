"""The commentary and the volume that the players choose, which last from game to game."""

from collections.abc import Callable, Sequence

from companion.base.errors import CompanionError
from companion.base.messages import Words, msg
from companion.games.phrases import NO_SPEAKER
from companion.games.remarks import CommentaryChosen, VolumeChosen
from companion.games.requests import Commentary
from companion.host.rig import Rig
from companion.referee.announcements import Announcement
from companion.referee.table import Table
from companion.storage.settings import LOUDEST, QUIETEST, save_setting

_STEPS = (QUIETEST, 15, 25, 35, 50, 70, 100, 140, LOUDEST)  # about 3 dB apart


class Preferences:
    def __init__(self, commentary: Commentary, rig: Rig, tell: Callable[[Words], None]) -> None:
        self._commentary, self._rig, self._tell = commentary, rig, tell
        self.keep: Callable[[str, str], None] = save_setting  # for this table's next run

    def seat(self, table: Table) -> None:
        table.commentator.level, table.turn_volume = self._commentary, self.turn_volume
        table.audiences.append(self._follow)

    def turn_volume(self, louder: bool) -> VolumeChosen:
        """Takes one step. The answer has neither word in it, or its echo could take another."""
        if not self._rig.speaker:
            return VolumeChosen(NO_SPEAKER, None)
        mixer = self._rig.speaker.voice.mixer
        now = round(100 * mixer.gain)
        if not (further := [step for step in _STEPS if (step > now if louder else step < now)]):
            # Translators: of the volume. Do not use the words by which players change it.
            limit = msg("That is as high as I go.") if louder else msg("That is as low as I go.")
            return VolumeChosen(limit, now)
        percent = further[0 if louder else -1]
        mixer.gain = percent / 100
        try:
            self.keep("volume", str(percent))
        except CompanionError:
            return VolumeChosen(msg("Like this, for now. I cannot save the setting."), percent)
        # Translators: it is said at the new volume.
        return VolumeChosen(msg("Like this."), percent)

    def _follow(self, batch: Sequence[Announcement]) -> None:
        for event in (each.event for each in batch):
            if isinstance(event, CommentaryChosen):
                self._commentary = event.level
                try:
                    self.keep("commentary", event.level)
                except CompanionError as error:
                    self._tell(msg("That choice lasts only for this run. {fault}", fault=error))
