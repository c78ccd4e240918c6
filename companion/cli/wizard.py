"""Asks for whatever the flags have left open."""

import shlex
import sys
from argparse import Namespace
from functools import partial

from companion.base.errors import BadInput
from companion.base.messages import digits, msg
from companion.base.text import key
from companion.cli import packs
from companion.cli.arguments import duration, names
from companion.cli.first_choices import RESUME, ask_which_cards
from companion.cli.flags import deck_from, setup_from
from companion.cli.terminal import Terminal
from companion.decks.directions import split_headings
from companion.decks.library import argument_for, deck_folders, find_deck, find_folder
from companion.decks.model import Deck
from companion.decks.unlisted import (
    SNAKE_PACK,
    USUAL_PACK_SIZE,
    directions_of,
    turned_round,
    unlisted_deck,
)
from companion.decks.updates import NEW
from companion.games.catalogue import (
    SPECS,
    check_deck,
    deal,
    game_for_a_new_pack,
    needs_headings,
    spec_for,
)
from companion.games.choices import computer_name, how_to_deal
from companion.games.setup import (
    LEVELS,
    LONGEST_WAIT,
    USUAL_SECONDS,
    Setup,
    alternating_teams,
    find_player,
)
from companion.games.spec import GameSpec, Option

_NO_LIMIT = ("none", "no", "0", "no limit")
_HOW_MANY_CARDS = msg("How many cards are in the pack?")
_WHERE_ARE_THE_PHOTOS = msg(
    "Photograph the cards on a table, up to a dozen at a time. "
    "(To do it all on a phone: companion screen --lan)\n"
    "Which folder are the photos in? Or Enter, to hold each card up to the camera"
)


def ask_for_the_rest(args: Namespace) -> bool:
    """Fills in the flags. False if an unfinished game is to be carried on instead."""
    if (pack := "" if args.deck else _ask_which_cards(args)) != RESUME:
        _ask_about_a_game_with(pack, args)
    return pack != RESUME


def _ask_about_a_new_pack(args: Namespace) -> None:
    """Asks for the players alone. One who is alone plays the computer."""
    args.game = args.game or game_for_a_new_pack()
    check_deck(args.game, deck := deck_from(args))
    if not args.players:
        _ask_who_plays(spec_for(args.game, deck), args)
    if len(args.players) == 1:
        args.level = args.level or Setup.level
        _seat_the_computer(args)


def _ask_about_a_game_with(pack: str, args: Namespace) -> None:
    if (args.deck or "").lower() == NEW:
        _ask_about_a_new_pack(args)
        return
    if pack == "computer":
        _ask_for_a_quick_game(args)
    if pack in ("again", "computer"):
        return
    bought = (args.deck or "").lower() == "none"
    if not args.game:
        games = {n: g.rules.summary for n, g in SPECS.items() if g.bought_pack or not bought}
        if pack in ("learn", "learnt", "last") and not bought:
            games = {name: about for name, about in games.items() if _suits(args.deck, name)}
        args.game = args.terminal.pick(msg("Which game?"), games)
    if not args.deck:
        decks = dict.fromkeys(_decks_for(args.game), "")
        args.deck = args.terminal.choose(msg("Which deck?"), decks, partial(_deck, args.game))
    if bought and not args.categories:
        question = msg("What is on each card? As in: Speed, Year built, Price (lowest wins)")
        args.categories = args.terminal.ask(question, "", _headings)
    if bought and pack != "last" and needs_headings(args.game):
        _check_the_directions(args)
    if bought and not args.cards:
        args.cards = args.terminal.ask(_HOW_MANY_CARDS, str(USUAL_PACK_SIZE), _pack_size)
    check_deck(args.game, deck := deck_from(args))
    spec = spec_for(args.game, deck)
    if not args.players:
        _ask_who_plays(spec, args)
    if spec.opponent and len(args.players) == 1:
        _seat_the_computer(args)
        for option in (each for each in spec.options if each.seeded):
            _ask_about(option, args)
    for option in _needed_alone(spec, args.players):
        if getattr(args, option.flag) in (None, False):  # a flag's own word is not overruled
            setattr(args, option.flag, True)
            args.terminal.show(msg("You are playing alone. {title}.", title=option.title))
    while not args.seconds:
        # Translators: "none" and "more" are typed as they stand, in any language.
        question = msg('How many minutes? Or "none" for no limit, or "more" for other options')
        args.seconds = args.terminal.ask(question, "10", _seconds)
        if args.seconds != 0:
            return
        _ask_the_other_options(spec, args)


def _ask_which_cards(args: Namespace) -> str:
    terminal: Terminal = args.terminal
    learnt, last = packs.learnt_decks(), packs.LastGame.find()
    match pack := ask_which_cards(args, learnt, last):
        case "new":
            args.deck, args.seconds = NEW, args.seconds or USUAL_SECONDS
        case "snakes" | "other":
            args.deck = "none"
            args.categories = [SNAKE_PACK] if pack == "snakes" else args.categories
        case "learn":
            photos = terminal.ask(_WHERE_ARE_THE_PHOTOS, "", packs.photos_at)
            title = terminal.ask(msg("What is the pack called?"), args.word(msg("My pack")), str)
            if not (folder := packs.learn_apart(args, title, photos)):
                return _ask_which_cards(args)
            args.deck = argument_for(folder)
        case "learnt":
            listed_as = {argument_for(deck_folders()[name]): each for name, each in learnt.items()}
            only = next(iter(listed_as)) if len(learnt) == 1 else None
            args.deck = only or terminal.choose(
                msg("Which pack?"), listed_as, lambda name: argument_for(find_folder(name))
            )
        case "last" if last:
            last.choose_its_pack(args)
        case "again" if last:
            last.choose_it_all(args)
    return pack


def _ask_for_a_quick_game(args: Namespace) -> None:
    spec = next(each for each in SPECS.values() if each.opponent)
    args.game, args.deck, args.seconds = spec.name, _decks_for(spec.name)[0], args.seconds or 300
    for option in (each for each in spec.options if each.seeded):
        setattr(args, option.flag, True)
    read = partial(_players, spec, args, only_one=True)
    args.players = args.terminal.ask(msg("What is your name?"), args.word(msg("Player")), read)
    _seat_the_computer(args)


def _seat_the_computer(args: Namespace) -> None:
    name = computer_name(args.players)
    args.players, args.computer = (*args.players, name), [*args.computer, name]
    question = msg("The computer plays as {name}. How well?", name=name)
    args.level = args.level or args.terminal.pick(question, LEVELS)


def _decks_for(game: str) -> list[str]:
    """The decks that suit the game, with the default first."""
    suitable = (name for name in map(argument_for, deck_folders().values()) if _suits(name, game))
    return sorted(suitable, key=lambda name: name != "snakes")


def _ask_who_plays(spec: GameSpec, args: Namespace) -> None:
    usual = [each for each in spec.options if each.question and not getattr(args, each.flag)]
    for option in (each for each in usual if each.shuffles):  # it decides how few can play
        _ask_about(option, args)
    question = msg("Who is playing? Names clockwise, with commas; the last one deals")
    args.players = args.terminal.ask(question, "", partial(_players, spec, args))
    if spec.in_teams and not args.teams:
        default = ",".join(alternating_teams(args.players))
        args.teams = args.terminal.ask(msg("Which teams?"), default, partial(_teams, args))
    for option in (each for each in usual if not each.shuffles):
        _ask_about(option, args)


def _ask_the_other_options(spec: GameSpec, args: Namespace) -> None:
    room = len(args.players) < (spec.rules.most_players or len(args.players) + 1)
    if spec.opponent and room and args.terminal.agrees(msg("Add the computer?")):
        _seat_the_computer(args)
    dealer = partial(find_player, players=args.players, role="dealer")
    args.dealer = args.terminal.ask(msg("Who deals?"), args.dealer or args.players[-1], dealer)
    question = msg("Seconds a clue?") if spec.turn_name == "clue" else msg("Seconds a turn?")
    args.turn_seconds = args.terminal.ask(question, "none", partial(_count, LONGEST_WAIT))
    for option in (each for each in spec.options if not each.question):
        _ask_about(option, args)


def _ask_about(option: Option, args: Namespace) -> None:
    terminal, asked = args.terminal, msg("{option}?", option=option.title)
    if option.most:
        answer = terminal.ask(asked, "none", partial(_count, option.most))
    elif question := option.question:
        answer = terminal.pick(question.text, dict([question.off, question.on])) == question.on[0]
    else:
        answer = terminal.agrees(asked, option.about)
    setattr(args, option.flag, answer)


def wait_for_the_deal(args: Namespace, deck: Deck, setup: Setup) -> None:
    """Waits until the cards are out, since the clock starts with the first turn."""
    if spec_for(setup.game, deck).sees_cards and not deck.by_picture:
        command = f"companion deck print {shlex.quote(args.deck)} --out cards.pdf"
        args.terminal.tell("")
        args.terminal.tell(msg("No cards yet? Print them with: {command}", command=command))
    args.terminal.tell(how_to_deal(deck, setup))
    args.terminal.ask(msg("Press Enter to start"), "", str)


def _deck(game: str, name: str) -> str:
    check_deck(game, find_deck(name))
    return name


def _headings(answer: str) -> tuple[str, ...]:
    unlisted_deck(headings := split_headings(answer), USUAL_PACK_SIZE)
    return headings


def _check_the_directions(args: Namespace) -> None:
    """Shows which way each category wins, and takes a correction as an answer to the pack's size.

    A list of piped answers thus stays in step.
    """
    if list(map(key, args.categories)) == [key(SNAKE_PACK)]:
        return

    def size_or_turned(answer: str) -> int | None:
        if answer.isdecimal():
            return _pack_size(answer)
        args.categories = turned_round(args.categories, answer)
        return None

    size = None
    while size is None:
        for line in directions_of(unlisted_deck(args.categories, USUAL_PACK_SIZE)):
            args.terminal.show(line, lead="  ")
        if args.cards and not sys.stdin.isatty():
            return
        args.terminal.show(msg("If one of these is the wrong way round, give its name."))
        usual = str(args.cards or USUAL_PACK_SIZE)
        size = args.terminal.ask(_HOW_MANY_CARDS, usual, size_or_turned)
    args.cards = size


def _pack_size(answer: str) -> int:
    return len(unlisted_deck([SNAKE_PACK], int(answer) if answer.isdecimal() else 0).cards)


def _suits(name: str, game: str) -> bool:
    try:
        return bool(_deck(game, name))
    except BadInput:
        return False


def _players(
    spec: GameSpec, args: Namespace, answer: str, *, only_one: bool = False
) -> tuple[str, ...]:
    separated = answer.replace(" and ", ",").replace(" & ", ",")
    players = names(separated if "," in separated else ",".join(answer.split()))
    players = names(answer)[:1] if only_one else players
    alone = {option.flag: True for option in _needed_alone(spec, players)}
    rival = (computer_name(players),) if spec.opponent and len(players) == 1 else ()
    _try_dealing(args, players=(*players, *rival), computer=[*args.computer, *rival], **alone)
    return players


def _needed_alone(spec: GameSpec, players: tuple[str, ...]) -> list[Option]:
    return [option for option in spec.options if option.shuffles and len(players) == 1]


def _teams(args: Namespace, answer: str) -> tuple[str, ...]:
    _try_dealing(args, teams=names(answer))
    return names(answer)


def _try_dealing(args: Namespace, **answers: object) -> None:
    deal(deck_from(args), setup_from(Namespace(**{**vars(args), **answers})))


def _count(most: int, answer: str) -> int | None:
    if key(answer) in _NO_LIMIT:
        return None
    if not (answer.isdecimal() and len(answer) < 10 and 1 <= int(answer) <= most):
        raise BadInput(
            msg('Give a whole number from 1 to {most}, or "none".', most=digits(most, ","))
        )
    return int(answer)


def _seconds(answer: str) -> float | None:
    """The time limit, or zero to ask for the other options."""
    if key(answer) in (*_NO_LIMIT, "more"):
        return 0 if key(answer) == "more" else None
    try:
        return duration(60)(answer.lower().removesuffix("minutes").removesuffix("min"))
    except BadInput:
        raise BadInput(msg('Give a number of minutes, up to 1440, or "none".')) from None
