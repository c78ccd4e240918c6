"""A game as far as it has been chosen, and the question that comes next."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from companion.appliance.menu import quoted
from companion.base.errors import BadInput
from companion.base.messages import Words, listed, msg, sentences
from companion.decks.model import Deck
from companion.games.catalogue import SPECS, cards_dealt, deal, games_for, spec_for
from companion.games.choices import Choices
from companion.games.game import card_count
from companion.games.setup import Setup, Unplayable, alternating_teams
from companion.games.spec import GameSpec
from companion.language.numbers import spoken_duration


@dataclass(frozen=True)
class Plan:
    """The choices made so far."""

    language: str  # its code
    deck: Deck | None = None
    folder: Path | None = None
    game: str = ""
    players: tuple[str, ...] = ()
    seating: bool = False  # more players may follow
    seconds: float | None = None
    time_chosen: bool = False
    last: Setup | None = None  # its teams and options hold for the same game and players
    options: Mapping[str, int] = field(default_factory=dict)  # as said: 0 is off
    turn_seconds: int | None = None  # likewise
    teams: int = 0
    dealer: str = ""
    computer: bool | None = None  # whether it has been asked to join, or to leave
    level: str = ""
    headings: tuple[str, ...] | None = None  # of a bought pack, while they are being named

    def as_before(self, deck: Deck, folder: Path | None, setup: Setup) -> "Plan":
        game, players = setup.game, setup.players
        return Plan(self.language, deck, folder, game, players, False, setup.seconds, True, setup)

    @property
    def complete(self) -> bool:
        chosen = all((self.deck, self.game, self.players, self.time_chosen))
        return chosen and not self.seating and self.headings is None

    @property
    def spec(self) -> GameSpec:
        return spec_for(self.game, self.deck) if self.deck else SPECS[self.game]

    def with_player(self, player: str) -> "Plan":
        seated = self.players if self.seating else ()
        return replace(self, players=tuple(dict.fromkeys((*seated, player))), seating=True)

    def setup(self, *, camera: bool) -> Setup:
        """The set-up. With no camera, the games with secrets take the forms that need none."""
        before = Choices(self.game, self.players)
        if self.last and (self.last.game, self.last.players) == (self.game, self.players):
            before = Choices.as_in(self.last)
        before = self._with_or_without_the_computer(before)
        options = {
            each.name: {**before.options, **self.options}.get(each.name)
            or (each.needs_no_camera and not camera)
            or (each.shuffles and len(before.players) == 1)
            for each in self.spec.options
        }
        in_teams = self.teams and self.spec.in_teams
        turn_seconds = before.turn_seconds if self.turn_seconds is None else self.turn_seconds
        return replace(
            before,
            level=(self.level or before.level) if before.computers else None,
            dealer=self.dealer if self.dealer in self.players else before.dealer,
            seconds=self.seconds,
            turn_seconds=turn_seconds or None,
            teams=alternating_teams(self.players, self.teams) if in_teams else before.teams,
            options=options,
            language=self.language,
        ).setup()

    def _with_or_without_the_computer(self, choices: Choices) -> Choices:
        known = self.last.computers if self.last else ()
        people = tuple(player for player in choices.players if player not in known)
        if not self.spec.opponent or self.computer is False:
            dealer = choices.dealer if choices.dealer in people else None
            return replace(choices, players=people, dealer=dealer, computers=())
        choices = replace(choices, computers=tuple(p for p in choices.players if p in known))
        joins = not choices.computers and (self.computer or len(people) == 1)
        return replace(choices.with_the_computer(), dealer=None) if joins else choices

    def playable(self, *, camera: bool) -> tuple["Plan", Words]:
        """The plan, less whatever in it cannot be played, and why not."""
        if self.deck and self.game and not suits(self.game, self.deck):
            game, deck = SPECS[self.game].title, self.deck.title
            objection = msg("{game} cannot be played with {deck}.", game=game, deck=deck)
            return replace(self, game=""), objection
        if self.deck and self.game and self.players and not self.seating:
            try:
                deal(self.deck, self.setup(camera=camera))
            except BadInput as error:
                # A cure names flags.
                cause = error.cause if isinstance(error, Unplayable) else error.words
                return replace(self, players=(), teams=0), cause
        return self, ""

    def examples(self) -> Iterator[Words]:
        """Some of what else can be chosen."""
        if not self.game:
            yield from map(quoted, ("commands.new", "commands.learn", "commands.last"))
            yield from map(quoted, ("choices.bought_pack", "choices.snake_pack"))
            return
        spec, player = self.spec, self.players[0] if self.players else quoted("colours.Red")
        yield quoted("sentences.dealer", player=player)
        yield quoted("choices.turn_limit", count=20, turn=quoted(f"turns.{spec.turn_name}"))
        for option in spec.options:
            name = quoted(f"options.{option.name}", *option.spoken)
            yield quoted("choices.option_count", count=5, option=name) if option.most else name
        if spec.opponent:
            yield quoted("choices.computer")
            yield quoted("choices.level", level=quoted("levels.sharp"))
        if spec.in_teams:
            yield quoted("choices.teams", count=3)
        if not spec.sees_cards or (self.deck and self.deck.is_incomplete):
            yield quoted("choices.cards", count=32)

    def question(self, *, camera: bool, deck_titles: list[str]) -> Words:
        """The question that comes next."""
        # Translators: none of the appliance's questions may end on a word that answers it, or a
        # quick answer would pass for its echo. What they quote must be as in menu.toml.
        first = msg("Name a heading on its cards, such as speed, or lowest price. Which is first?")
        if self.headings is not None:
            return msg("Which is next? Or is that all?") if self.headings else first
        if self.seating and len(self.players) < 2:
            return msg("Who is next?")
        if self.seating:
            return msg("Who is next? Or is that everyone?")
        if not self.deck and camera:
            return msg("Show me any card, name a deck, or say new pack and I will learn it. Which?")
        if not self.deck:
            decks = listed(deck_titles)
            return msg("I have {decks}, or a bought pack. Which will you play with?", decks=decks)
        if not self.game:
            titles = listed((spec.title for spec in games_for(self.deck)), "or")
            return msg("You can play {games}. Which game will it be?", games=titles)
        if not self.players:
            return msg("How many players? Or give me a colour for each, going clockwise.")
        if not self.time_chosen:
            return msg("Give me some minutes, or no limit. How long will you play?")
        summary = self._summary(self.deck, self.setup(camera=camera))
        return sentences(*summary, msg("Shall we begin?"))

    def _summary(self, deck: Deck, setup: Setup) -> Iterator[Words]:
        spec = self.spec
        players, *rivals = map(listed, [*map(setup.members, setup.teams)] or [setup.players])
        for rival in rivals:
            players = msg("{team} against {rival}", team=players, rival=rival)
        yield msg(
            "{game} with {deck}, {players}.", game=spec.title, deck=deck.title, players=players
        )
        if setup.computers:
            names, level = listed(setup.computers), quoted(f"levels.{setup.level}")
            yield msg("I play as {players}, at level {level}.", players=names, level=level)
        yield echo(spoken_duration(self.seconds)) if self.seconds else msg("No time limit.")
        if setup.turn_seconds:
            turn = quoted(f"turns.{spec.turn_name}")
            # Translators: {turn} is the word for a turn or a clue, from menu.toml.
            yield msg("{time} a {turn}.", time=spoken_duration(setup.turn_seconds), turn=turn)
        for option in spec.options:
            if (value := setup.option(option.name)) and not option.shuffles:
                counted = msg("{option}: {count}.", option=option.title, count=value)
                yield counted if option.most else echo(option.title)
        yield self._dealing(cards_dealt(setup.game, deck), setup)

    def _dealing(self, cards: int, setup: Setup) -> Words:
        if setup.shuffle:
            return msg("I draw the cards.")
        # Translators: it stands for the dealer's name, when that is the computer.
        dealer = msg("Somebody") if setup.dealer in setup.computers else setup.dealer
        if setup.left_over(cards):
            each = card_count(cards // len(setup.players))
            return msg("{dealer}, deal {cards} each.", dealer=dealer, cards=each)
        if self.spec.sees_cards:
            return msg("{dealer}, deal all the cards.", dealer=dealer)
        return msg("{dealer}, deal all {cards}.", dealer=dealer, cards=card_count(cards))


def echo(choice: Words) -> Words:
    # Translators: a name or a choice that is said back, as a sentence by itself.
    return msg("{choice}.", choice=choice)


def suits(game: str, deck: Deck) -> bool:
    return any(spec.name == game for spec in games_for(deck))
