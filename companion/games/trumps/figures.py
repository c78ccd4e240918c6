"""Where each play's figure comes from: the deck, what play has taught, or its player's word."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from companion.base.messages import msg
from companion.decks.columns import value_on_a_card
from companion.decks.figures import Figure, Scale, context_of, on_one_scale, value_in
from companion.decks.model import written
from companion.decks.notation import TIME
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Doubt, Refusal
from companion.games.trumps.position import P, Position
from companion.language.numbers import spoken_figure


def figure_of(game: Position, player: str, label: str) -> float | ev.ValueDue | None:
    """The figure on the card that a player has down, or else the question that will get it.

    No rule looks a figure up anywhere else. None is a card that has no value in the category.
    """
    if not (name := game.card_of(player)):
        given = game.aloud.get(player)
        return given.value if given else ev.ValueDue(player, label, None)
    if (name, label) in game.taught:
        return game.taught[name, label]
    card = game.deck.card(name)
    return ev.ValueDue(player, label, name) if label in card.unread else card.values.get(label)


def plays(game: Position) -> tuple[ev.Play, ...]:
    """Everyone's card in this round, with its figure if that is known."""
    unsaid = "-" if game.deck.unlisted else ""

    def play_of(player: str) -> ev.Play:
        if not ((card := game.card_of(player)) and game.category):
            return game.aloud.get(player) or ev.Play(player, card, None, unsaid)
        found = figure_of(game, player, game.category)
        play = _play(game, player, card, None if isinstance(found, ev.ValueDue) else found)
        return play if game.rivals_of(player) is None else replace(play, unchecked=True)

    return tuple(map(play_of, game.holders))


def amount_of(game: Position, move: mv.Value) -> float | None:
    """A value that is given for a card of the deck, in the unit of the round's category."""
    if not (move.figure and (label := game.category)):
        return move.value
    amount = value_on_a_card(game.deck, label, move.figure)
    if game.setup.rules_version < 3:  # those games took 2:05 for minutes, and their verdicts stand
        amount = value_in(game.deck.category(label), move.figure)
    if amount is None:
        raise Doubt(
            msg(
                "{figure} cannot be a value of {category}. What is on the card?",
                figure=move.figure,
                category=label,
            )
        )
    return amount


def with_value_taught(game: P, move: mv.Value, events: list[Event]) -> P:
    """Takes a player's word for a figure of a learnt pack that was unread or misread."""
    player, label, value = move.player or "", game.category, amount_of(game, move)
    if not label or player not in game.down:
        raise Refusal(msg("{player} has no card in that round.", player=player))
    events.append(ev.ValueRead(player, label, value, None))
    game = replace(game, claims={p: v for p, v in game.claims.items() if p != player})
    if place := game.place_of(player):
        return replace(
            game, taught={**game.taught, place: value}, unconfirmed=game.unconfirmed - {place}
        )
    return replace(game, aloud={**game.aloud, player: _play(game, player, None, value)})


def with_value_read_aloud(game: P, move: mv.Value, events: list[Event]) -> P:
    """Takes a figure of a pack that is not listed. Giving it is how its card is played."""
    assert game.category
    unnamed = game.nameless[-1:] if move.correction else game.awaiting
    if not (move.player or unnamed):
        raise game.whose_value()
    player = move.player or unnamed[0]
    game.check_playing(player)
    given = None if move.value is None else move.figure or Figure(move.value)
    game, scale = _on_one_scale(game, dict.fromkeys((*game.nameless, player)), {player: given})
    meant = dict(zip(game.said, scale.figures, strict=True))
    if scale.odd:
        odd = meant.get(player) or scale.figures[scale.odd[0]]  # a blank can unsettle the others
        rival = next(each for each in meant.values() if not each.comparable_with(odd))
        raise Doubt(
            msg(
                "I cannot compare {figure} with {rival}. "
                "{player}, what is your value? Or say who wins.",
                figure=spoken_figure(odd),
                rival=spoken_figure(rival),
                player=player,
            )
        )
    following, said = next(iter(game.awaiting), None), move.figure and meant[player]
    value = said.amount if said else move.value
    events.append(ev.ValueRead(player, game.category or "", value, following, said))
    for at, (each, figure) in enumerate(meant.items()):
        # Asked once, a player who still gives no unit takes the round's. For 2:05 there is none.
        insists = figure.form == TIME and game.setup.rules_version > 2
        if at in scale.unsure and not following and (insists or each not in game.asked_again):
            events.append(ev.ValueUnclear(each, figure))
            others = [other for other in game.nameless if other != each]
            game, _ = _on_one_scale(game, others, {each: None})
            return replace(game, asked_again=game.asked_again | {each})
    return game


def _on_one_scale(
    game: P, down: Iterable[str], change: Mapping[str, Figure | None]
) -> tuple[P, Scale]:
    """Works out what the figures said come to. With no cards to give a unit, the first sets it."""
    said = {player: figure for player, figure in {**game.said, **change}.items() if figure}
    category = game.deck.category(game.category or "")
    if game.setup.rules_version < 3 and any(each.form == TIME for each in said.values()):
        # Those games took 2:05 for minutes even beside 2:03:10, and their verdicts stand.
        category = replace(category, kind="time", unit=category.unit or "s")
    scale = on_one_scale(said.values(), context_of(category))
    aloud = {
        player: _play(game, player, None, amount, figure.written)
        for player, figure, amount in zip(said, scale.figures, scale.amounts, strict=True)
    }
    return replace(game, nameless=tuple(down), aloud=aloud, said=said), scale


def _play(
    game: Position, player: str, card: str | None, value: float | None, text: str = ""
) -> ev.Play:
    category = game.deck.category(game.category or "")
    return ev.Play(player, card, value, text or written(category, value))
