"""What can be said in every game: commands, figures, and enquiries about the cards."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.base.messages import msg
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.phrases import Phrase, Phrases, Topic, named, only_card, taking_a_figure
from companion.language.grammar import Slot, perhaps
from companion.language.labels import label_slot
from companion.language.numbers import in_words

_MOST_CARDS_HEARD = 100  # beyond that, the names would slow the hearing of every call


def commands(game: Phrases) -> Iterator[Phrase]:
    say = game.say
    steps = {way: n for n in range(2, 6) for way in (str(n), in_words(n, language=game.language))}
    yield from say("undo", Topic.ALWAYS, rq.Undo())
    yield from say("undo_steps", Topic.ALWAYS, rq.Undo, steps=Slot(steps, "steps"))
    yield from say("undo_round", Topic.ALWAYS, rq.UndoRound())
    for about in ("score", "time", "turn", "repeat", "help"):
        yield from say(about, Topic.ALWAYS, rq.Query(about))
    yield from say("end_game", Topic.ALWAYS, mv.EndGame())
    for topic, suffix in ((Topic.ALWAYS, ""), (Topic.TYPED, "_typed")):
        yield from say(f"louder{suffix}", topic, rq.TurnVolume(louder=True))
        yield from say(f"quieter{suffix}", topic, rq.TurnVolume(louder=False))
    yield from say("shut_down", Topic.POWER, rq.ShutDown())
    yield from say("shut_down_typed", Topic.TYPED, rq.ShutDown())
    yield from say("play_again", Topic.AGAIN, rq.PlayAgain())
    yield from say("resume", Topic.RESUME, rq.Resume())
    yield from say("pause", Topic.INTERVENE, rq.Pause())
    yield from say("skip", Topic.INTERVENE, mv.Skip())
    yield from say("recount", Topic.INTERVENE, rq.StartRecount())
    yield from say("recount", Topic.RESUME, rq.StartRecount())
    yield from say("leave", Topic.INTERVENE, mv.Leave, player=game.player_slot())
    yield from game.how_to(
        "button_leave", Topic.INTERVENE, msg("Say their name, then: is leaving.")
    )
    yield from say("reassign", Topic.MEND, mv.Reassign, owner=game.owner_slot())
    yield from say("allow", Topic.ALLOW, rq.Allow())
    yield from say("yes", Topic.ANSWER, rq.Answer(True))
    yield from say("no", Topic.ANSWER, rq.Answer(False))
    yield from say("who", Topic.WHO, rq.Who, player=game.player_slot(costly=True))


def figures(game: Phrases) -> Iterator[Phrase]:
    units = (unit for each in game.deck.categories for unit in game.unit_wordings(each))
    unit = perhaps(*game.ways("cards"), *units)
    figure, value = taking_a_figure(rq.BareFigure), game.figure_slot({}, game.deck.categories)
    yield from game.say("figure", Topic.FIGURE, figure, value=value, unit=unit)
    player = game.player_slot()
    yield from game.say(
        "players_figure", Topic.FIGURE, figure, player=player, value=value, unit=unit
    )
    yield from game.how_to("button_figure", Topic.FIGURE, msg("Say or type the number."))
    yield from game.how_to(
        "button_change_count",
        Topic.FIGURE,
        lambda player: msg("Say: {player} has, and the number.", player=player),
        owner=game.owner_slot(),
        count=game.count_slot("count"),
    )


def enquiries(game: Phrases) -> Iterator[Phrase]:
    """The phrases with which players ask to be taught, and choose how much the referee says."""
    say, deck = game.say, game.deck
    yield from say("leader", Topic.ALWAYS, rq.Query("leader"))
    yield from say("rules", Topic.ALWAYS, rq.Query("rules"))
    yield from say("more_help", Topic.ALWAYS, rq.Query("more help"))
    for level in rq.COMMENTARIES:
        yield from say(f"{level}_mode", Topic.ALWAYS, rq.ChooseCommentary(level))
        # "Be quiet" is what children say to each other, so it can only be typed.
        yield from say(f"{level}_typed", Topic.TYPED, rq.ChooseCommentary(level))
    if deck.unlisted:
        return
    yield from say("about_that_card", Topic.ALWAYS, rq.Query("that card"))
    card = game.exact_card_slot()
    topic = Topic.ALWAYS if len(deck.cards) <= _MOST_CARDS_HEARD else Topic.TYPED
    yield from say("about_card", topic, _about_card, card=card)
    advice = msg("Say: tell me about, and its name.")
    yield from game.how_to("button_about_card", Topic.ALWAYS, advice)
    if deck.terms or deck.categories:
        labels = label_slot(deck.categories, game.language, "subject")
        terms = named("subject", {each.name: each.names for each in deck.terms}, game.language)
        term = replace(labels, meanings={**terms.meanings, **labels.meanings})
        yield from game.how_to(
            "button_about_term", Topic.ALWAYS, msg("Say: what is, and the word.")
        )
        yield from say("about_term", Topic.ALWAYS, partial(rq.Query, "term"), term=term)
    yield from say("about_card_typed", Topic.TYPED, _about_card, card=card)


def _about_card(fitting: tuple[str, ...]) -> rq.Query:
    return rq.Query("card", subject=only_card(fitting))
