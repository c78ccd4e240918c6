"""Loads the networks that look at pictures."""

from pathlib import Path
from typing import Any


def network(file: Path) -> Any:
    import onnxruntime  # which is slow to load

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # it would keep the largest picture's memory for good
    options.enable_mem_pattern = False  # it helps only where every picture has one size
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
