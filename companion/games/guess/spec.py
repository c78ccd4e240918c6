"""Guess the Snake."""

from dataclasses import replace

from companion.base.messages import msg, sentences
from companion.games.guess.commentary import GuessStory
from companion.games.guess.narration import GuessNarrator
from companion.games.guess.page import GuessPage
from companion.games.guess.phrases import GuessPhrases, JudgingPhrases
from companion.games.guess.rules import (
    GUESSES,
    GUESSES_AMONG_NAMES,
    PLAYERS_READ,
    POINTS,
    THREE_NAMES,
    GuessTheSnake,
)
from companion.games.spec import GameSpec, Option, OptionQuestion

_ROUNDS = Option(
    name="rounds",
    title=msg("Cards to guess"),
    about=msg("The game stops after this many cards."),
    most=1000,
    noun=msg("cards to guess"),
)
_REFEREE_DRAWS = Option(
    name="shuffle",
    flag="reader",
    flag_takes_answer=True,
    form_field="refereeReads",
    title=msg("The referee draws the cards"),
    about=msg("No cards are needed, and everyone guesses."),
    question=OptionQuestion(
        msg("Who draws the cards?"),
        off=("players", msg("you take turns to show a printed card to the camera")),
        on=("companion", msg("no cards are needed, and everyone guesses")),
    ),
    needs_no_camera=True,
)
_THREE_NAMES = Option(
    name=THREE_NAMES,
    flag="three-names",
    title=msg("Three names to choose from"),
    about=msg(
        "For young children. Each player has {guesses} guesses at each card.",
        guesses=GUESSES_AMONG_NAMES,
    ),
)
_PLAYERS_READ = Option(
    name=PLAYERS_READ,
    flag="players-read",
    title=msg("A player reads the clues"),
    about=msg("The referee sees the card, judges the guesses and keeps score."),
)
_SCORING = msg(
    "You have {guesses} guesses, and the first right one scores {points}.",
    guesses=GUESSES,
    points=POINTS,
)
_GUESS = GameSpec(
    name="guess",
    rules=GuessTheSnake,
    phrases=GuessPhrases,
    narrator=GuessNarrator,
    page=GuessPage,
    story=GuessStory,
    in_brief=sentences(
        msg("The reader shows a card to the referee. Say next for a clue."), _SCORING
    ),
    tagline=msg("Name it from its clues"),
    icon="M7 8a5 5 0 117 4.5c-1.5.7-2 1.5-2 3M12 20v.5",
    options=(_ROUNDS, _REFEREE_DRAWS, _THREE_NAMES, _PLAYERS_READ),
    turn_name="clue",
)
GUESS = replace(
    _GUESS,
    bought_pack=replace(
        _GUESS,
        phrases=JudgingPhrases,
        in_brief=sentences(
            msg("The reader reads a card's clues, one at a time, and says who is right."), _SCORING
        ),
        options=(_ROUNDS,),
        sees_cards=False,
        needs_headings=False,
    ),
)
