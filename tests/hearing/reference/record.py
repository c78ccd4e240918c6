"""Records what Hugging Face's Whisper, the reference, makes of synthesised speech.

Run it where flite, torch, transformers and soundfile are installed. It uses nothing of Companion.
"""

import json
import re
import subprocess
import tempfile
from pathlib import Path

import soundfile
import torch
import transformers

HERE = Path(__file__).parent
LINES = {  # voice: what it says, and the prompt
    "rms": ("venom toxicity", " Length. Girth. Venom toxicity. Speed."),
    "slt": ("one hundred and eighty miles per hour", ""),
    "awb": ("my length is rubbish", " Length. Girth."),
}
LIKELIEST = 4


def steps(size: str) -> dict[str, list[dict[str, float]]]:
    """At each step of the likeliest transcript, the likeliest tokens and their probabilities."""
    processor = transformers.WhisperProcessor.from_pretrained(f"openai/{size}")
    model = transformers.WhisperForConditionalGeneration.from_pretrained(f"openai/{size}").eval()
    number = processor.tokenizer.convert_tokens_to_ids
    end = number("<|endoftext|>")
    names = [
        token.replace("Ġ", " ") for token in processor.tokenizer.convert_ids_to_tokens(range(end))
    ]
    # Companion keeps only the tokens that are printable ASCII.
    kept = {n: name for n, name in enumerate(names) if re.fullmatch(r" ?[!-~]*", name)}
    kept[end] = "<end>"
    numbers, found = list(kept), {}
    for voice, (_, prompt) in LINES.items():
        samples, rate = soundfile.read(HERE / f"{voice}.flac")
        bands = processor(samples, sampling_rate=rate, return_tensors="pt").input_features
        sound = model.model.encoder(bands)
        tokens = processor.get_prompt_ids(prompt).tolist() if prompt else []
        tokens += number(["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"])
        found[voice] = []
        while tokens[-1] != end:
            logits = model(encoder_outputs=sound, decoder_input_ids=torch.tensor([tokens])).logits
            shares, places = logits[0, -1, numbers].softmax(0).topk(LIKELIEST)
            best = [numbers[place] for place in places]
            rounded = [round(share, 4) for share in shares.tolist()]
            found[voice].append(dict(zip((kept[n] for n in best), rounded, strict=True)))
            tokens.append(best[0])
    return found


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for voice, (line, _) in LINES.items():
            subprocess.run(["flite", "-voice", voice, "-t", line, "-o", f"{folder}/a"], check=True)
            soundfile.write(HERE / f"{voice}.flac", *soundfile.read(f"{folder}/a"))
    split = transformers.WhisperTokenizer.from_pretrained("openai/whisper-tiny").tokenize
    prompts = {v: [t.replace("Ġ", " ") for t in split(prompt)] for v, (_, prompt) in LINES.items()}
    with torch.no_grad():
        record = {
            "made with": f"transformers {transformers.__version__}, torch {torch.__version__}",
            "prompts": prompts,
            **{size: steps(size) for size in ("whisper-tiny", "whisper-base")},
        }
    (HERE / "outputs.json").write_text(json.dumps(record) + "\n")


if __name__ == "__main__":
    main()
