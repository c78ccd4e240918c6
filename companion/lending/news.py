"""What the referee says when its devices change hands."""

from collections.abc import Callable, Collection, Mapping

from companion.base.messages import Words, msg, sentences
from companion.host.status import SENSES, named


def news_of(
    before: Mapping[str, str],
    now: Mapping[str, str],
    lost: Collection[str],
    has_own: Callable[[str], bool],
) -> Words:
    """Compares who lent each sense with who does. Those `lost` went away without being stopped."""
    gone = [sense for sense in SENSES if sense in before and sense not in now]
    come = [sense for sense in SENSES if sense in now and now[sense] != before.get(sense)]
    news = []
    for name in dict.fromkeys(before[sense] for sense in gone):
        senses = [sense for sense in gone if before[sense] == name]
        if name not in now.values() and any(sense in lost for sense in senses):
            news.append(msg("I have lost {lender}.", lender=name))
        else:
            news.append(
                msg(
                    "I am no longer using the {devices} of {lender}.",
                    devices=named(senses),
                    lender=name,
                )
            )
    if own := list(filter(has_own, gone)):
        news.append(msg("I am using my own {devices}.", devices=named(own)))
    if lacking := [sense for sense in gone if sense not in own]:
        news.append(msg("I have no {devices} now.", devices=named(lacking, "or")))
    for name in dict.fromkeys(now[sense] for sense in come):
        senses = [sense for sense in come if now[sense] == name]
        news.append(msg("I am using {lender} as my {devices}.", lender=name, devices=named(senses)))
    return sentences(*news)
