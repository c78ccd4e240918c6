"""What a game learns of its own pack: cards, categories, and which way each is won."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from companion.base.messages import msg
from companion.decks.check import MOST_CATEGORIES
from companion.decks.model import Category, Wins
from companion.decks.updates import Update
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.events import Event
from companion.games.game import Place, Refusal
from companion.games.trumps.position import P


def with_updates(game: P, updates: Iterable[Update], events: list[Event]) -> P:
    """The position with what has been read. It tells of categories that can now be called."""
    known = {each.label: each.wins for each in game.deck.categories}
    first = not game.deck.cards
    for update in updates:
        known |= {new: known[old] for old, new in update.relabelled if old in known}
        game = _updated(game, update)
    found = tuple(each.label for each in game.deck.categories if each.label not in known)
    if found or (first and game.deck.cards and not known):
        events.append(ev.CategoriesRead(found, first))
    turned = (e for e in game.deck.categories if known.get(e.label, e.wins) != e.wins)
    events += (ev.DirectionSet(each.label, each.wins) for each in turned)
    return game


def _updated(game: P, update: Update) -> P:
    deck, labels = update.applied_to(game.deck), dict(update.relabelled)
    now = {card.id: card.name for card in deck.cards}
    names = {card.name: now[card.id] for card in game.deck.cards if card.name != now[card.id]}
    game = replace(game, deck=deck)
    if last := game.just_settled:  # so that a correction can name any card
        game = replace(game, just_settled=_updated(last, update))
    if not (names or labels):
        return game

    def at(place: Place) -> Place:
        return names.get(place[0], place[0]), labels.get(place[1], place[1])

    return replace(
        game,
        piles=game.piles.renamed(names),
        taught={at(place): value for place, value in game.taught.items()},
        unconfirmed=frozenset(map(at, game.unconfirmed)),
        checked=frozenset(map(at, game.checked)),
        just_said=frozenset(map(at, game.just_said)),
        called=frozenset(labels.get(each, each) for each in game.called),
        missed=frozenset(labels.get(each, each) for each in game.missed),
        heard=frozenset(map(at, game.heard)),
        directed=frozenset(labels.get(each, each) for each in game.directed),
        category=game.category and labels.get(game.category, game.category),
        shown=tuple(replace(card, name=names.get(card.name, card.name)) for card in game.shown),
        since=tuple(_renamed(move, names, labels) for move in game.since),
    )


def _renamed(move: mv.Move, names: Mapping[str, str], labels: Mapping[str, str]) -> mv.Move:
    match move:
        case mv.Call(label):
            return replace(move, category=labels.get(label, label))
        case mv.Show(cards):
            return replace(move, cards=tuple(names.get(each, each) for each in cards))
        case mv.Confirm(card=name, category=label) | mv.Dispute(name, label):
            return replace(move, card=names.get(name, name), category=labels.get(label, label))
        case mv.Amend():
            return replace(move, change=_renamed(move.change, names, labels))
    return move


def with_category_called(game: P, call: mv.Call, events: list[Event]) -> P:
    """The position, whose deck has the category even if it was missed on the cards."""
    deck = game.deck
    if any(each.label == call.category for each in deck.categories):
        return game
    if not isinstance(call, mv.CallMissed) or len(deck.categories) >= MOST_CATEGORIES:
        raise Refusal(msg("This pack has no category {category}.", category=call.category))
    events.append(ev.CategoryMissed(call.category, call.wins, any_card_read=bool(deck.cards)))
    spare = tuple(each for each in deck.spare_labels if each != call.category)
    update = Update((*deck.categories, Category(call.category, call.wins)), spare_labels=spare)
    return replace(game, deck=update.applied_to(deck), missed=game.missed | {call.category})


def with_direction(game: P, wins: Wins, events: list[Event]) -> P:
    """The position, in which the round's category is won that way from now on."""
    if not (label := game.category):
        raise game.call_first()
    events.append(ev.DirectionSet(label, wins))
    turned = (replace(c, wins=wins) if c.label == label else c for c in game.deck.categories)
    deck = replace(game.deck, categories=tuple(turned))
    return replace(game, deck=deck, directed=game.directed | {label})
