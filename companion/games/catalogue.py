"""The games, by the names that flags and journals use."""

from companion.base.errors import BadInput
from companion.base.messages import Words, listed, msg
from companion.decks.model import Deck
from companion.games.game import Game
from companion.games.guess.spec import GUESS
from companion.games.hissteria.spec import HISSTERIA
from companion.games.setup import Setup, Unplayable, check_players
from companion.games.spec import GameSpec, Option
from companion.games.trumps.spec import CLASSIC, TRUMP

SPECS = {spec.name: spec for spec in (CLASSIC, TRUMP, GUESS, HISSTERIA)}


def register(spec: GameSpec) -> None:
    SPECS[spec.name] = spec


def every_option() -> dict[str, Option]:
    """The options of all games, by name. Games that share an option share its name."""
    return {option.name: option for spec in SPECS.values() for option in spec.options}


def spec_named(game: str) -> GameSpec:
    if game not in SPECS:
        raise BadInput(
            msg("This Companion has no game called {game}. Choose another.", game=repr(game))
        )
    return SPECS[game]


def spec_for(game: str, deck: Deck) -> GameSpec:
    """The game's spec, in its variant for a bought or learnt pack if the deck is one."""
    spec = spec_named(game)
    variant = spec.bought_pack if deck.unlisted else spec.learnt_pack if deck.is_learnt else None
    return variant or spec


def games_for(deck: Deck) -> list[GameSpec]:
    return [spec_for(game, deck) for game in SPECS if not _lack(game, deck)]


def game_for_a_new_pack() -> str:
    """The game that is played unless another is chosen."""
    return next(
        n for n, spec in SPECS.items() if spec.learnt_pack and spec.learnt_pack.learns_cards
    )


def cards_dealt(game: str, deck: Deck) -> int:
    """All of the pack, if the game can learn the cards that it meets; or else those it knows."""
    return deck.size if spec_for(game, deck).learns_cards else len(deck.cards)


def needs_headings(game: str) -> bool:
    """Whether a bought pack has to be described for it."""
    spec = spec_named(game)
    return (spec.bought_pack or spec).needs_headings


def check_deck(game: str, deck: Deck) -> None:
    if deck.is_new and _lack(game, deck):
        games = listed((each.title for each in games_for(deck)), "or")
        cause = msg("A new pack is learnt by playing {games}.", games=games)
        raise Unplayable(cause, msg("Or learn it first, with: companion deck learn"))
    if lack := _lack(game, deck):
        names = {"game": SPECS[game].title, "deck": deck.name, "lack": lack}
        cause = msg("{game} cannot be played with the deck {deck}, which lacks {lack}.", **names)
        cure = msg("Choose another deck, or see docs/decks.md to add what it lacks.")
        raise Unplayable(cause, cure)


def deal(deck: Deck, setup: Setup) -> Game:
    """The state before the first move, or BadInput if the set-up cannot be played."""
    check_deck(setup.game, deck)
    spec = spec_for(setup.game, deck)
    chosen = [option for option in spec.options if setup.option(option.name)]
    seeded = any(option.seeded for option in chosen)
    given = (o for name, o in every_option().items() if setup.option(name) and o not in chosen)
    others = (option for option in given if not (option.shuffles and seeded))
    strays = [*(o.as_typed for o in others), *["--teams"] * bool(setup.teams and not spec.in_teams)]
    if strays:
        stray = {"flag": strays[0], "game": spec.title}
        raise BadInput(
            msg("{flag} has no meaning in {game}. Leave it out.", **stray)
            if spec.sees_cards
            else msg("{flag} has no meaning in {game} with --deck none. Leave it out.", **stray)
        )
    if setup.computers and not spec.opponent:
        games = listed(each.title for each in SPECS.values() if each.opponent)
        raise BadInput(
            msg("The computer plays only {games}, with a printed or learnt deck.", games=games)
        )
    nobody_is_dealt = setup.shuffle is not None and not seeded
    check_players(setup.players, alone_allowed=nobody_is_dealt)
    if len(setup.players) > (size := cards_dealt(setup.game, deck)) and not nobody_is_dealt:
        sizes = {"deck": deck.name, "cards": size, "players": len(setup.players)}
        cause = msg("The deck {deck} has {cards} cards, too few for {players} players.", **sizes)
        raise Unplayable(cause, msg("Choose a larger deck."))
    return next((each.rules for each in chosen if each.rules), spec.rules).deal(deck, setup)


def _lack(game: str, deck: Deck) -> Words | None:
    spec = spec_for(game, deck)
    if deck.is_new and not spec.learns_cards:
        return msg("cards that the referee knows")
    unseen = msg("cards that the referee knows") if deck.unlisted and spec.sees_cards else None
    return spec.rules.lacks(deck) or unseen
