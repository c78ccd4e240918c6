"""Answers for staged players."""

from collections.abc import Sequence

from companion.games.remarks import Question
from companion.host.host import Host
from companion.referee.announcements import Announcement
from companion.referee.questions import Confirmation


def agree_when_asked(host: Host, batch: Sequence[Announcement]) -> None:
    """A recording cannot answer "Did you say...?", so the players type their yes."""
    table = host.playing
    question = table and table.question
    asked = any(isinstance(each.event, Question) for each in batch)
    if asked and isinstance(question, Confirmation) and question.doubtful:
        host.type_line("yes")
