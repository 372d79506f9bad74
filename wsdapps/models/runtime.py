"""ONNX Runtime, imported only when a model is about to run."""

import os
from pathlib import Path
from typing import Any


def open_session(graph: Path | bytes, weights: dict[str, Any] | None = None) -> Any:
    """A session on one thread: the inputs are small, and threads or processes above it scale better."""
    # Only this, set before the import, keeps the runtime from storing a device id and uploading it.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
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
