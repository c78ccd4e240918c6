"""The network's arithmetic, as small ONNX graphs, which run on the processor's integer units.

They are written out here because the library that would do it takes more memory than they save.
Weights are unsigned: signed ones overflow on x86 processors that lack VNNI.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

Array = NDArray[np.float32]

_ELEMENT_TYPES = {"float32": 1, "uint8": 2, "int64": 7}
_RUNTIMES_OWN = "com.microsoft"
_OPERATOR_SETS = {"": 18, _RUNTIMES_OWN: 1}
_IR_VERSION = 8
_ZERO = 128

# Each row is rounded to eight bits on a scale of its own, so that one draft cannot blur another.
_PRODUCT = f"""
    sizes = Abs rows
    largest = ReduceMax sizes last_axis
    reach = Max largest least
    levelled = Div rows reach
    rounded = QuantizeLinear levelled step zero
    sums = {_RUNTIMES_OWN}:MatMulIntegerToFloat rounded matrix step scale zero zero
    product = Mul sums reach
"""
_ATTENTION = """
    likeness = MatMul queries keys
    biased = Add likeness bias
    shares = Softmax biased
    y = MatMul shares values
"""


class Linear:
    """A layer with 8-bit weights. Its input may be normalised first, and GELU may follow."""

    def __init__(
        self,
        matrix: NDArray[np.int8],
        scale: Array,
        bias: Array,
        norm: tuple[Array, Array] | None = None,
        *,
        gelu: bool = False,
    ) -> None:
        constants = {
            "matrix": matrix.T.view(np.uint8) ^ np.uint8(_ZERO),
            "scale": scale,
            "bias": bias,
            "step": np.array(1 / 127, np.float32),
            "zero": np.array(_ZERO, np.uint8),
            "least": np.array(1e-12, np.float32),
            "last_axis": np.array([-1], np.int64),
            **dict(zip(("gain", "shift"), norm or (), strict=False)),
        }
        first = "rows = LayerNormalization x gain shift" if norm else "rows = Identity x"
        last = f"y = {_RUNTIMES_OWN}:BiasGelu product bias" if gelu else "y = Add product bias"
        self._session = _session(f"{first}{_PRODUCT}{last}", ["x"], constants)

    def __call__(self, x: Array) -> Array:
        y: Array = self._session.run(["y"], {"x": x})[0]
        return y


def attend(queries: Array, keys: Array, values: Array, bias: Array) -> Array:
    """By head. The keys are columns, and the queries and values rows."""
    given = {"queries": queries, "keys": keys, "values": values, "bias": bias}
    y: Array = _attention().run(["y"], given)[0]
    return y


@cache
def _attention() -> onnxruntime.InferenceSession:
    return _session(_ATTENTION, ["queries", "keys", "values", "bias"], {})


def _session(
    steps: str, inputs: Sequence[str], constants: Mapping[str, NDArray[Any]]
) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # each would keep its peak
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(
        _model(steps, inputs, constants), options, ["CPUExecutionProvider"]
    )
    session._model_bytes = None  # a second copy of the weights, kept in case the provider changes
    return session


def _model(steps: str, inputs: Sequence[str], constants: Mapping[str, NDArray[Any]]) -> bytes:
    """The numbers are those of the fields in onnx.proto."""
    floats = _message({1: _message({1: _ELEMENT_TYPES["float32"]})})
    nodes = []
    for output, _, operator, *operands in map(str.split, steps.strip().splitlines()):
        domain, _, name = operator.rpartition(":")
        nodes.append(_message({1: operands, 2: output, 4: name, 7: domain}))
    tensors = [
        _message(
            {1: list(each.shape), 2: _ELEMENT_TYPES[each.dtype.name], 8: name, 9: each.tobytes()}
        )
        for name, each in constants.items()
    ]
    *takes, gives = (_message({1: name, 2: floats}) for name in (*inputs, "y"))
    graph = _message({1: nodes, 2: "layer", 5: tensors, 11: takes, 12: gives})
    sets = [_message({1: domain, 2: version}) for domain, version in _OPERATOR_SETS.items()]
    return _message({1: _IR_VERSION, 7: graph, 8: sets})


def _message(fields: Mapping[int, Any]) -> bytes:
    """Protocol Buffers' encoding, of whole numbers, strings, messages and lists of them."""
    parts = []
    for number, given in fields.items():
        for value in given if isinstance(given, list) else [given]:
            if isinstance(value, int):
                parts += [_varint(number << 3), _varint(value)]
            else:
                content = value.encode() if isinstance(value, str) else value
                parts += [_varint(number << 3 | 2), _varint(len(content)), content]
    return b"".join(parts)


def _varint(number: int) -> bytes:
    return bytes([number & 127 | 128]) + _varint(number >> 7) if number > 127 else bytes([number])
