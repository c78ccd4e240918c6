import pytest

from companion.base.errors import BadInput
from companion.decks.directions import split_headings
from companion.decks.unlisted import unlisted_deck
from companion.importing.understanding import Corrections, understand

HIGHEST = """First place finishes|Ships built|World ranking points|Weeks in first place|Number built
Aircraft built|Seed size|Times ranked|Player of the year awards|Goals a year|Years in service
Most wins|Race wins|Cuteness (0-100)|Cuteness 0-100|Acceleration|Running time|Laps led
Places visited|Albums released|Pole positions|Goals on debut|Eggs per year|Weight (1,000 kg)
Time in office"""
LOWEST = """Year|Year built|Built|Founded in|First climbed|Year of birth|Release date
Film debut|Rank
World ranking|FIFA ranking 2024|League position|Position in the league|Rank (2020)|0-100 km/h|0–60
0 to 62 mph (s)|Acceleration 0-100|Acceleration (s)|Lap time (m:ss)|100 m time|Baujahr"""


def category(heading):
    return unlisted_deck([heading], 4).categories[0]


@pytest.mark.parametrize(("headings", "wins"), [(HIGHEST, "high"), (LOWEST, "low")])
def test_the_lowest_wins_only_on_good_evidence(headings, wins):
    headings = headings.replace("\n", "|").split("|")
    assert {h: (category(h).label, category(h).wins) for h in headings} == {
        h: (h, wins) for h in headings
    }


@pytest.mark.parametrize(
    ("heading", "label", "wins"),
    [
        ("Cost (lowest wins)", "Cost", "low"),
        ("Cost [Lower is better]", "Cost", "low"),
        ("Cost - cheapest wins", "Cost", "low"),
        ("Cost: lowest wins", "Cost", "low"),
        ("Cost : Lowest", "Cost", "low"),
        ("Cost ↓", "Cost", "low"),
        ("Cost (£, lowest wins)", "Cost (£)", "low"),
        ("Cost (lowest wins, £)", "Cost (£)", "low"),
        ("Lap time (m:ss):high", "Lap time (m:ss)", "high"),
        ("Year built (newest wins)", "Year built", "high"),
    ],
)
def test_a_heading_can_say_which_way_it_wins(heading, label, wins):
    assert (category(heading).label, category(heading).wins) == (label, wins)


@pytest.mark.parametrize("heading", ["Cost:lwo", "Age (oldest wins)"])
def test_a_direction_that_is_not_understood_is_refused(heading):
    with pytest.raises(BadInput, match="write low or high"):
        category(heading)


def test_commas_inside_a_heading_do_not_split_it():
    typed = "Weight (1,000 kg), Fans in 1,000s; Size [l, w],Cost, lowest wins,,Most wins,Odd (one"
    assert split_headings(typed) == (
        "Weight (1,000 kg)",
        "Fans in 1,000s",
        "Size [l, w]",
        "Cost, lowest wins",
        "Most wins",
        "Odd (one",
    )


def test_a_category_is_called_without_its_unit_unless_that_could_be_another():
    deck = unlisted_deck(["Weight (1,000 kg)", "Size (m)", "Size (ft)"], 4)
    assert [each.other_names for each in deck.categories] == [("Weight",), (), ()]


@pytest.mark.parametrize(
    ("heading", "figures", "expected"),
    [
        ("First place finishes", "3|12", ("First place finishes", "high", "number", "")),
        ("Ships built", "150|1900", ("Ships built", "high", "number", "")),
        ("Ships built", "1500|1900", ("Ships built", "high", "number", "")),
        ("World ranking points", "1500|1900", ("World ranking points", "high", "number", "")),
        ("Castle built", "1066|1283", ("Castle built", "low", "year", "")),
        ("0-100 km/h", "3.2 s|9 s", ("0-100 km/h", "low", "number", "s")),
        ("0-100 km/h (s)", "3.2|9", ("0-100 km/h", "low", "number", "s")),
        ("Acceleration 0-100", "3.2|9", ("Acceleration 0-100", "low", "number", "")),
        ("Acceleration", "3.2 s|9 s", ("Acceleration", "low", "number", "s")),
        ("Cuteness 0-100", "30|90", ("Cuteness", "high", "rating", "")),
        ("Cost (£, lowest wins)", "3|9", ("Cost", "low", "number", "£")),
    ],
)
def test_the_importer_guesses_alike(tmp_path, heading, figures, expected):
    one, other = figures.split("|")
    (sheet := tmp_path / "a.csv").write_text(f'Name,"{heading}"\nOak,{one}\nElm,{other}\n')
    (found,) = understand(sheet, Corrections()).deck.categories
    assert (found.label, found.wins, found.kind, found.unit) == expected
