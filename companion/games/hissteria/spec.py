"""Hissteria, in checked play unless the players choose honour play."""

from companion.base.messages import msg
from companion.games.hissteria.checked import CheckedHissteria
from companion.games.hissteria.commentary import HissteriaStory
from companion.games.hissteria.honour import HonourHissteria
from companion.games.hissteria.narration import HissteriaNarrator
from companion.games.hissteria.page import HissteriaPage
from companion.games.hissteria.phrases import HissteriaPhrases
from companion.games.spec import GameSpec, Option, OptionQuestion

_HONOUR = Option(
    name="honour",
    title=msg("Play on honour"),
    about=msg("No hands are shown. Players answer for themselves."),
    question=OptionQuestion(
        msg("How are asks answered?"),
        off=("checked", msg("hands are shown to the camera, and the referee answers")),
        on=("honour", msg("no hands are shown, and players answer")),
    ),
    needs_no_camera=True,
    rules=HonourHissteria,
)
HISSTERIA = GameSpec(
    name="hissteria",
    rules=CheckedHissteria,
    phrases=HissteriaPhrases,
    narrator=HissteriaNarrator,
    page=HissteriaPage,
    story=HissteriaStory,
    in_brief=msg(
        "In teams, ask an opponent for a card of a set that you hold. Miss, and they ask. "
        "Drop a set that your team holds to score it. If you are wrong, the holders score."
    ),
    tagline=msg("Teams collect sets"),
    icon="M3 20h11a3.5 3.5 0 000-7H9a3.5 3.5 0 010-7h6M15 6a2.5 2 0 105 0 2.5 2 0 10-5 0M20 6h3",
    options=(_HONOUR,),
    in_teams=True,
)
