"""The network's arithmetic, as small ONNX graphs, which run on the processor's integer units.

Importing onnx would slow a game's start and add to its memory, so each graph is built only once,
usually as the model is installed, and kept. The weights are put in as it is loaded.
Weights are unsigned: signed ones overflow on x86 processors that lack VNNI.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from companion.base import paths
from companion.storage.files import whole_file

Array = NDArray[np.float32]

_KEPT_IN = "whisper-graphs-1"  # raise the number when a graph changes
_ZERO = 128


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
            "matrix": np.ascontiguousarray(matrix.T.view(np.uint8) ^ np.uint8(_ZERO)),
            "scale": scale,
            "bias": bias,
            "step": np.array(1 / 127, np.float32),
            "zero": np.array(_ZERO, np.uint8),
            "least": np.array(1e-12, np.float32),
            "last_axis": np.array([-1], np.int64),
            **dict(zip(("gain", "shift"), norm or (), strict=False)),
        }
        name = "-".join(map(str, ("linear", *matrix.shape, bool(norm), gelu)))
        self._session = _session(name, constants, gelu=gelu)

    def __call__(self, x: Array) -> Array:
        y: Array = self._session.run(["y"], {"x": x})[0]
        return y


def attend(queries: Array, keys: Array, values: Array, bias: Array) -> Array:
    """Attention, by head. The keys are columns, and the queries and values rows."""
    given = {"queries": queries, "keys": keys, "values": values, "bias": bias}
    y: Array = _attention().run(["y"], given)[0]
    return y


@cache
def _attention() -> onnxruntime.InferenceSession:
    return _session("attention", {})


def _session(
    name: str, constants: Mapping[str, NDArray[Any]], *, gelu: bool = False
) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # each would keep its peak
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    weights = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, constants.values()))
    if weights:
        options.add_external_initializers(list(constants), weights)  # the session copies them
    path = paths.home() / _KEPT_IN / f"{name}.onnx"
    with suppress(Exception):  # it is missing or damaged, and the library's errors have no base
        return onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
    from companion.hearing.whisper import graphs

    graph = graphs.linear(constants, gelu=gelu) if constants else graphs.attention()
    with suppress(OSError):  # a full disk costs only time
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as partial:
            partial.write_bytes(graph)
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
