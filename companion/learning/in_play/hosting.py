"""Gives a host the means to learn a pack in play. Importing this loads no picture library."""

from pathlib import Path

from companion.host.host import Host
from companion.host.learners import Learner
from companion.referee.table import Table


def learner_for(host: Host, table: Table, apart: Path | None = None) -> Learner:
    """Given a folder `apart`, it keeps a new pack there, and not among the user's decks."""
    from companion.learning.in_play.learner import PackLearner

    return PackLearner(host, table, apart)
