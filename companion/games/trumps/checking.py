"""Figures that were read from a picture: which to ask about, and how they come to be checked."""

from collections.abc import Sequence
from dataclasses import replace

from companion.base.messages import msg
from companion.decks.model import PLAUSIBLE, SURE_FIGURE, Rival
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Figures, Refusal
from companion.games.trumps.figures import figure_of, plays, with_value_taught
from companion.games.trumps.position import P, Position

_HEARD = 0.95  # the chance that is kept with such a figure


def value_due(game: Position) -> ev.ValueDue | None:
    """The next figure that has to be asked for before there can be a verdict."""
    if not (game.deck.is_learnt and (label := game.category) and (down := game.down)):
        return None
    for player in (each for each in game.holders if each in down):
        if isinstance(found := figure_of(game, player, label), ev.ValueDue):
            return found
        if game.rivals_of(player) is not None and (said := game.claims.get(player)) is not None:
            return ev.ValueDue(player, label, game.card_of(player), "disputed", found, said)
    return None if game.awaiting else _likeliest_to_matter(game, label)


def _likeliest_to_matter(game: Position, label: str) -> ev.ValueDue | None:
    """The figure whose other readings are likeliest to change the winner, if that is plausible."""
    values = {play.player: play.value for play in plays(game)}
    # Unless it takes everyone's last card, one draw is as good as another.
    ends_the_game = all(game.piles.counts[player] == 1 for player in values)

    def outcome(readings: dict[str, float | None]) -> list[str]:
        best = game.deck.category(label).best(readings.values())
        leaders = [player for player, value in readings.items() if value == best]
        return leaders if len(leaders) == 1 or ends_the_game else []

    def risk(player: str) -> float:
        rivals = game.rivals_of(player) or ()
        return sum(r.chance for r in rivals if outcome(values | {player: r.value}) != as_read)

    as_read = outcome(values)
    if risk(player := max(values, key=risk)) < PLAUSIBLE:
        return None
    return ev.ValueDue(player, label, game.card_of(player), "doubted", values[player])


def with_claims_checked(game: P, label: str, events: list[Event]) -> P:
    """Sees to each value read out, once its card is down. One that is kept brings a question."""
    claims, checked = dict(game.claims), set(game.checked)
    for play in plays(game) if claims else ():
        if play.player not in game.down or (claim := claims.pop(play.player, None)) is None:
            continue
        if not play.card:
            continue
        if isinstance(figure_of(game, play.player, label), ev.ValueDue):
            game = _with_figure_heard(game, play.card, label, claim)
            continue
        if claim == play.value:
            checked |= {(play.card, label)} if play.unchecked else set()
        elif play.unchecked:
            claims[play.player] = claim
        else:
            events.append(ev.Corrected(play.player, label, claim, play.value))
    return replace(game, claims=claims, checked=frozenset(checked))


def _with_figure_heard(game: P, name: str, label: str, claim: float) -> P:
    """Takes a read-out for an unread figure, as unchecked, unless the picture speaks against it."""
    readings = [rival.value for rival in game.deck.card(name).unchecked.get(label, ())]
    fits = claim in readings if readings else game.deck.is_incomplete
    if not (game.learns and fits):
        return game
    deck = game.deck.with_figures({(name, label): claim})
    deck = deck.with_rivals({(name, label): (Rival(claim, _HEARD),)})
    return replace(game, deck=deck, heard=game.heard | {(name, label)})


def with_answer(game: P, answer: mv.Value, events: list[Event]) -> P:
    """Takes a figure that was asked for. If the deck has another, only a yes will change that."""
    rivals = game.rivals_of(answer.player or "")
    # A pack that is being learnt plays guesses too, which no deck would have kept.
    is_a_guess = game.deck.is_incomplete and rivals and rivals[0].chance < SURE_FIGURE
    was_read = rivals is not None and not is_a_guess
    game = with_value_taught(game, answer, events)
    place = game.place_of(answer.player or "")
    if was_read and place and game.taught[place] != game.deck.card(place[0]).values[place[1]]:
        return replace(game, unconfirmed=game.unconfirmed | {place})
    return game


def with_reply(game: P, yes: bool, events: list[Event]) -> P:
    """Takes a player's word on whether their card really says what they read out."""
    if not (due := value_due(game)) or due.said is None:
        raise Refusal(msg("That is not what I am waiting for."))
    if yes:
        return with_value_taught(game, mv.Value(due.said, due.player), events)
    events.append(ev.ValueRead(due.player, due.category, due.read, None))
    return replace(game, claims={p: v for p, v in game.claims.items() if p != due.player})


def with_confirmation(game: P, move: mv.Confirm) -> P:
    place = move.card, move.category
    if place in game.unconfirmed:
        return replace(game, unconfirmed=game.unconfirmed - {place})
    if place in game.just_said:
        return replace(game, just_said=game.just_said - {place}, checked=game.checked | {place})
    return game


def after_saying(game: P, label: str, said: Sequence[ev.Play]) -> P:
    """The position once a verdict has said these, which shows that the one before it stood."""
    places = frozenset((play.card, label) for play in said if play.card and play.unchecked)
    return replace(game, checked=game.checked | game.just_said, just_said=places)


def figures_checked(game: Position, *, as_it_stands: bool) -> Figures:
    stood = as_it_stands or game.result or not game.on_the_table
    places = game.checked | game.just_said if stood else game.checked
    as_read = {(card, label): game.deck.card(card).values[label] for card, label in places}
    return {**as_read, **game.figures_learnt()}


def to_confirm(game: Position) -> tuple[mv.Confirm, float | None] | None:
    """A player's figure in the verdict on the table, which needs a yes to enter the deck."""
    if not (last := game.on_the_table) or game.result:
        return None
    for player in last.holders:
        if (place := last.place_of(player)) and place in game.unconfirmed:
            return mv.Confirm(player, *place), game.taught[place]
    return None
