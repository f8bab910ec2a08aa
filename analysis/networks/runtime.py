"""ONNX sessions. Work is spread over processes, so each runs on one thread."""

from functools import cache
from pathlib import Path

import onnxruntime


@cache
def session(model: Path | bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
