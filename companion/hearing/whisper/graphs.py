"""The ONNX graphs that `kernels` runs. They hold no weights, only places for them."""

from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper
from onnx.helper import make_node

_RUNTIMES_OWN = "com.microsoft"
_OPERATOR_SETS = [helper.make_opsetid("", 18), helper.make_opsetid(_RUNTIMES_OWN, 1)]
_IR_VERSION = 8


def linear(constants: Mapping[str, NDArray[Any]], *, gelu: bool) -> bytes:
    """A layer. Each row is rounded to eight bits on its own scale, so no draft blurs another."""
    factors = ["rounded", "matrix", "step", "scale", "zero", "zero"]
    nodes = [
        make_node("LayerNormalization", ["x", "gain", "shift"], ["rows"])
        if "gain" in constants
        else make_node("Identity", ["x"], ["rows"]),
        make_node("Abs", ["rows"], ["sizes"]),
        make_node("ReduceMax", ["sizes", "last_axis"], ["largest"]),
        make_node("Max", ["largest", "least"], ["reach"]),
        make_node("Div", ["rows", "reach"], ["levelled"]),
        make_node("QuantizeLinear", ["levelled", "step", "zero"], ["rounded"]),
        make_node("MatMulIntegerToFloat", factors, ["sums"], domain=_RUNTIMES_OWN),
        make_node("Mul", ["sums", "reach"], ["product"]),
        make_node("BiasGelu", ["product", "bias"], ["y"], domain=_RUNTIMES_OWN)
        if gelu
        else make_node("Add", ["product", "bias"], ["y"]),
    ]
    return _model(nodes, ["x"], [_place_for(name, each) for name, each in constants.items()])


def attention() -> bytes:
    nodes = [
        make_node("MatMul", ["queries", "keys"], ["likeness"]),
        make_node("Add", ["likeness", "bias"], ["biased"]),
        make_node("Softmax", ["biased"], ["shares"]),
        make_node("MatMul", ["shares", "values"], ["y"]),
    ]
    return _model(nodes, ["queries", "keys", "values", "bias"], [])


def _place_for(name: str, array: NDArray[Any]) -> TensorProto:
    kind = helper.np_dtype_to_tensor_dtype(array.dtype)
    place = TensorProto(name=name, data_type=kind, dims=array.shape, data_location="EXTERNAL")
    place.external_data.add(key="location", value=name)
    return place


def _model(nodes: list[NodeProto], inputs: Sequence[str], places: list[TensorProto]) -> bytes:
    *takes, gives = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in (*inputs, "y")
    )
    graph = helper.make_graph(nodes, "layer", takes, [gives], places)
    model = helper.make_model(graph, ir_version=_IR_VERSION, opset_imports=_OPERATOR_SETS)
    return bytes(model.SerializeToString())
