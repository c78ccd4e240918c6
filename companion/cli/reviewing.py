"""The review of a learnt pack, as questions in a terminal."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rich import box
from rich.console import Console, JustifyMethod
from rich.table import Table
from rich.text import Text

from companion.base.errors import BadInput
from companion.base.messages import Words, did_you_mean, msg, sentences
from companion.base.pictures import open_picture
from companion.base.text import key
from companion.cli.arguments import names
from companion.cli.terminal import Terminal
from companion.decks.model import written
from companion.learning.doubts import KEYS, doubts_in, offers_for
from companion.learning.draft import Draft
from companion.learning.review import Area, CardReview, CategoryReview
from companion.learning.suiting import misfits_of

_CROP_PIXELS = 20  # high, at two to a line of the terminal
_WAYS = {"high": "high", "highest": "high", "low": "low", "lowest": "low"}
_CHOICES = {
    "yes": msg("save it"),
    "figure": msg("correct a figure"),
    "name": msg("correct a card's name"),
    "category": msg("change a label, a unit or which way it wins"),
    "set": msg("group cards into a set, and give its points"),
    "remove": msg("leave out a card or a category"),
    "restore": msg("bring back what was set aside or left out"),
    "title": msg("name the pack"),
    "stop": msg("save nothing"),
    "add": msg("add a category that was missed"),
    "confirm": msg("say that a category's figures agree with the cards"),
}


class Reviewer:
    """The questions that correct a draft."""

    def __init__(self, terminal: Terminal, draft: Draft) -> None:
        self._terminal, self._ask, self._draft = terminal, terminal.ask, draft
        self._console = Console(markup=False, highlight=False, emoji=False)

    def review(self) -> bool:
        """Asks until the pack is approved or given up. Gives whether it is to be saved."""
        if not self._draft.review().cards:
            self._terminal.show(msg("No figures were found. Add each category, then press Enter."))
            while self._add():
                pass
        if len(self._draft.review().cards) < 2:
            return True  # and saving says what is wrong
        self._terminal.show(
            msg(
                "Only which way each category wins needs checking: the referee checks the figures "
                "as you play. Ctrl-C saves the pack as it stands."
            ),
            indent=0,
        )
        while self._category(msg("A category to change, or Enter if all are right")):
            pass
        self._doubts()
        draft = self._draft
        corrections: dict[str, Callable[[], object]] = {
            "figure": self._figure,
            "name": lambda: self._name(self._a_card()),
            "category": partial(self._category, msg("Which category?")),
            "set": self._set,
            "remove": self._remove,
            "restore": self._restore,
            "title": partial(self._ask, msg("Title"), draft.review().title, draft.set_title),
            "add": lambda: self._doubts(only=self._add()),
            "confirm": self._confirm,
        }
        while True:
            self._show_cards()
            for each in misfits_of(draft.review()):
                self._terminal.show(each.text, indent=2)
            if (choice := self._terminal.pick(msg("Is that right?"), _CHOICES)) not in corrections:
                return choice == "yes"
            corrections[choice]()

    def _doubts(self, only: str | None = None) -> None:
        """Asks about each doubt, or about those of one category."""
        review = self._draft.review()
        categories = {each.key: each for each in review.categories}
        doubts = [each for each in doubts_in(review) if only in (None, each.category)]
        if figures := sum(bool(each.category) for each in doubts):
            self._terminal.show(
                # Translators: "stop", "unread", "high" and "low" are typed as they stand.
                msg(
                    "Those that matter most come first. Type a reading's letter, the figure, or - "
                    'if there is none. Enter leaves it; "stop" leaves all.'
                ),
                indent=0,
            )
        for number, doubt in enumerate(doubts, 1):
            if not (card := review.card_for(doubt.card)):
                continue
            if not doubt.category:
                self._name(card)
                continue
            each, figure = categories[doubt.category], card.figures[doubt.category]
            place = f"{number}/{figures} {card.name}, {each.category.label}"
            kept = msg("{figure} in the deck", figure=written(each.category, figure.value))
            question = sentences(place, kept if doubt.is_disagreement else "", between=", ")
            if not self._ask_for(card, each, question, doubt.offers):
                break

    def _ask_for(
        self,
        card: CardReview,
        each: CategoryReview,
        question: Words,
        offers: Sequence[float | None],
    ) -> bool:
        """Asks for a figure, under the picture of its row. Gives whether to go on to the next."""
        readings = dict(zip(KEYS, offers, strict=False))

        def settle(answer: str) -> bool:
            letter = KEYS[0] if key(answer) in ("y", "yes") else answer.lower()
            if answer and key(answer) != "stop":
                self._draft.set_figure(card.key, each.key, readings.get(letter, answer))
            return key(answer) != "stop"

        figure = card.figures[each.key]
        for area in dict.fromkeys((figure.row_box, figure.box)):  # the row alone is too coarse
            self._show_crop(card, area)
        offered = (
            msg("({key} for {figure})", key=letter, figure=written(each.category, value))
            for letter, value in readings.items()
        )
        return self._ask(sentences(question, *offered), "", settle)

    def _add(self) -> str:
        """Gives the new category's key, unless none is named."""
        question = msg("Its label, as it is printed on the cards")
        if added := self._ask(
            question, "", lambda label: label and self._draft.add_category(label)
        ):
            self._change(next(c for c in self._draft.review().categories if c.key == added))
        return added

    def _confirm(self) -> None:
        if each := self._a_category(msg("Which category have you compared with the cards?")):
            figures = {card.key: card.figures[each.key] for card in self._draft.review().cards}
            shown = {card: written(each.category, figure.value) for card, figure in figures.items()}
            self._draft.confirm(each.key, shown)

    def _category(self, question: Words) -> bool:
        for number, each in enumerate(self._draft.review().categories, 1):
            way = msg("lowest wins") if each.category.wins == "low" else msg("highest wins")
            self._terminal.show(way, lead=f"  {number}  {each.category.label_with_unit}: ")
        if chosen := self._a_category(question):
            self._change(chosen)
        return bool(chosen)

    def _change(self, chosen: CategoryReview) -> None:
        change, old = partial(self._draft.set_category, chosen.key), chosen.category
        self._ask(msg("Label"), old.label, lambda label: change(label=label))
        self._ask(msg("Unit, or -"), old.unit, lambda new: change(unit="" if new == "-" else new))
        wins = self._ask(msg("Which wins, high or low?"), old.wins, partial(_one_of, _WAYS))
        if wins != old.wins:
            change(wins="low" if wins == "low" else "high")

    def _figure(self) -> None:
        if (card := self._a_card()) and (each := self._a_category(msg("Which category?"))):
            figure = card.figures[each.key]
            offers = offers_for(figure) if figure.state == "doubtful" else [figure.value]
            self._ask_for(card, each, msg("The figure, - or unread"), offers)

    def _name(self, card: CardReview | None) -> None:
        if card:
            self._show_crop(card, card.name_box)
            self._ask(msg("Its name"), card.name, partial(self._draft.set_name, card.key))

    def _set(self) -> None:
        draft, cards = self._draft, self._cards()
        name = self._ask(msg("The set's name, or Enter to take cards out of theirs"), "", str)

        def group(answer: str) -> None:
            for card in [_one_of(cards, each, numbered=True) for each in names(answer)]:
                draft.put_in_set(card, name)

        def score(answer: str) -> None:
            if not answer.replace(".", "", 1).isdecimal():
                raise BadInput(msg("Give a number of points."))
            draft.change_set(name, points=float(answer))

        self._ask(msg("Which cards? Numbers or names, with commas"), "", group)
        for each in (s for s in draft.review().sets if key(s.name) == key(name)):
            self._ask(msg("Points"), f"{each.points:g}", score)

    def _remove(self) -> None:
        labels = {each.category.label: each.key for each in self._draft.review().categories}
        if chosen := self._choose(msg("Which card or category?"), self._cards() | labels):
            self._draft.remove(chosen)

    def _restore(self) -> None:
        review, nameless = self._draft.review(), self._terminal.word(msg("A card"))
        gone = [(each.name or nameless, each.key) for each in review.set_aside]
        gone += [(each.category.label, each.key) for each in review.removed_categories]
        options = {f"{number}  {name}": k for number, (name, k) in enumerate(gone, 1)}
        listing = "\n".join(f"  {each}" for each in options)
        self._terminal.show(listing or msg("Nothing has been set aside."))
        if options and (chosen := self._choose(msg("Which number?"), options)):
            self._draft.restore(chosen)

    def _cards(self) -> dict[str, str]:
        return {card.name: card.key for card in self._draft.review().cards}

    def _a_card(self) -> CardReview | None:
        chosen = self._choose(msg("Which card? Number or name"), self._cards())
        return self._draft.review().card_for(chosen)

    def _a_category(self, question: Words) -> CategoryReview | None:
        every = self._draft.review().categories
        chosen = self._choose(question, {each.category.label: each.key for each in every})
        return next((each for each in every if each.key == chosen), None)

    def _show_cards(self) -> None:
        review, word = self._draft.review(), self._terminal.word
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        labels = [each.category.label for each in review.categories]
        sets = [word(msg("Set"))] if review.sets else []
        for heading in ("", word(msg("Card")), *labels, *sets):
            side: JustifyMethod = "right" if heading in labels else "left"
            table.add_column(heading, justify=side, overflow="fold")
        for number, card in enumerate(review.cards, 1):
            figures = ((each.category, card.figures[each.key]) for each in review.categories)
            values = ("?" if f.state == "doubtful" else written(c, f.value) for c, f in figures)
            table.add_row(str(number), card.name, *values, *[card.set or ""] * bool(review.sets))
        self._console.print(table)

    def _show_crop(self, card: CardReview, area: Area | None) -> None:
        """Draws part of a card in half blocks, each with a colour above and a colour below."""
        if not (area and card.has_picture and self._console.color_system in ("256", "truecolor")):
            return
        crop = open_picture(self._draft.picture(card.key, area)).convert("RGB")
        crop.thumbnail((self._console.width - 1, _CROP_PIXELS))

        def colour(x: int, y: int) -> str:
            return f"#{crop.crop((x, y, x + 1, y + 1)).tobytes().hex()}"

        for y in range(0, crop.height - 1, 2):
            styles = (f"{colour(x, y)} on {colour(x, y + 1)}" for x in range(crop.width))
            self._console.print(Text.assemble(*(("▀", style) for style in styles)))

    def _choose(self, question: Words, options: Mapping[str, str]) -> str:
        """Asks for one of the options. Enter chooses none."""
        return self._ask(
            question, "", lambda given: given and _one_of(options, given, numbered=True)
        )


def _one_of(options: Mapping[str, str], answer: str, *, numbered: bool = False) -> str:
    known = {key(name): each for name, each in options.items()}
    if numbered:
        known |= {str(number): each for number, each in enumerate(options.values(), 1)}
    if key(answer) not in known:
        unknown = msg("There is no {answer} to choose.", answer=repr(answer))
        raise BadInput(sentences(unknown, did_you_mean(answer, options)))
    return known[key(answer)]
