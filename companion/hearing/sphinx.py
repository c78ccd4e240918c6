"""PocketSphinx, whose English model comes in its wheel."""

import itertools

import numpy as np
import pocketsphinx

from companion.audio import Samples, to_pcm
from companion.hearing.pronounce import PHONES, pronunciations
from companion.language.grammar import Grammar, Slot
from companion.language.numbers import NUMBER_WORDS

# A loop of bare phones competes with the grammar, and wins when the speech is only talk.
_TALK_PHONE_ODDS = 1e-10
_UNLISTED_NUMBER_ODDS = 1e-8  # a word; a value that the deck holds is far likelier
_PADDING_ODDS = 1e-4
_START, _END, _TALK = 0, 1, 2
OPTS = dict(fillprob=1e-40,beam=1e-70,pbeam=1e-70,wbeam=1e-50)
PAD=1e-5;VAL=1e-5;FREE=1e-7;OWN=1e-3;N0=0;RN=True;NPH={}
PRIOR=np.array([41.00,-5.29,-0.12,5.09,2.48,-4.07,-1.37,-1.78,-5.08,-2.05,-6.45,-1.42,1.17])
_VALUE_ODDS = 1e-5
_OWN_ODDS=1e-3
_HISS = 0.004

_Transition = tuple[int, int, float] | tuple[int, int, float, str]


class Sphinx:
    name = "sphinx"

    def __init__(self) -> None:
        self._decoder = pocketsphinx.Decoder(
            lm=None, dict=None, loglevel="FATAL", bestpath=False, **OPTS
        )
        # Users' words never reach the decoder, which gives brackets and the like a meaning.
        self._tokens: dict[str, str] = {}
        self._words: dict[str, str] = {}
        self._searches: dict[Grammar, str] = {}
        self._m = pocketsphinx.Decoder(lm=None, dict=None, loglevel="FATAL", bestpath=False)
        self._m.add_word('a','AH'); self._m.add_fsg('a',self._m.create_fsg('a',0,1,[(0,1,1.0,'a')])); self._m.activate_search('a')
        for d in (self._m,self._decoder):
            d.config['remove_noise']=RN; d.reinit_feat()
        for phone in PHONES:
            self._decoder.add_word(f"talk_{phone}", phone, update=False)

    def learn(self, words: list[str]) -> list[str]:
        for word, ways in pronunciations(set(words) - set(self._tokens)).items():
            token = f"w{len(self._tokens)}"
            for number, phones in enumerate(ways, 1):
                spelling = token if number == 1 else f"{token}({number})"
                self._decoder.add_word(spelling, " ".join(phones), update=False)
                self._tokens[word], self._words[token] = token, word; NPH[token]=len(phones)
        return [word for word in words if word not in self._tokens]

    def recognise(self, samples: Samples, grammar: Grammar) -> str:
        if grammar not in self._searches:
            name = self._searches[grammar] = f"grammar{len(self._searches)}"
            transitions = _Network(grammar, self._tokens).transitions
            self._decoder.add_fsg(name, self._decoder.create_fsg(name, _START, _END, transitions))
        self._decoder.activate_search(self._searches[grammar])
        self._decoder.start_utt()
        samples = (samples + np.random.default_rng(0).normal(0, _HISS * np.abs(samples).max(), len(samples)))*(0.5/np.abs(samples).max())
        if N0:
            self._m.start_utt(); self._m.process_raw(to_pcm(samples),full_utt=True); self._m.end_utt()
            m=np.array(self._m.get_cmn().split(','),float); w=N0/(N0+len(samples)/160); m[1:]=(1-w)*m[1:]+w*PRIOR[1:]
            self._decoder.set_cmn(','.join(map(str,m)))
        self._decoder.process_raw(to_pcm(samples), full_utt=not N0)
        self._decoder.end_utt()
        best = self._decoder.hyp()
        return " ".join(self._words.get(token, "") for token in best.hypstr.split()).strip() if best else ""


class _Network:
    """A grammar as a finite-state network. Patterns that begin alike share their states."""

    def __init__(self, grammar: Grammar, tokens: dict[str, str]) -> None:
        self._tokens = tokens
        self._new_states = itertools.count(_TALK + 1)
        self._after_slot: dict[tuple[int, Slot], int] = {}
        self._after_token: dict[tuple[int, str], int] = {}
        self.transitions: list[_Transition] = [(_START, _TALK, 1.0), (_TALK, _END, 1.0)]
        self.transitions += [(_TALK, _TALK, _TALK_PHONE_ODDS, f"talk_{p}") for p in PHONES]
        for pattern in grammar:
            state = _START
            for slot in pattern:
                state = self._after_slot.get((state, slot)) or self._add_slot(state, slot)
            self.transitions.append((state, _END, 1.0))

    def _add_slot(self, start: int, slot: Slot) -> int:
        end = self._after_slot[start, slot] = next(self._new_states)
        for wording in slot.spoken:
            self._add_wording(start, end, wording, PAD if slot.optional else VAL if slot.any_number else 1.0 if slot.from_deck else OWN)
        if slot.optional:
            self.transitions.append((start, end, 1.0))
        if slot.any_number:
            loop = next(self._new_states)
            for wording in NUMBER_WORDS:
                self._add_wording(start, loop, wording, FREE)
                self._add_wording(loop, loop, wording, FREE)
            self.transitions.append((loop, end, 1.0))
        return end

    def _add_wording(self, state: int, end: int, wording: str, odds: float) -> None:
        if not all(word in self._tokens for word in wording.split()):
            return  # `learn` has reported the word
        *leading, last = (self._tokens[word] for word in wording.split())
        for token in leading:
            if (state, token) not in self._after_token:
                self._after_token[state, token] = next(self._new_states)
                self.transitions.append((state, self._after_token[state, token], odds**NPH[token], token))
            state = self._after_token[state, token]
        self.transitions.append((state, end, odds**NPH[last], last))
