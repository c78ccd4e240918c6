"""Fits the judge of whether two sights are of one card.

A card in a photo is paired with each scan of its pack. Figures come from the labels, with some
lost and a few misread. Some packs are made harder: their cards share a picture, a name
or their figures.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from companion.learning.twins import Traits, evidence
from companion.learning.views import CardView
from scripts.fitting.names.choices import Choice
from scripts.fitting.names.judges import fit_yes_or_no
from scripts.fitting.sights import SeenCard

_SHARES_READ, _MISREAD = (1, 1, 0.9, 0.6, 0.2), 0.01  # of a sight's figures
_NAMELESS, _ONE_PICTURE, _ONE_NAME, _LIKE_NAME = 0.05, 0.15, 0.01, 0.03
_SAME_FIGURES = 0.02
_SPOILT = 0.05  # pictures, as by glare
_KIN = " II", " 2", " Junior"
_TIMES = 4
_RARER = 0.1  # cards that share a name or their figures are drawn far oftener than they occur


def fit_twins(
    packs: Mapping[str, tuple[Sequence[SeenCard], Sequence[SeenCard]]],
    names: Mapping[CardView, str],
) -> None:
    chance = Random(0)
    cases = [(design, e) for design, both in packs.items() for e in pairs(*both, names, chance)]
    fit_yes_or_no("twins", cases, restraint=0.1)


def pairs(
    photos: Sequence[SeenCard],
    scans: Sequence[SeenCard],
    names: Mapping[CardView, str],
    chance: Random,
) -> Iterator[Choice]:
    def traits(card: SeenCard) -> Traits:
        share = chance.choice(_SHARES_READ)
        values = {
            label: value + (chance.random() < _MISREAD)
            for label, value in card.sample.values.items()
            if value is not None and chance.random() < share
        }
        return Traits(
            names.get(card.view, "") * (chance.random() > _NAMELESS), values, card.view.jpeg
        )

    labelled = {scan.sample.name: scan for scan in scans if scan.sample.name}
    for photo in [each for each in photos if each.sample.name] * _TIMES:
        own = labelled[photo.sample.name]
        for scan in labelled.values():
            one, other, worth = traits(photo), traits(scan), 1.0
            if chance.random() < _SPOILT:
                other = replace(other, picture=chance.choice(scans).view.jpeg)
            if scan is not own and chance.random() < _ONE_PICTURE:
                other = replace(other, picture=own.view.jpeg)
            if scan is not own and (draw := chance.random()) < _ONE_NAME + _LIKE_NAME:
                other = replace(other, name=one.name + chance.choice(_KIN) * (draw > _ONE_NAME))
                worth *= _RARER
            if scan is not own and chance.random() < _SAME_FIGURES:
                other = replace(other, values=traits(own).values)
                worth *= _RARER
            if (signs := evidence(one, other))["figures differ"] < 2:
                yield Choice(signs, scan is own, worth)
