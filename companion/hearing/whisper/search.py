"""Finds the sentences of a grammar that Whisper thinks likeliest, and how likely they are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from companion.hearing.engine import Transcript
from companion.hearing.whisper.network import Array, EncodedSound, Transformer
from companion.hearing.whisper.spelling import Speller, SpellingState, is_punctuation, spelling_of

_MOST_DRAFTS, _MOST_TOKENS, _MOST_TRIED = 8, 24, 6000
_MOST_PROMPTED = 220
_TOKENS_AT_LEAST, _TOKENS_A_SECOND = 4, 5  # of a transcript, which in noise can go on without end
_UNLIKELY, _HOPELESS = -7.0, -12.0  # log-probabilities: a draft stops at one, the hint at the other
_BEHIND = 5.0  # a draft this far behind a finished sentence can no longer matter
_WORD = re.compile(r"'s| ?[A-Za-z]+|.")


@dataclass(frozen=True)
class _Draft:
    score: float
    state: SpellingState
    spelling: str = ""
    punctuated: bool = False  # by its last token
    tokens: tuple[int, ...] = ()


class BeamSearch:
    def __init__(self, network: Transformer) -> None:
        self._network = network
        tokens = network.tokens
        self._opening = [
            tokens.index(f"<{name}>") for name in ("start", "en", "transcribe", "plain")
        ]
        self._numbers = {token: number for number, token in enumerate(tokens)}
        self._end = tokens.index("<end>")
        self._barred = np.array([0 if spelling_of(t) else -np.inf for t in tokens], np.float32)

    def sentences(
        self, sound: EncodedSound, speller: Speller, prompt: str, hint: str
    ) -> dict[str, float]:
        """The likely ones, each with its log-probability, summed over the ways of writing it.

        Whisper takes the `prompt` for what was said earlier, and so expects its words. The
        `hint` is followed to its end, however unlikely its beginning.
        """
        earlier = [self._numbers["<earlier>"], *[*self._tokens_of(prompt)][-_MOST_PROMPTED:]]
        decoded = self._network.begin(sound, [*earlier, *self._opening])
        drafts, found = [_Draft(0.0, speller.start)], dict[str, float]()
        hinted = tuple(self._tokens_of(f" {hint.capitalize()}." if hint else ""))
        for step in range(_MOST_TOKENS):
            scores = decoded.next_token + np.array([[d.score] for d in drafts], np.float32)
            for draft, score in zip(drafts, scores[:, self._end], strict=True):
                if draft.state.complete and draft.spelling and score > _HOPELESS:
                    text = speller.sentence(draft.spelling)
                    found[text] = float(np.logaddexp(found.get(text, -np.inf), score))
            least = max(_UNLIKELY, max(found.values(), default=-np.inf) - _BEHIND)
            scores += self._barred
            best = list(islice(self._longer(drafts, scores, least, speller), _MOST_DRAFTS))
            so_far = [draft.tokens for draft in drafts]
            wanted = hinted[: step + 1]
            if (
                wanted[:step] in so_far
                and hinted[step:]
                and all(d.tokens != wanted for *_, d in best)
            ):
                row = so_far.index(wanted[:step])
                if scores[row, wanted[-1]] > _HOPELESS:
                    best += self._extended(drafts, scores, row, wanted[-1], speller)
            if not best:
                break
            rows, tokens, drafts = map(list, zip(*best, strict=True))
            decoded = self._network.extend(decoded, rows, tokens)
        return found

    def transcript(self, sound: EncodedSound, seconds: float) -> Transcript:
        """The likeliest token at every step, with no grammar and no prompt."""
        network, text, logs = self._network, "", list[float]()
        decoded = network.begin(sound, self._opening)
        most = _TOKENS_AT_LEAST + _TOKENS_A_SECOND * seconds
        while True:
            token = int(np.argmax(decoded.next_token[0, : self._end + 1]))
            logs.append(float(decoded.next_token[0, token]))
            if token == self._end or len(logs) > most:
                return Transcript(text.strip(), float(np.mean(logs)))
            text += network.tokens[token]
            decoded = network.extend(decoded, [0], [token])

    def _tokens_of(self, text: str) -> Iterator[int]:
        """Byte-pair encoding. Tokens are numbered in the order that their pairs are joined."""
        numbers = self._numbers
        for word in _WORD.findall(text):
            parts = [letter for letter in word if letter in numbers]
            while pairs := [
                (numbers[pair], at)
                for at in range(len(parts) - 1)
                if (pair := parts[at] + parts[at + 1]) in numbers
            ]:
                _, at = min(pairs)
                parts[at : at + 2] = [parts[at] + parts[at + 1]]
            yield from (numbers[part] for part in parts)

    def _longer(
        self, drafts: list[_Draft], scores: Array, least: float, speller: Speller
    ) -> Iterator[tuple[int, int, _Draft]]:
        """Each row and token that the grammar allows, the likeliest first."""
        rows, tokens = np.nonzero(scores > least)
        order = np.argsort(-scores[rows, tokens])[:_MOST_TRIED]
        for row, token in zip(rows[order].tolist(), tokens[order].tolist(), strict=True):
            yield from self._extended(drafts, scores, row, token, speller)

    def _extended(
        self, drafts: list[_Draft], scores: Array, row: int, token: int, speller: Speller
    ) -> Iterator[tuple[int, int, _Draft]]:
        draft, spelling = drafts[row], spelling_of(self._network.tokens[token]) or ""
        punctuated = is_punctuation(spelling)
        if not (punctuated and draft.punctuated) and (state := speller.read(draft.state, spelling)):
            score, tokens = float(scores[row, token]), (*draft.tokens, token)
            yield row, token, _Draft(score, state, draft.spelling + spelling, punctuated, tokens)
