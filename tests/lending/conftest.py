import pytest

from tests.screen.helpers import running


@pytest.fixture
def screen():
    """With what the referee has said, in and out of games."""
    with running() as started:
        yield listened_to(started)


def listened_to(screen):
    said = screen.said = []
    screen.host.notices.append(lambda words: said.append(str(words)))
    screen.host.on_game.append(
        lambda table: table.audiences.append(lambda batch: said.extend(a.say for a in batch))
    )
    return screen
