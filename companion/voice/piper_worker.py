"""Runs Piper in a process of its own, with the same requests as `pyttsx3_worker`."""

import json
import sys
import wave
from pathlib import Path

import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig


def main(model: str, pace: float) -> None:
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False  # it would keep all that the longest sentence needed
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.disable_prepacking", "1")  # a second copy of weights
    options.intra_op_num_threads = 2
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    voice = PiperVoice(
        session=onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]),
        config=PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
    )
    for line in sys.stdin:
        text, path = json.loads(line)
        with wave.open(path, "wb") as file:
            voice.synthesize_wav(text, file, SynthesisConfig(length_scale=1 / pace))
        print("done", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
