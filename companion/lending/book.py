"""Keeps the list of who is lending what, and has the host use whatever is working."""

import math
import time
from collections.abc import Callable, Collection, Mapping
from typing import Any

from companion.base.errors import BadInput
from companion.base.messages import Words, msg, plural, sentences
from companion.base.text import clean
from companion.games.game import Due
from companion.host.host import Host
from companion.host.status import SENSES, named
from companion.lending.loans import Loan
from companion.referee.table import Table

LONGEST_NAME = 20
_FORGOTTEN_AFTER_SECONDS = 600.0
_ENDINGS_KEPT = 200
# The news waits for a page's other devices to follow suit, and for a reload to finish.
_TOGETHER_SECONDS, _RELOAD_SECONDS = 0.8, 3.0
_STOPPED = {
    "camera": msg("The camera was stopped from another page."),
    "microphone": msg("The microphone was stopped from another page."),
    "speaker": msg("The speaker was stopped from another page."),
}


class LoanEnded(BadInput):
    """A loan that is over, and that its page must not take up again unasked."""


class LoanBook:
    """One table's loans. It belongs to the host's thread, but any may call `find` and `holds`."""

    def __init__(self, host: Host, secret_holders: Callable[[Table, str], Collection[str]]) -> None:
        """Opens the book. `secret_holders` gives those who can show secret cards on a page."""
        self._host, self._secret_holders = host, secret_holders
        self._loans: tuple[Loan, ...] = ()
        self._endings: dict[str, Words] = {}  # by token
        self._in_use: dict[str, Loan] = {}
        self._told: dict[str, str] = {}
        self._news_at = math.inf
        host.loop.after_each_step.append(self._review)

    @property
    def listing(self) -> list[dict[str, str | None]]:
        """The loans, as every page is shown them."""
        fields = ("id", "sense", "name", "player", "state")
        return [{name: getattr(loan, name) for name in fields} for loan in self._loans]

    def find(self, token: str) -> Loan | None:
        """Gives the loan with that token, or None if it is unknown, as after a restart."""
        if (ending := self._endings.get(token)) is not None:
            raise LoanEnded(ending)
        return next((loan for loan in self._loans if loan.token == token), None)

    def holds(self, loan: Loan) -> bool:
        return loan in self._loans and not loan.left

    def lend(self, sense: str, name: str, player: str | None, again: str | None, page: str) -> Loan:
        """Makes a loan. The latest offer wins, unless it only takes up `again` an old token."""
        if not 0 < len(name := clean(name)) <= LONGEST_NAME:
            raise BadInput(
                plural(
                    "Give this device a name of up to {count} letter.",
                    "Give this device a name of up to {count} letters.",
                    LONGEST_NAME,
                )
            )
        player = player if sense == "hand" else None
        held = next((it for it in self._loans if (it.sense, it.player) == (sense, player)), None)
        if again is not None and self.find(again) is not held and held:
            raise LoanEnded(_taken_over(held.name, held))
        loan = Loan(sense, name, self._device(sense, name, player, page), player)
        if held:
            self._end(held, _taken_over(name, held))
        self._loans += (loan,)
        return loan

    def stop(self, loan_id: str) -> None:
        for loan in self._loans:
            if loan.id == loan_id:
                self._end(loan, _STOPPED["camera" if loan.player else loan.sense])

    def close(self) -> None:
        for loan in self._loans:
            self._drop(loan)

    def _device(self, sense: str, name: str, player: str | None, page: str) -> Any:
        """Makes the lent device. Each one's libraries load only when it is first lent."""
        if sense == "hand":
            table = self._host.playing
            if not (table and player and player in self._secret_holders(table, page)):
                raise LoanEnded(msg("That player has no secret cards to show on this screen now."))
            from companion.lending.hands import HandCamera

            return HandCamera(name, self._host, table, player, page)
        if sense not in SENSES:
            raise BadInput(msg("A page can lend its camera, microphone or speaker."))
        self._host.rig.prepare_to_borrow(sense)
        if sense == "camera":
            from companion.lending.camera import LentCamera

            return LentCamera(name)
        if sense == "microphone":
            from companion.lending.microphone import LentMicrophone

            return LentMicrophone(name)
        from companion.lending.speaker import LentSpeaker

        return LentSpeaker(name)

    def _end(self, loan: Loan, why: Words) -> None:
        kept = list(self._endings.items())[-_ENDINGS_KEPT:]
        self._endings = dict([*kept, (loan.token, why)])
        self._drop(loan)

    def _drop(self, loan: Loan) -> None:
        """Lets a loan go, and leaves its page free to offer it again."""
        self._loans = tuple(each for each in self._loans if each is not loan)
        if loan.player:
            loan.device.close()

    def _review(self) -> None:
        for loan in self._loans:
            if loan.player:
                self._review_hand(loan)
            elif loan.quiet_for > _FORGOTTEN_AFTER_SECONDS:
                self._drop(loan)
        for sense in SENSES:
            self._use(sense, next((loan for loan in self._loans if loan.sense == sense), None))
        if time.monotonic() >= self._news_at:
            self._news_at = math.inf
            self._tell_the_news()

    def _review_hand(self, loan: Loan) -> None:
        table = self._host.playing
        hand = loan.device
        holders = self._secret_holders(table, hand.page) if table and table is hand.table else ()
        if loan.player not in holders:
            self._end(loan, "")
        elif loan.state == "away":
            self._drop(loan)

    def _use(self, sense: str, offered: Loan | None) -> None:
        ready = ("working", "starting") if offered and offered.shared else ("working",)
        loan = offered if offered and offered.state in ready else None
        if loan is self._in_use.get(sense):
            return
        if loan:
            self._in_use[sense] = loan
            if sense == "microphone":
                loan.device.forget()
        else:
            del self._in_use[sense]
        self._host.rig.borrow(sense, loan and loan.device)
        renewing = not loan and offered and (offered.left or offered.state == "starting")
        wait = _RELOAD_SECONDS if renewing else _TOGETHER_SECONDS
        self._news_at = time.monotonic() + wait

    def _tell_the_news(self) -> None:
        before, self._told = self._told, {s: loan.name for s, loan in self._in_use.items()}
        lost = [loan.sense for loan in self._loans if loan.state == "away"]
        if not (news := _news_of(before, self._told, lost, self._host.rig.has_own)):
            return
        table = self._host.playing
        if table and table.game.view().due is Due.CARDS:  # one may have gone unseen
            news = sentences(news, table.waiting_for)
        self._host.say(news)


def _taken_over(name: str, loan: Loan) -> Words:
    return {
        "hand": msg(
            "Another page has taken over {player}'s cards: {name}.", player=loan.player, name=name
        ),
        "camera": msg("Another page has taken over the camera: {name}.", name=name),
        "microphone": msg("Another page has taken over the microphone: {name}.", name=name),
        "speaker": msg("Another page has taken over the speaker: {name}.", name=name),
    }[loan.sense]


def _news_of(
    before: Mapping[str, str],
    now: Mapping[str, str],
    lost: Collection[str],
    has_own: Callable[[str], bool],
) -> Words:
    """Compares who lent each sense with who does. Those `lost` went away without being stopped."""
    gone = [sense for sense in SENSES if sense in before and sense not in now]
    come = [sense for sense in SENSES if sense in now and now[sense] != before.get(sense)]
    news = []
    for name in dict.fromkeys(before[sense] for sense in gone):
        senses = [sense for sense in gone if before[sense] == name]
        if name not in now.values() and any(sense in lost for sense in senses):
            news.append(msg("I have lost {lender}.", lender=name))
        else:
            names = {"devices": named(senses), "lender": name}
            news.append(msg("I am no longer using the {devices} of {lender}.", **names))
    if own := list(filter(has_own, gone)):
        news.append(msg("I am using my own {devices}.", devices=named(own)))
    if lacking := [sense for sense in gone if sense not in own]:
        news.append(msg("I have no {devices} now.", devices=named(lacking, "or")))
    for name in dict.fromkeys(now[sense] for sense in come):
        senses = [sense for sense in come if now[sense] == name]
        news.append(msg("I am using {lender} as my {devices}.", lender=name, devices=named(senses)))
    return sentences(*news)
