"""Whole games in the pseudo-language. The deck and players are Greek, so any Latin is ours."""

import json
import random
from dataclasses import replace

import pytest

from companion.base.messages import Wording
from companion.cli.live_view import panel
from companion.cli.output import caption
from companion.decks.model import Card, CardSet, Category, Deck, Rival
from companion.decks.unlisted import unlisted_deck
from companion.games import moves as mv
from companion.games.catalogue import SPECS
from companion.games.choices import Choices
from companion.games.game import Due
from companion.screen.scene import scene
from companion.screen.touch import Touch
from tests.helpers import Sitting, bare_english

PLAYERS = ("Άννα", "Βίκυ", "Γιάννης", "Δήμος")
NAMES = ("Γλαύκα", "Κότα", "Πάπια", "Χήνα", "Χέλι", "Τόνος", "Σολομός", "Ξιφίας")
SETS = ("Πουλιά", "Ψάρια")
PRINTED = Deck(
    "ζώα",
    "Ζώα",
    "ZOO",
    (Category("Μέγεθος"), Category("Έτος", wins="low", kind="year")),
    tuple(
        Card(str(n), name, {"Μέγεθος": n // 2, "Έτος": 1900 + n}, set=SETS[n // 4])
        for n, name in enumerate(NAMES)
    ),
    ("Μέγεθος", "Έτος"),
    tuple(CardSet(name, 5) for name in SETS),
)
UNREAD = replace(PRINTED.cards[0], values={"Μέγεθος": None, "Έτος": 1900}, unread=("Μέγεθος",))
DECKS = {
    "printed": PRINTED,
    "learnt": replace(PRINTED, by_picture=True, cards=(UNREAD, *PRINTED.cards[1:])).with_rivals(
        {
            (c.name, "Έτος"): (Rival(c.values["Έτος"], 0.9), Rival(1, 0.05))
            for c in PRINTED.cards[1:]
        }
    ),
    "bought": replace(unlisted_deck(["Μέγεθος", "Έτος"], 8), title="Ζώα"),
}
GAMES = [
    *((game, "printed", "") for game in SPECS),
    *((game, "printed", each.name) for game, spec in SPECS.items() for each in spec.options),
    *((game, pack, "") for game in ("classic", "trump", "guess") for pack in ("learnt", "bought")),
]
TALK = (
    "score", "time", "whose turn", "help", "more help", "who is winning", "how do you play", "undo",
    "undo round", "skip", "recount", "cancel", "pause|time|resume", "teach mode", "louder", "next",
    "allow it", "ξξξ", "what is Μέγεθος", f"tell me about {NAMES[1]}", f"that was {PLAYERS[1]}'s",
    f"{PLAYERS[0]} had 3", f"{PLAYERS[2]} shows {NAMES[2]}", "wait 100",
)  # fmt: skip
SHOWN = {"label", "prompt", "hint", "confirm", "headline", "status", "title", "notes", "detail"}


def any_move(game, chance):
    held = {card for player in PLAYERS for card in game.view(player).hand}
    free = [card for card in NAMES if game.view().due is not Due.HANDS or card not in held]
    facts = [mv.Show((card,), player) for card in free for player in PLAYERS]
    facts = facts if not game.deck.unlisted else []
    asked = getattr(game.view().pending, "player", None)
    facts += [mv.Value(chance.randrange(4), asked), mv.Judge(chance.random() < 0.5, PLAYERS[0])]
    choices = [move for player in PLAYERS for move in game.legal_moves(player)]
    kinds = [each for each in (choices, list(filter(game.accepts, facts))) if each]
    return chance.choice(chance.choice(kinds or [[mv.Skip()]]))


def shown(page):
    texts = []
    json.loads(page, object_hook=lambda each: texts.extend(map(each.get, SHOWN & each.keys())))
    return [text for text in texts if isinstance(text, str)]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "pack", "option"), GAMES)
def test_a_whole_game_has_no_bare_english(name, pack, option, pseudo):
    chance, word = random.Random(f"{name} {pack} {option}"), Wording(pseudo)
    options = {option: 3 if option == "rounds" else True} if option else {}
    setup = Choices(name, PLAYERS, seconds=600, options=options, seed=7, language="pseudo").setup()
    game = Sitting(DECKS[pack], **vars(setup) | {"players": ",".join(PLAYERS)})
    table, texts = game.table, [event.get("say", "") for event in game.events]
    table.audiences.append(lambda batch: texts.extend(caption(a, word) or "" for a in batch))
    touch = Touch(table)
    for step in range(400):
        texts += shown(json.dumps(scene(touch), default=word))
        texts += [text for _, text in panel(table, "", "", word)]
        if table.game.result:
            break
        if step < 60 and chance.random() < 0.4:
            game.play(chance.choice(TALK))
        else:
            game.play("cancel" if table.question else "wait 5")
            table.request(any_move(table.game, chance))
    assert game.last("game_over")["say"]
    assert [text for text in dict.fromkeys(texts) if bare_english(text)] == []
