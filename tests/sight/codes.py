"""Reads the codes in one picture, with none of live play's following."""

from companion.sight.frames import in_grey
from companion.sight.qr import EVERYWHERE, CodeSearch


def read_codes(picture, *, thorough):
    search = CodeSearch(in_grey(picture))
    search.plainly(EVERYWHERE)
    if thorough:
        search.for_cards()
        search.for_any_code()
    return search.codes
