"""Builds ONNX graphs operator by operator."""

from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

# ONNX Runtime's own fused operators
CONTRIBUTED = ("DynamicQuantizeMatMul", "FastGelu", "FusedMatMul", "Gelu", "MatMulNBits", "MultiHeadAttention")


class Graph:
    def __init__(self, *, external: bool = False) -> None:
        """With `external`, matrices stay out of the graph and are handed to the session from `weights`."""
        self.weights: dict[str, Any] = {}
        self._external = external
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Inputs are the names of earlier results, or constants. Returns the name of the result."""
        return self.add_with_outputs(1, operator, *inputs, **attributes)[0]

    def add_with_outputs(self, count: int, operator: str, *inputs: Any, **attributes: Any) -> list[str]:
        names = [value if isinstance(value, str) else self._constant(np.asarray(value, order="C")) for value in inputs]
        results = [f"n{len(self._nodes)}.{place}" for place in range(count)]
        domain = "com.microsoft" if operator in CONTRIBUTED else ""
        self._nodes.append(helper.make_node(operator, names, results, domain=domain, **attributes))
        return results

    def add_and_norm(self, first: str, second: str, gain: Any, shift: Any, epsilon: float) -> str:
        return self.add("LayerNormalization", self.add("Add", first, second), gain, shift, epsilon=epsilon)

    def _constant(self, array: Any) -> str:
        name = f"c{len(self._constants)}"
        if self._external and array.ndim > 1:
            self.weights[name] = array
            tensor = TensorProto(
                name=name, dims=array.shape, data_type=TensorProto.FLOAT, data_location=TensorProto.EXTERNAL
            )
            tensor.external_data.add(key="location", value="memory")
        else:
            tensor = numpy_helper.from_array(array, name)
        self._constants.append(tensor)
        return name

    def serialised(self, inputs: dict[str, tuple[Any, list[int | str]]], result: str) -> bytes:
        declared = [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape)
            for name, (dtype, shape) in inputs.items()
        ]
        outputs = [helper.make_tensor_value_info(result, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "wsdapps", declared, outputs, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()  # type: ignore[no-any-return]
