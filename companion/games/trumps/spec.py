"""The specs of Classic and Trump."""

from dataclasses import replace

from companion.base.messages import msg
from companion.games.spec import GameSpec, Option
from companion.games.trumps.commentary import TrumpsStory
from companion.games.trumps.narration import TrumpsNarrator
from companion.games.trumps.opponent import computer_call
from companion.games.trumps.page import TrumpsPage
from companion.games.trumps.phrases import CallPhrases, LearntPhrases, ValuePhrases
from companion.games.trumps.rules import Classic, Trump

_OPEN_STAGE = Option(
    name="open_stage",
    flag="open",
    form_field="open",
    title=msg("Open cards"),
    about=msg("Top cards are named before each call."),
)
_EQUAL_DEAL = Option(
    name="equal_deal",
    flag="equal",
    title=msg("Equal deal"),
    about=msg("Cards left over start in the centre, for the first round's winner."),
)
_NO_CARDS = Option(
    name="no_cards",
    flag="no-cards",
    form_field="noCards",
    title=msg("No cards"),
    about=msg("The referee deals, and shows or reads the caller's top card."),
    seeded=True,
)


def _with_any_pack(spec: GameSpec) -> GameSpec:
    """Adds what can be said and chosen where the deck does not give every figure."""
    learnt = replace(spec, phrases=LearntPhrases, options=(_OPEN_STAGE, _EQUAL_DEAL))
    bought = replace(learnt, phrases=ValuePhrases, sees_cards=False, opponent=None)
    return replace(spec, bought_pack=bought, learnt_pack=replace(learnt, learns_cards=True))


_CLASSIC = GameSpec(
    name="classic",
    rules=Classic,
    phrases=CallPhrases,
    narrator=TrumpsNarrator,
    page=TrumpsPage,
    story=TrumpsStory,
    in_brief=msg(
        "Call a category from your top card. The best value takes the cards and calls next. "
        "After a draw, play the next cards in the same category."
    ),
    tagline=msg("The best value wins"),
    icon="M3 8l5 4 4-7 4 7 5-4-2 11H5z",
    options=(_OPEN_STAGE, _EQUAL_DEAL, _NO_CARDS),
    opponent=computer_call,
)
_TRUMP = replace(
    _CLASSIC,
    name="trump",
    rules=Trump,
    in_brief=msg("As Classic, but after a draw the caller chooses again."),
    tagline=msg("Call again on a draw"),
    icon="M13 2L5 14h6l-1 8 9-12h-6z",
)
CLASSIC, TRUMP = _with_any_pack(_CLASSIC), _with_any_pack(_TRUMP)
