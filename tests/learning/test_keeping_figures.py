import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.base.errors import CompanionError
from companion.decks.folder import load_folder
from companion.decks.keeping import keep_figure
from companion.importing.editions import editions, go_back

MANIFEST = (
    'format = 1\ncode = "AB"\n[[categories]]\nlabel = "Größe"\n[[categories]]\nlabel = "Age"\n'
)
SHEET = (
    "My own heading\r\n"
    "id;name;;my notes;Größe;Age\r\n"
    '01;Émile;;"two\r\nlines; and ""more""";1,5;unread\r\n'
    "\r\n"
    '02;"Zoë; the second";;;unread;unread\r\n'
)


def folder_with(tmp_path, encoding="utf-8"):
    (tmp_path / "deck.toml").write_text(MANIFEST, "utf-8")
    (tmp_path / "cards.csv").write_bytes(SHEET.encode(encoding))
    return tmp_path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_only_the_one_cell_of_a_hand_edited_sheet_changes(tmp_path, encoding):
    folder = folder_with(tmp_path, encoding)
    keep_figure(folder, "Émile", "Age", 60)
    keep_figure(folder, "Zoë; the second", "Größe", 1.234)
    keep_figure(folder, "Zoë; the second", "Age", 7.0)
    expected = SHEET.replace("1,5;unread", "1,5;60").replace("unread;unread", "1,234;7")
    assert (folder / "cards.csv").read_text("utf-8-sig") == expected.replace("\r", "")
    assert load_folder(folder).cards[1].values == {"Größe": 1.234, "Age": 7}
    assert sorted(path.name for path in folder.iterdir()) == ["cards.csv", "deck.toml"]


def test_a_known_figure_that_changes_leaves_an_edition_to_go_back_to(tmp_path):
    before = load_folder(folder := folder_with(tmp_path))
    keep_figure(folder, "Émile", "Größe", 1.5)
    assert editions(folder) == []
    keep_figure(folder, "Émile", "Größe", 4)
    keep_figure(folder, "Émile", "Größe", "unread")
    assert [each.deck.cards[0].values["Größe"] for each in editions(folder)] == [4, 1.5]
    assert go_back(folder, 1) == before


def test_no_value_is_not_unread(tmp_path):
    keep_figure(folder_with(tmp_path), "emile", "age", None)
    card = load_folder(tmp_path).cards[0]
    assert (card.values["Age"], card.unread) == (None, ())


@pytest.mark.parametrize(
    ("name", "label", "value"),
    [("Nobody", "Age", 1), ("Émile", "Wit", 1), ("Émile", "Age", float("inf"))],
)
def test_what_cannot_be_kept_changes_nothing(tmp_path, name, label, value):
    with pytest.raises(CompanionError):
        keep_figure(folder_with(tmp_path), name, label, value)
    assert (tmp_path / "cards.csv").read_bytes() == SHEET.encode()


def test_figures_kept_at_once_all_stay(tmp_path):
    folder = folder_with(tmp_path)
    cells = [(card.name, label) for card in load_folder(folder).cards for label in card.values]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda cell: keep_figure(folder, *cell, 9), cells))
    assert [[*card.values.values()] for card in load_folder(folder).cards] == [[9, 9], [9, 9]]


def test_it_loads_nothing_heavy():
    code = "import sys, companion.decks.keeping; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "companion.decks.keeping" in loaded
    assert not {"cv2", "onnxruntime", "rapidocr"} & set(loaded.split())
