import re

import numpy as np
import pytest
from PIL import Image

from companion.cli.main import main
from companion.decks.library import find_deck
from tests.screen.helpers import shelve
from tests.sight.codes import read_codes


@pytest.fixture
def printing(capsys):
    shelve()

    def run(*flags):
        return main(["deck", "print", "pets", *map(str, flags)]), "".join(capsys.readouterr())

    return run


def test_a_png_a_card_at_300_dpi_with_its_bleed(printing, tmp_path):
    status, said = printing("--png", "--size", "poker", "--bleed", "--out", tmp_path / "shop")
    assert status == 0 and "11 pictures" in said
    deck, files = find_deck("pets"), sorted((tmp_path / "shop").glob("*.png"))
    assert [path.stem for path in files[-4:]] == ["008-b-koi-b", "back", "rules1", "rules2"]
    for card, path in zip(deck.cards, files, strict=False):
        picture = np.array(Image.open(path))
        assert picture.shape[:2] == (1121, 821)  # 94.9 by 69.5 mm
        assert (picture[0, 0] == picture[-2, -2]).all() and picture[0, 0].max() < 200
        assert [c.payload for c in read_codes(picture, thorough=False)] == [deck.payload(card)]


def test_the_codes_alone_as_svg(printing, tmp_path):
    assert printing("--svg", "--out", tmp_path / "codes") == (
        0,
        f"Wrote {tmp_path}/codes: 8 codes.\n",
    )
    deck = find_deck("pets")
    for card, path in zip(deck.cards, sorted((tmp_path / "codes").iterdir()), strict=True):
        svg, picture = path.read_text(), np.full((29, 29), 255, np.uint8)
        assert re.search(r'width="48\.3\d*mm"', svg)
        x = y = 0
        for across, down, length in re.findall(
            r"[Mm](-?\d+) (\d+)(?:\.5)?h(\d+)", svg.split("<path")[-1]
        ):
            x, y = x + int(across), y + int(down)
            picture[y, x : (x := x + int(length))] = 0
        (code,) = read_codes(picture.repeat(5, 0).repeat(5, 1), thorough=False)
        assert code.payload == deck.payload(card)


@pytest.mark.parametrize(
    ("flags", "fault"),
    [
        ("--png --out cards.pdf", "must be a folder"),
        ("--png --svg --out shop", "--png does not go with --svg"),
        ("--stickers --size poker --out a.pdf", "--size does not go with --stickers"),
        ("--bleed 11 --out a.pdf", "from 0 to 10 mm"),
        ("--bleed nan --png --out shop", "from 0 to 10 mm"),
    ],
)
def test_flags_that_make_no_sense_are_refused(printing, flags, fault, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, said = printing(*flags.split())
    assert status == 2 and fault in said
    assert [path.name for path in tmp_path.iterdir()] == ["home"]
