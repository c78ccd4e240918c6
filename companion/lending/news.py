"""What the referee says when its devices change hands."""

from collections.abc import Callable, Collection, Mapping

from companion.base.text import listed
from companion.host.status import SENSES


def news_of(
    before: Mapping[str, str],
    now: Mapping[str, str],
    lost: Collection[str],
    has_own: Callable[[str], bool],
) -> str:
    """The first two give the lender of each sense. Those `lost` went away without being stopped."""
    gone = [sense for sense in SENSES if sense in before and sense not in now]
    come = [sense for sense in SENSES if sense in now and now[sense] != before.get(sense)]
    sentences = []
    for name in dict.fromkeys(before[sense] for sense in gone):
        senses = [sense for sense in gone if before[sense] == name]
        if name not in now.values() and any(sense in lost for sense in senses):
            sentences.append(f"I have lost {name}.")
        else:
            sentences.append(f"I am no longer using the {listed(senses)} of {name}.")
    if own := list(filter(has_own, gone)):
        sentences.append(f"I am using my own {listed(own)}.")
    if lacking := [sense for sense in gone if sense not in own]:
        sentences.append(f"I have no {listed(lacking, 'or')} now.")
    for name in dict.fromkeys(now[sense] for sense in come):
        senses = [sense for sense in come if now[sense] == name]
        sentences.append(f"I am using {name} as my {listed(senses)}.")
    return " ".join(sentences)
