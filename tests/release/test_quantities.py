"""The importer's released reader of cells gives what it gave."""

import pytest
from companion.importing.quantities import Quantity, conversion, split_quantity, standard


@pytest.mark.parametrize(
    ("text", "quantity"),
    [
        ("£1,200", Quantity("1,200", unit="£")),
        ("30,000 BC", Quantity("30,000", -1, kind="year")),
        ("1½ Kilos", Quantity("1", plus=0.5, unit="Kilos")),
        ("$1.2bn", Quantity("1.2", 1e9, unit="$")),
        ("7/10", Quantity("7", out_of=10)),
        ("two", Quantity("2")),
        ("60-90", None),
    ],
)
def test_a_cell_splits_as_it_did(text, quantity):
    assert split_quantity(text) == quantity


def test_units_convert_as_they_did():
    assert (standard("Metres"), standard("KB")) == ("m", "kb")
    assert (conversion("feet", "m"), conversion("kg", "m")) == (0.3048, None)
