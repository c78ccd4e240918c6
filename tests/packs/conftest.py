"""One small made-up pack, learnt once for all these tests."""

import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

from companion.decks.model import Rival
from companion.demo.made_up_packs import made_up_pack
from companion.demo.photos import table_photo
from companion.importing.saving import save_again
from tests.helpers import companion
from tests.screen.conftest import browser, pets, screen, visit  # noqa: F401


@pytest.fixture(scope="session")
def pack():
    return made_up_pack(count=6)


@pytest.fixture(scope="session")
def photo(pack, tmp_path_factory):
    """Of the first five cards, and the title card."""
    cards = [*(card.picture for card in pack.cards[:5]), pack.title_card]
    path = tmp_path_factory.mktemp("photos") / "my photo.jpg"
    path.write_bytes(table_photo(cards, size=(2400, 1800)).jpeg())
    return path


@pytest.fixture(scope="session")
def first_learnt(photo, tmp_path_factory):
    """By bare `companion`, with piped answers, which goes on to a game with it."""
    home = tmp_path_factory.mktemp("learnt")
    answers = ["learn", "nowhere", photo.parent, "Beasts", "classic", "Asha Ben", "5", "end game"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COMPANION_HOME", str(home))
        devices = ("--camera", "none", "--mic", "none", "--speaker", "none")
        done = companion("play", *devices, stdin="".join(f"{each}\n" for each in answers))
    assert done.returncode == 0, done.stderr
    return SimpleNamespace(folder=home / "decks" / "beasts", said=done.stdout)


@pytest.fixture
def beasts(first_learnt, home):
    return shutil.copytree(first_learnt.folder, home / "decks" / "beasts")


@pytest.fixture
def half_read(beasts, pack):
    """The first two cards' Speed is unread, and the third has no Cunning.

    The first may well have a digit too many. The second is hardly in doubt.
    """
    from companion.learning.draft import Draft

    review = (draft := Draft(beasts)).review()
    cards = {card.name: card.key for card in review.cards}
    categories = {each.category.label: each.key for each in review.categories}
    for card in pack.cards[:2]:
        draft.set_figure(cards[card.name], categories["Speed"], "unread")
    draft.set_figure(cards[pack.cards[2].name], categories["Cunning"], "-")
    deck = draft.save()
    first, second = (card.values["Speed"] for card in pack.cards[:2])
    rivals = {
        pack.cards[0].name: (Rival(first, 0.5), Rival(first + 900, 0.4), Rival(1, 0.01)),
        pack.cards[1].name: (Rival(second, 0.95),),
    }
    cards = (
        replace(c, unchecked={**c.unchecked, "Speed": rivals[c.name]}) if c.unread else c
        for c in deck.cards
    )
    save_again(beasts, replace(deck, cards=tuple(cards)), {})
    return beasts
