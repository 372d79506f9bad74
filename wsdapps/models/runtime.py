"""ONNX Runtime, imported only when a model is about to run."""

import os
from pathlib import Path
from typing import Any


def onnx_runtime() -> Any:
    """The module, with its telemetry off. Import it nowhere else: the import alone stores a device id to upload."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    # If the calling program imported it first, the variable came too late; this keeps our sessions out of its events.
    onnxruntime.disable_telemetry_events()
    return onnxruntime


def open_session(graph: Path | bytes, weights: dict[str, Any] | None = None) -> Any:
    """A session on one thread: the inputs are small, and threads or processes above it scale better."""
    onnxruntime = onnx_runtime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    # Our graphs are fused already, and the runtime's own fusion of Add with LayerNormalization is eight times slower.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False  # every input has another length
    values = list(
        map(onnxruntime.OrtValue.ortvalue_from_numpy, (weights or {}).values())
    )  # alive until they are copied
    if weights:
        options.add_external_initializers(list(weights), values)
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
