"""Whisper's transformer, of whichever size its weights are.

Whisper expects sound padded to thirty seconds, and repeats itself when given less. The padding
hardly depends on the sound, so it is encoded once, and each utterance pays only for its own length.
A prompt cannot be spared so: read once in silence, it helped far less with calls in noise.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.hearing.whisper.kernels import Array as Array
from companion.hearing.whisper.kernels import Linear, attend
from companion.sound.audio import SPEECH_RATE, Samples

Weights = Mapping[str, NDArray[Any]]
Keyed = tuple[Array, Array]  # keys (as columns) and values, by head
Memory = list[Keyed]  # of each layer

_HEAD_SIZE = 64
_WINDOW, _HOP, _BANDS = 400, 160, 80
_LOUDEST, _RANGE = 1.25, 2.0  # of the log-mel bands, on Whisper's scale
_FRAMES = 1500  # thirty seconds
_EVERY = 5  # one frame of the padding stands for this many
_SILENCE_AFTER = SPEECH_RATE * 3 // 10
_TOKENS_AT_A_TIME = 2048  # of the vocabulary: a layer needs several times its size while it is made
_ROWS_AT_A_TIME = 64  # of a long prompt or utterance, which bounds the memory in use


@dataclass(frozen=True)
class EncodedSound:
    frames: Memory
    log_counts: Array  # of the frames that each stands for


@dataclass(frozen=True)
class Drafts:
    """Transcripts in the making, all of one length. They share one memory of every token tried."""

    sound: EncodedSound
    text: Memory
    next_token: Array  # log-probabilities, a row for each draft
    # A row for each draft: zero at its own tokens, and minus infinity at those of others.
    own: Array = field(default_factory=lambda: np.zeros((1, 0), np.float32))


class _Layer:
    def __init__(self, weights: Weights, name: str) -> None:
        def linear(*parts: str, norm: str = "", gelu: bool = False) -> Linear:
            names = [f"{name}.{part}" for part in parts]
            return _linear(weights, names, norm and f"{name}.{norm}_layer_norm", gelu=gelu)

        self._about_self = linear(*(f"self_attn.{x}_proj" for x in "qkv"), norm="self_attn")
        self._from_self = linear("self_attn.out_proj")
        self._widen, self._narrow = linear("fc1", norm="final", gelu=True), linear("fc2")
        if name.startswith("decoder"):
            sound = [f"{name}.encoder_attn.{x}_proj" for x in "kv"]
            self.about_sound = _linear(weights, sound, "encoder.layer_norm")
            self._to_sound = linear("encoder_attn.q_proj", norm="encoder_attn")
            self._from_sound = linear("encoder_attn.out_proj")

    def look(self, x: Array, before: Keyed) -> tuple[Array, Keyed]:
        """The queries of `x`, and the keys and values of `before` followed by its own."""
        queries, keys_and_values = np.split(self._about_self(x), [x.shape[1]], axis=1)
        return queries, _joined(before, keys_and_values)

    def think(
        self,
        x: Array,
        queries: Array,
        memory: Keyed,
        bias: Array,
        sound: tuple[Keyed, Array] | None = None,
    ) -> None:
        """Changes `x` in place."""
        for rows in _slices(len(x), _ROWS_AT_A_TIME):
            some, its_bias = x[rows], bias[rows] if bias.ndim > 1 else bias
            some += self._from_self(_attended(queries[rows], memory, its_bias))
            if sound:
                some += self._from_sound(_attended(self._to_sound(some), *sound))
            some += self._narrow(self._widen(some))


class Transformer:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self.tokens = weights["tokens"].tobytes().decode().split("\n")
        self._encoder, self._decoder = (
            [_Layer(weights, name) for name in _layer_names(weights, part)]
            for part in ("encoder", "decoder")
        )
        self._vocabulary = [
            _linear(weights, ["decoder.embed_tokens"], "decoder.layer_norm", rows=rows)
            for rows in _slices(len(self.tokens), _TOKENS_AT_A_TIME)
        ]
        heads = len(weights["decoder.layer_norm.bias"]) // _HEAD_SIZE
        no_rows = np.zeros((heads, 0, _HEAD_SIZE), np.float32)
        self._nothing = (no_rows.swapaxes(1, 2), no_rows)

    def listen(self, samples: Samples) -> EncodedSound:
        bands = _log_mel(np.pad(samples, (0, _SILENCE_AFTER)))
        heard = min(len(bands) // 2 - 2, _FRAMES)  # the last frames have felt the edge
        first = -(-heard // _EVERY)
        log_counts = np.zeros(_FRAMES // _EVERY - first + heard, np.float32)
        log_counts[:-heard] = np.log(_EVERY)

        def padding(layer: int) -> Keyed:
            keys, values = self._weights["padding"][layer, :, 0, :, first:]
            return keys.swapaxes(1, 2), values

        layers = self._encode(bands, heard, padding, log_counts)
        return EncodedSound(list(islice(layers, len(self._encoder), None)), log_counts)

    def padding(self) -> Array:
        """What every layer makes of thirty seconds of silence. It is worked out only once."""
        bands = np.full((2 * _FRAMES, _BANDS), _LOUDEST - _RANGE, np.float32)
        layers = self._encode(bands, _FRAMES, lambda _: self._nothing, np.zeros(1, np.float32))
        return np.array([np.array([[k.swapaxes(1, 2)], [v]])[..., ::_EVERY, :] for k, v in layers])

    def _encode(
        self, bands: Array, count: int, padding: Callable[[int], Keyed], log_counts: Array
    ) -> Iterator[Keyed]:
        """The sound as each layer of the encoder sees it, and then each of the decoder."""
        x = _gelu(self._convolved("encoder.conv1", bands, stride=1))
        x = _gelu(self._convolved("encoder.conv2", x, stride=2))[:count]
        x += self._weights["encoder.embed_positions.weight"][:count]
        for number, layer in enumerate(self._encoder):
            queries, memory = layer.look(x, padding(number))
            layer.think(x, queries, memory, log_counts)
            yield memory
        for number, layer in enumerate(self._decoder, len(self._encoder)):
            yield _joined(padding(number), layer.about_sound(x))

    def begin(self, sound: EncodedSound, tokens: list[int]) -> Drafts:
        count = len(tokens)
        future = np.triu(np.full((count, count), -np.inf, np.float32), 1)
        empty = [self._nothing] * len(self._decoder)
        return self._decode(self._embedded(tokens, slice(count)), sound, empty, future, drafts=1)

    def extend(self, drafts: Drafts, rows: list[int], tokens: list[int]) -> Drafts:
        """The drafts in these rows, each with one token more."""
        place = int(np.count_nonzero(drafts.own[0] == 0))
        newest = np.where(np.eye(len(rows)), 0, -np.inf).astype(np.float32)
        x = self._embedded(tokens, slice(place, place + 1))
        own = np.hstack([drafts.own[rows], newest])
        return self._decode(x, drafts.sound, drafts.text, own, drafts=len(rows))

    def _decode(
        self, x: Array, sound: EncodedSound, before: Memory, own: Array, drafts: int
    ) -> Drafts:
        # The last rows of `x` are the ends of the drafts.
        text = []
        for layer, old, frames in zip(self._decoder, before, sound.frames, strict=True):
            queries, memory = layer.look(x, old)
            text.append(memory)
            if layer is self._decoder[-1]:  # nothing follows that would need the other rows
                x, queries, own = x[-drafts:], queries[-drafts:], own[-drafts:]
            layer.think(x, queries, memory, own, (frames, sound.log_counts))
        return Drafts(sound, text, self._next_token(x), own)

    def _embedded(self, tokens: list[int], places: slice) -> Array:
        weights = self._weights
        x = weights["decoder.embed_tokens.weight"][tokens]
        x = x * weights["decoder.embed_tokens.scale"][tokens][:, None]
        return np.asarray(x + weights["decoder.embed_positions.weight"][places])

    def _next_token(self, x: Array) -> Array:
        logits = np.hstack([part(x) for part in self._vocabulary])
        logits -= logits.max(axis=1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return logits

    def _convolved(self, name: str, x: Array, stride: int) -> Array:
        kernel = self._weights[f"{name}.weight"]
        spans = np.lib.stride_tricks.sliding_window_view(np.pad(x, ((1, 1), (0, 0))), 3, axis=0)
        flat = spans[::stride].reshape(-1, kernel[0].size)
        y: Array = flat @ kernel.reshape(len(kernel), -1).T + self._weights[f"{name}.bias"]
        return y


def _layer_names(weights: Weights, part: str) -> list[str]:
    count = sum(name.startswith(part) and name.endswith(".fc1.weight") for name in weights)
    return [f"{part}.layers.{n}" for n in range(count)]


def _linear(
    weights: Weights, names: list[str], norm: str, *, gelu: bool = False, rows: slice = slice(None)
) -> Linear:
    """The named layers side by side, after the normalisation that they share."""
    matrices, scales, biases = [], [], []
    for name in names:
        factor = np.float32(_HEAD_SIZE**-0.5 if name.endswith("q_proj") else 1)
        scale = weights[f"{name}.scale"]
        matrices.append(weights[f"{name}.weight"][rows])
        scales.append(factor * scale[rows])
        biases.append(factor * weights.get(f"{name}.bias", np.zeros_like(scale))[rows])
    normal = (weights[f"{norm}.weight"], weights[f"{norm}.bias"]) if norm else None
    return Linear(np.vstack(matrices), np.hstack(scales), np.hstack(biases), normal, gelu=gelu)


def _slices(count: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, count, size)]


def _heads(x: Array) -> Array:
    return x.reshape(len(x), -1, _HEAD_SIZE).swapaxes(0, 1)


def _joined(before: Keyed, keys_and_values: Array) -> Keyed:
    keys, values = np.split(_heads(keys_and_values), 2)
    heads, old, size = before[1].shape
    count = old + len(keys_and_values)
    # Left to itself, NumPy would choose an order in memory that the kernel must copy.
    columns, rows = np.empty((heads, size, count), "f"), np.empty((heads, count, size), "f")
    np.concatenate([before[0], keys.swapaxes(1, 2)], 2, out=columns)
    np.concatenate([before[1], values], 1, out=rows)
    return columns, rows


def _attended(queries: Array, memory: Keyed, bias: Array) -> Array:
    return attend(_heads(queries), *memory, bias).swapaxes(0, 1).reshape(queries.shape)


def _gelu(x: Array) -> Array:
    # By the usual tanh approximation, and in place, since the arrays are large.
    y: Array = np.square(x)
    y *= 0.0356774
    y += 0.7978846
    y *= x
    np.tanh(y, out=y)
    y += 1
    y *= x
    y *= 0.5
    return y


def _log_mel(samples: Samples) -> Array:
    padded = np.pad(samples, _WINDOW // 2, mode="reflect")
    frames = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP][:-1]
    power = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW + 1)[:-1])) ** 2
    bands = np.log10(np.maximum(power @ _mel_filters(), 1e-20))
    return np.asarray(np.maximum((bands - bands.max()) / 4, -_RANGE) + _LOUDEST, np.float32)


@cache
def _mel_filters() -> NDArray[np.float64]:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz (15 mel)."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SPEECH_RATE / 2000) / step, _BANDS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = np.fft.rfftfreq(_WINDOW, 1 / SPEECH_RATE)[:, None]
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(np.maximum(triangles, 0) * 2 / (high - low))
