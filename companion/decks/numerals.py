"""Numbers written in digits, with either decimal mark and any usual thousands mark."""

import math
import re

_GROUP_SPACES = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
LARGEST = 10**15  # beyond this a float no longer holds every whole number


def parse_figure(text: str, decimal_mark: str = ".") -> float | None:
    """The number in `text`, or None if it is not one. Whole numbers come back as int."""
    group, point = ("," if decimal_mark == "." else r"\."), re.escape(decimal_mark)
    compact = _GROUP_SPACES.sub("", text.strip()).replace("−", "-")
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{2,3}})*{group}\d{{3}}"
    if not re.fullmatch(
        rf"[-+]?(?:(?:{whole})(?:{point}\d+)?|{point}\d+)(?:[eE][-+]?\d+)?", compact
    ):
        return None
    number = float(re.sub(group, "", compact).replace(decimal_mark, "."))
    if not math.isfinite(number) or abs(number) >= LARGEST:
        return None
    return int(number) if number.is_integer() else number
