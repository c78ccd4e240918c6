"""The terminal: it words what is printed, and asks questions."""

import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from companion.base.errors import BadInput
from companion.base.messages import IN_ENGLISH, Wording, Words, listed, msg
from companion.base.text import decode, key
from companion.cli.streams import complain

T = TypeVar("T")
_NOBODY_ANSWERED = msg(
    "Nobody answered. Give the answers as flags instead: "
    "companion play --game classic --deck snakes --players Asha,Ben"
)


@dataclass(frozen=True)
class Terminal:
    word: Wording = IN_ENGLISH

    def show(self, words: Words = "", *, lead: str = "", indent: int | None = None) -> None:
        """Prints to stdout. Given an `indent` for its later lines, it wraps the text."""
        text = lead + self.word(words)
        print(text if indent is None else wrapped(text, indent), flush=True)

    def tell(self, words: Words, *, wrap: bool = True) -> None:
        """Prints news that is no part of the output, and so stays out of stdout."""
        lines = self.word(words).splitlines()
        with suppress(OSError):  # the terminal may be what has gone
            text = "\n".join(wrapped(line, 2) if wrap else line for line in lines)
            print(text, file=sys.stderr, flush=True)

    def report(self, fault: Words | Exception) -> None:
        complain(f"companion: {self.word(fault)}\n")

    def ask(self, question: Words, default: str, read: Callable[[str], T]) -> T:
        """Asks until `read` takes the answer."""
        prompt = self.word(question) + (f" [{default}]: " if default else ": ")
        while True:
            try:
                answer = _answer(prompt).strip()
            except EOFError:
                raise BadInput(_NOBODY_ANSWERED) from None
            try:
                return read(answer or default)
            except BadInput as error:
                self.show(error.words, lead="  ")

    def choose(
        self, question: Words, options: Mapping[str, Words], read: Callable[[str], str]
    ) -> str:
        """Lists the options by number. `read` is given a name, which need not be one of them."""
        names = {str(number): name for number, name in enumerate(options, 1)}
        self.show(question)
        for number, name in names.items():
            self.show(f"  {number}  {name:10} {self.word(options[name])}".rstrip())
        return self.ask(
            msg("Number or name"), names.get("1", ""), lambda given: read(names.get(given, given))
        )

    def pick(
        self, question: Words, options: Mapping[str, Words], unlisted: Collection[str] = ()
    ) -> str:
        """Gives one of the options' names, which are the same in every language, as flags are.

        A name that is `unlisted` can be typed too.
        """

        def one_of_them(answer: str) -> str:
            if not (found := [name for name in (*options, *unlisted) if key(name) == key(answer)]):
                raise BadInput(msg("Choose {options}.", options=listed(options, "or")))
            return found[0]

        return self.choose(question, options, one_of_them)

    def agrees(self, question: Words, meaning_of_yes: Words = "") -> bool:
        no, yes = self.word(msg("no")), self.word(msg("yes"))
        return self.pick(question, {no: "", yes: meaning_of_yes}) == yes

    def confirms(self, question: Words, *, already: bool) -> bool:
        """Asks before something that can be taken back, so a script need not answer."""
        if already or not sys.stdin.isatty() or self.agrees(question):
            return True
        self.show(msg("Nothing is changed."))
        return False


def wrapped(line: str, indent: int) -> str:
    if not sys.stdout.isatty():
        return line
    width = shutil.get_terminal_size().columns - 1
    return textwrap.fill(line, width, subsequent_indent=" " * indent, break_on_hyphens=False)


def _answer(prompt: str) -> str:
    if sys.stdin.isatty():
        return input(prompt)
    print(prompt, flush=True)
    line = b""
    # A byte at a time: the lines after it belong to the game.
    while not line.endswith(b"\n") and (byte := os.read(0, 1)):
        line += byte
    if not line:
        raise EOFError
    return decode(line)
