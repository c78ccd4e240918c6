"""Whisper's transformer.

Whisper expects sound padded to thirty seconds, and repeats itself when given less. The padding
hardly depends on the sound, so it is encoded once, and each utterance pays only for its own length.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.sound.audio import SPEECH_RATE, Samples

Array = NDArray[np.float32]
Weights = dict[str, NDArray[Any]]
Memory = list[tuple[Array, Array]]  # each layer's keys and values

_LAYERS, _HEADS, _HEAD_SIZE = 4, 6, 64
_WINDOW, _HOP, _BANDS = 400, 160, 80
_LOUDEST, _RANGE = 1.25, 2.0  # of the log-mel bands, on Whisper's scale
_FRAMES = 1500  # thirty seconds
_EVERY = 5  # one frame of the padding stands for this many
_SILENCE_AFTER = SPEECH_RATE * 3 // 10
_NO_FRAMES = np.zeros((1, _HEADS, 0, _HEAD_SIZE), np.float32)
_NOTHING: Memory = [(_NO_FRAMES, _NO_FRAMES)] * _LAYERS
_ROWS_AT_A_TIME = 256  # of 8-bit weights, widened while they fit the processor's cache


@dataclass(frozen=True)
class Sound:
    frames: Memory
    log_counts: Array  # of the frames that each stands for


@dataclass(frozen=True)
class Drafts:
    """Transcripts in the making, all of one length."""

    sound: Sound
    text: Memory
    next_token: Array  # log-probabilities, a row for each draft


class Network:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self.tokens = weights["tokens"].tobytes().decode().split("\n")

    def listen(self, samples: Samples) -> Sound:
        bands = _log_mel(np.pad(samples, (0, _SILENCE_AFTER)))
        heard = len(bands) // 2 - 2  # the last frames have felt the edge
        padding = [(k, v) for k, v in self._weights["padding"][..., -(-heard // _EVERY) :, :]]
        log_counts = np.zeros(heard + padding[0][0].shape[2], np.float32)
        log_counts[heard:] = np.log(_EVERY)
        return Sound(self._encode(bands, heard, padding, log_counts)[_LAYERS:], log_counts)

    def padding(self) -> Array:
        """What every layer makes of thirty seconds of silence. It is worked out only once."""
        bands = np.full((2 * _FRAMES, _BANDS), _LOUDEST - _RANGE, np.float32)
        memory = self._encode(bands, _FRAMES, _NOTHING * 2, np.zeros(_FRAMES, np.float32))
        return np.array(memory)[..., ::_EVERY, :]

    def _encode(self, bands: Array, count: int, padding: Memory, log_counts: Array) -> Memory:
        x = _gelu(self._convolved("encoder.conv1", bands, stride=1))
        x = _gelu(self._convolved("encoder.conv2", x, stride=2))[None, :count]
        x += self._weights["encoder.embed_positions.weight"][:count]
        memory = []
        for n in range(_LAYERS):
            layer = f"encoder.layers.{n}"
            normal = self._normal(f"{layer}.self_attn_layer_norm", x)
            memory.append(_joined(self._keys(f"{layer}.self_attn", normal), padding[n]))
            x += self._attend(f"{layer}.self_attn", normal, *memory[n], log_counts)
            x += self._feed_forward(layer, x)
        x = self._normal("encoder.layer_norm", x)
        return memory + [
            _joined(self._keys(f"decoder.layers.{n}.encoder_attn", x), padding[_LAYERS + n])
            for n in range(_LAYERS)
        ]

    def begin(self, sound: Sound, tokens: list[int]) -> Drafts:
        return self._decode(sound, _NOTHING, np.array([tokens]))

    def extend(self, drafts: Drafts, rows: list[int], tokens: list[int]) -> Drafts:
        """The drafts in these rows, each with one token more."""
        text = [(keys[rows], values[rows]) for keys, values in drafts.text]
        return self._decode(drafts.sound, text, np.array(tokens)[:, None])

    def _decode(self, sound: Sound, before: Memory, tokens: NDArray[np.int_]) -> Drafts:
        weights, start, count = self._weights, before[0][0].shape[2], tokens.shape[1]
        x = weights["decoder.embed_tokens.weight"][tokens]
        x = x * weights["decoder.embed_tokens.scale"][tokens][..., None]
        x += weights["decoder.embed_positions.weight"][start : start + count]
        future = np.triu(np.full((count, start + count), -np.inf, np.float32), start + 1)
        text = []
        for n, old in enumerate(before):
            layer = f"decoder.layers.{n}"
            normal = self._normal(f"{layer}.self_attn_layer_norm", x)
            text.append(_joined(old, self._keys(f"{layer}.self_attn", normal)))
            x += self._attend(f"{layer}.self_attn", normal, *text[n], future)
            normal = self._normal(f"{layer}.encoder_attn_layer_norm", x)
            x += self._attend(f"{layer}.encoder_attn", normal, *sound.frames[n], sound.log_counts)
            x += self._feed_forward(layer, x)
        logits = self._linear("decoder.embed_tokens", self._normal("decoder.layer_norm", x[:, -1]))
        logits -= logits.max(axis=1, keepdims=True)
        return Drafts(sound, text, logits - np.log(np.exp(logits).sum(axis=1, keepdims=True)))

    def _linear(self, name: str, x: Array) -> Array:
        matrix, flat = self._weights[f"{name}.weight"], x.reshape(-1, x.shape[-1])
        y = np.empty((len(matrix), len(flat)), np.float32)
        columns = np.ascontiguousarray(flat.T)
        for start in range(0, len(matrix), _ROWS_AT_A_TIME):
            rows = slice(start, start + _ROWS_AT_A_TIME)
            np.matmul(matrix[rows].astype(np.float32), columns, out=y[rows])
        y = np.multiply(y.T, self._weights[f"{name}.scale"], order="C")
        y += self._weights.get(f"{name}.bias", 0)
        return y.reshape(*x.shape[:-1], -1)

    def _convolved(self, name: str, x: Array, stride: int) -> Array:
        kernel = self._weights[f"{name}.weight"]
        spans = np.lib.stride_tricks.sliding_window_view(np.pad(x, ((1, 1), (0, 0))), 3, axis=0)
        flat = spans[::stride].reshape(-1, kernel[0].size)
        y: Array = flat @ kernel.reshape(len(kernel), -1).T + self._weights[f"{name}.bias"]
        return y

    def _normal(self, name: str, x: Array) -> Array:
        y: Array = x - x.mean(axis=-1, keepdims=True)
        y /= np.sqrt(np.square(y).mean(axis=-1, keepdims=True) + 1e-5)
        y *= self._weights[f"{name}.weight"]
        y += self._weights[f"{name}.bias"]
        return y

    def _keys(self, name: str, x: Array) -> tuple[Array, Array]:
        return _heads(self._linear(f"{name}.k_proj", x)), _heads(self._linear(f"{name}.v_proj", x))

    def _attend(self, name: str, x: Array, keys: Array, values: Array, bias: Array) -> Array:
        queries = _heads(self._linear(f"{name}.q_proj", x) * np.float32(_HEAD_SIZE**-0.5))
        shares = queries @ keys.swapaxes(2, 3)
        shares += bias
        shares -= shares.max(axis=-1, keepdims=True)
        np.exp(shares, out=shares)
        mixed = shares @ values / shares.sum(axis=-1, keepdims=True)
        return self._linear(f"{name}.out_proj", mixed.swapaxes(1, 2).reshape(x.shape))

    def _feed_forward(self, layer: str, x: Array) -> Array:
        normal = self._normal(f"{layer}.final_layer_norm", x)
        return self._linear(f"{layer}.fc2", _gelu(self._linear(f"{layer}.fc1", normal)))


def _joined(first: tuple[Array, Array], second: tuple[Array, Array]) -> tuple[Array, Array]:
    return np.concatenate([first[0], second[0]], 2), np.concatenate([first[1], second[1]], 2)


def _heads(x: Array) -> Array:
    return x.reshape(*x.shape[:2], _HEADS, _HEAD_SIZE).swapaxes(1, 2)


def _gelu(x: Array) -> Array:
    """By the usual tanh approximation, and in place, since the arrays are large."""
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
