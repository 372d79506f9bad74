"""How faithful and how fast the English line is: `python benchmarks/line.py FILE.tsv...`, with the `train` extra.

Each file has Romanian, tab, English. The peer is flan-t5-base, translating greedily in CTranslate2's int8 in batches.
Both run on one thread, in turns, so that a busy machine slows both alike.
"""

import argparse
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from huggingface_hub import snapshot_download
from tokenizers import Tokenizer

from wsdapps import Translator
from wsdapps.evaluation.words import content_words

PEER, REVISION = "google/flan-t5-base", "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2"
TURN, PEER_BATCH = 128, 32  # sentences


def peer(folder: str) -> Callable[[list[str]], object]:
    import ctranslate2

    source = snapshot_download(PEER, revision=REVISION, allow_patterns=["*.json", "*.model", "model.safetensors"])
    ctranslate2.converters.TransformersConverter(source).convert(folder, quantization="int8", force=True)
    model = ctranslate2.Translator(folder, compute_type="int8", intra_threads=1)
    tokenizer = Tokenizer.from_file(f"{source}/tokenizer.json")

    def translate(texts: list[str]) -> object:
        prompts = [tokenizer.encode(f"translate Romanian to English: {text}").tokens for text in texts]
        return model.translate_batch(prompts, beam_size=1, max_batch_size=PEER_BATCH)

    return translate


def print_faithfulness(texts: list[str]) -> None:
    counts = Counter[str]()
    for sentence in Translator()("\n".join(texts), lines=True):
        glosses = content_words(" ".join(word.gloss or "" for word in sentence.words if word.part_of is None))
        line = content_words(sentence.translation)
        counts.update(glosses=glosses.total(), missing=(glosses - line).total(), doubtful=sentence.doubtful)
        counts.update(written=line.total(), added=(line - glosses).total())
    print(f"content glosses missing from the line: {counts['missing'] / counts['glosses']:.1%}")
    print(f"content words added: {counts['added'] / counts['written']:.1%}")
    print(f"doubtful lines: {counts['doubtful']} of {len(texts)}")


def print_speeds(texts: list[str]) -> None:
    whole, glossing = Translator(), Translator(glosses_only=True)
    with tempfile.TemporaryDirectory() as folder:
        systems = {
            PEER: peer(folder),
            "translate": lambda turn: whole("\n".join(turn), lines=True),
            "translate --glosses-only": lambda turn: glossing("\n".join(turn), lines=True),
        }
    seconds = dict.fromkeys(systems, 0.0)
    for system in systems.values():
        system(["Bună ziua."])
    for start in range(0, len(texts), TURN):
        for name, system in systems.items():
            began = time.process_time()
            system(texts[start : start + TURN])
            seconds[name] += time.process_time() - began
    words = sum(len(text.split()) for text in texts)
    for name, spent in seconds.items():
        print(f"{name}: {words / spent:,.0f} words a CPU second, {seconds[PEER] / spent:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--every", type=int, default=8, help="take one sentence in this many")
    arguments = parser.parse_args()
    texts = [row.split("\t")[0] for path in arguments.files for row in path.read_text(encoding="utf-8").splitlines()]
    print_speeds(texts[:: arguments.every])
    print_faithfulness(texts[1 :: arguments.every])


if __name__ == "__main__":
    main()
