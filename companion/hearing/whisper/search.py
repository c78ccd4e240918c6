"""Finds the sentences of a grammar that Whisper thinks likeliest, and how likely they are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from companion.audio import Samples
from companion.hearing.whisper.network import Array, Network
from companion.hearing.whisper.spelling import POINT, Speller, State, letters

_MOST_DRAFTS, _MOST_TOKENS, _MOST_TRIED = 8, 24, 6000
_HOPELESS = -16.0  # log-probability
_BEHIND = 5.0  # a draft this far behind a finished sentence can no longer matter
# Brackets are left out: Whisper puts sounds in them, as in "[bird]".
_USABLE = re.compile(r"""[ '-]?[A-Za-z0-9]+| ?[.,!?'"-]|\.\.\.|[.!?]\"""")


@dataclass(frozen=True)
class _Draft:
    score: float
    state: State
    spelling: str = ""
    punctuated: bool = False  # by its last token


class Search:
    def __init__(self, network: Network) -> None:
        self._network = network
        tokens = network.tokens
        self._opening = [
            tokens.index(f"<{name}>") for name in ("start", "en", "transcribe", "plain")
        ]
        self._end, self._stop = tokens.index("<end>"), tokens.index(".")
        self._letters = list(map(letters, tokens))
        self._barred = np.array(
            [0 if _USABLE.fullmatch(t) else -np.inf for t in tokens], np.float32
        )

    def sentences(self, samples: Samples, speller: Speller) -> dict[str, float]:
        """Each with its log-probability, summed over the ways of writing it."""
        decoded = self._network.begin(self._network.listen(samples), self._opening)
        drafts, found = [_Draft(0.0, speller.start)], dict[str, float]()
        for _ in range(_MOST_TOKENS):
            scores = decoded.next_token + np.array([[d.score] for d in drafts], np.float32)
            for draft, score in zip(drafts, scores[:, self._end], strict=True):
                if draft.state.complete and draft.spelling and score > _HOPELESS:
                    text = speller.sentence(draft.spelling)
                    found[text] = float(np.logaddexp(found.get(text, -np.inf), score))
            least = max(_HOPELESS, max(found.values(), default=-np.inf) - _BEHIND)
            options = self._longer(drafts, scores + self._barred, least, speller)
            if not (best := list(islice(options, _MOST_DRAFTS))):
                break
            rows, tokens, drafts = map(list, zip(*best, strict=True))
            decoded = self._network.extend(decoded, rows, tokens)
        return found

    def _longer(
        self, drafts: list[_Draft], scores: Array, least: float, speller: Speller
    ) -> Iterator[tuple[int, int, _Draft]]:
        """Each row and token that the grammar allows, the likeliest first."""
        rows, tokens = np.nonzero(scores > least)
        order = np.argsort(-scores[rows, tokens])[:_MOST_TRIED]
        for row, token in zip(rows[order].tolist(), tokens[order].tolist(), strict=True):
            draft, spelling = drafts[row], self._letters[token]
            if not spelling and draft.punctuated:
                continue
            for way in (spelling, POINT) if token == self._stop else (spelling,):
                if state := speller.read(draft.state, way):
                    score = float(scores[row, token])
                    yield row, token, _Draft(score, state, draft.spelling + way, not spelling)
