"""Classic and Trump, which differ only in what follows a draw."""

from dataclasses import replace

from companion.games.game import Game
from companion.games.spec import GameSpec, Option
from companion.games.trumps import dealt, learnt, read_aloud
from companion.games.trumps.commentary import TrumpsStory
from companion.games.trumps.narration import TrumpsNarrator
from companion.games.trumps.opponent import computer_call
from companion.games.trumps.page import TrumpsPage
from companion.games.trumps.phrases import CallPhrases
from companion.games.trumps.rules import Classic, Trump
from companion.games.trumps.value_narration import ValueNarrator
from companion.games.trumps.value_page import ValuePage

_OPEN_STAGE = Option(
    name="open_stage",
    flag="open",
    form_field="open",
    title="Open cards",
    about="Top cards are named before each call.",
    spoken=("open cards", "open stage"),
)
_EQUAL_DEAL = Option(
    name="equal_deal",
    flag="equal",
    title="Equal deal",
    about="Cards left over start in the centre, for the first round's winner.",
    spoken=("equal deal",),
)
_NO_CARDS = Option(
    name="no_cards",
    flag="no-cards",
    form_field="noCards",
    title="No cards",
    about="The referee deals, and shows or reads the caller's top card.",
    spoken=("without cards", "no cards"),
    seeded=True,
)


def _with_variants(
    spec: GameSpec, rules: type[Game], learnt_rules: type[Game], dealt_rules: type[Game]
) -> GameSpec:
    bought = replace(
        spec,
        rules=rules,
        phrases=read_aloud.ValuePhrases,
        narrator=ValueNarrator,
        page=ValuePage,
        options=(_OPEN_STAGE, _EQUAL_DEAL),
        sees_cards=False,
        opponent=None,
    )
    from_photos = replace(
        spec,
        rules=learnt_rules,
        phrases=learnt.LearntPhrases,
        narrator=learnt.LearntNarrator,
        page=learnt.LearntPage,
    )
    options = (*spec.options, replace(_NO_CARDS, rules=dealt_rules))
    return replace(spec, options=options, bought_pack=bought, learnt_pack=from_photos)


_CLASSIC = GameSpec(
    name="classic",
    rules=Classic,
    phrases=CallPhrases,
    narrator=TrumpsNarrator,
    page=TrumpsPage,
    story=TrumpsStory,
    in_brief="Call a category from your top card. The best value takes the cards and calls next. "
    "After a draw, play the next cards in the same category.",
    tagline="The best value wins",
    icon="M3 8l5 4 4-7 4 7 5-4-2 11H5z",
    other_names=("classic trump",),
    options=(_OPEN_STAGE, _EQUAL_DEAL),
    opponent=computer_call,
    demo="companion.demo.trumps",
)
_TRUMP = replace(
    _CLASSIC,
    name="trump",
    rules=Trump,
    in_brief="As Classic, but after a draw the caller chooses again.",
    tagline="Call again on a draw",
    icon="M13 2L5 14h6l-1 8 9-12h-6z",
    other_names=(),
)
CLASSIC = _with_variants(
    _CLASSIC, read_aloud.ReadAloudClassic, learnt.LearntClassic, dealt.DealtClassic
)
TRUMP = _with_variants(_TRUMP, read_aloud.ReadAloudTrump, learnt.LearntTrump, dealt.DealtTrump)
