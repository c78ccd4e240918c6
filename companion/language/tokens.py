"""A line as words to match, each of which remembers the text that it came from."""

import re
from collections.abc import Sequence

from companion.base.text import clean, key

_LONGEST_CHUNK = 60  # letters between spaces, beyond which no figure is looked for
# Sentence punctuation, and signs that end the heading before a figure, as in "Wins (%) 45".
_BEFORE = re.compile(r"^(?:[\s:;=!?\"“”«(\[…]|[,.](?!\d)|\.{2,}|%\)?|[£$€₹¥]\)|\))+")
_AFTER = re.compile(r"(?:[\s.,:;!?)\]»…]|\s[-–—])+$")
_SYMBOLS = re.compile(r"\W*")


class Token(str):
    """A word's key. `opening` and `closing` are None where a figure cannot begin or end."""

    text: str = ""  # with the symbols and space before it
    opening: str | None = None  # its text when it is the first of a figure
    closing: str | None = None  # the symbols after it


def tokens(text: str) -> list[str]:
    """The words of `key(text)`, from which `source_of` recovers symbols such as £ . : / ½ %."""
    found: list[Token] = []
    loose = ""  # symbols that stand alone, since the last word
    for chunk in clean(text).split():
        if words := [Token(word) for word in key(chunk).split()]:
            _share_out(chunk, words)
            words[0].text = f"{loose} {words[0].text}"
            if words[0].opening is not None:
                dash = bool(found) and loose.strip() in ("-", "–", "—")  # as in "speed - 210"
                words[0].opening = f"{'' if dash else loose} {words[0].opening}"
            _close(found, loose)
            found += words
            loose = ""
        elif len(loose) < _LONGEST_CHUNK or chunk not in loose:
            loose += f" {chunk}"
    _close(found, loose)
    return [*found]


def _close(found: list[Token], loose: str) -> None:
    if found and found[-1].closing is not None:
        found[-1].closing += loose


def _share_out(chunk: str, words: list[Token]) -> None:
    """Gives each word its part of the text between two spaces."""
    if len(chunk) > _LONGEST_CHUNK:
        return
    words[0].opening, start, holder = "", 0, words[0]
    for count, word in enumerate(words[:-1], 1):
        ends = range(start + 1, len(chunk))
        end = next((at for at in ends if key(chunk[:at]).split() == words[:count]), None)
        following = words[count]
        if end is None or (word[-1].isdecimal() and following[0].isdecimal()):
            continue  # 1½ and 1:30 do not come apart
        holder.text, start, holder = chunk[start:end], end, following
        symbols = _SYMBOLS.match(chunk, end)
        word.closing = symbols[0].removesuffix("-") if symbols else ""
        following.opening = ""
    holder.text, words[-1].closing = chunk[start:], ""
    for word in words:
        if word.opening is not None:
            word.opening = word.text if word is words[0] else word.text.removeprefix("-")


def source_of(span: Sequence[str]) -> str:
    """The text of some tokens, without the sentence's punctuation. Empty if they split a figure."""
    first, last = span[0], span[-1]
    if not isinstance(first, Token) or not isinstance(last, Token):
        return " ".join(span)
    if first.opening is None or last.closing is None:
        return ""
    inner = "".join(each.text if isinstance(each, Token) else f" {each}" for each in span[1:])
    text = f"{first.opening}{inner}{last.closing}".strip()
    if len(text) > 2 and text[0] in "\"“'‘" and (bare := _AFTER.sub("", text))[-1:] in "\"”'’":
        text = bare[1:-1]  # in quotation marks, which are not inches
    return _AFTER.sub("", _BEFORE.sub("", text))
