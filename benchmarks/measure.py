"""Times one system on one input, in this process: `measure.py SYSTEM FILE SECONDS`.

It runs in the peers' environment as well as ours, so each system imports what it needs itself. Work
stops after SECONDS, and is timed in processor time. Start-up is left out here and timed from outside.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
# A system turns an input into JSON lines, each with the number of words or pairs that it covers.
System = Callable[[str], Iterator[tuple[str, int]]]


def nltk_lesk() -> System:
    from nltk import pos_tag, sent_tokenize, word_tokenize
    from nltk.wsd import lesk

    def run(text: str) -> Iterator[tuple[str, int]]:
        for paragraph in text.split("\n\n"):
            for sentence in sent_tokenize(paragraph):
                words, senses = word_tokenize(sentence), []
                for word, tag in pos_tag(words):
                    pos = {"N": "n", "V": "v", "J": "a", "R": "r"}.get(tag[0])
                    sense = lesk(words, word, pos) if pos else None
                    senses.append([word, sense and sense.name(), sense and sense.definition()])
                yield json.dumps(senses), len(sentence.split())

    return run


def pywsd_lesk() -> System:
    import wn
    from nltk import sent_tokenize

    wn.config.data_directory = Path(sys.prefix, "wn")
    wn.download = lambda *_, **__: None
    import pywsd

    pywsd._wordnet.LEXICON = "omw-en"

    def run(text: str) -> Iterator[tuple[str, int]]:
        for paragraph in text.split("\n\n"):
            for sentence in sent_tokenize(paragraph):
                senses = [[word, sense and sense.id] for word, sense in pywsd.disambiguate(sentence)]
                yield json.dumps(senses), len(sentence.split())

    return run


def transformers_model(batch: str) -> System:
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    torch.set_num_threads(1)
    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModelForSequenceClassification.from_pretrained(MODEL)
    model.float()  # its weights are stored in 16 bits, which most processors run more slowly

    def run(text: str) -> Iterator[tuple[str, int]]:
        pairs = list(map(json.loads, text.splitlines()))
        for start in range(0, len(pairs), int(batch)):
            chunk = pairs[start : start + int(batch)]
            texts, hypotheses = ([pair[key] for pair in chunk] for key in ("text", "hypothesis"))
            with torch.inference_mode():
                logits = model(**tokenizer(texts, hypotheses, padding=True, return_tensors="pt")).logits
            yield json.dumps(logits.tolist()), len(chunk)

    return run


def analyser(command: str, method: str, height: str = "") -> System:
    import wsdapps
    from wsdapps.outputs.exports import json_line

    translator = partial(wsdapps.Translator, glosses_only=command == "glosses")
    make: Any = wsdapps.Disambiguator if command == "disambiguate" else translator
    engine = make(method, height=int(height) if height else None)
    return lambda text: ((json_line(sentence), len(sentence.text.split())) for sentence in engine.sentences(text))


def checker(method: str) -> System:
    import wsdapps
    from wsdapps.outputs.exports import json_line

    engine: Any = wsdapps.EntailmentChecker("combined" if method == "model" else method)
    step = (lambda *pair: engine.model.logits(*pair).tolist()) if method == "model" else engine
    return lambda text: ((json_line(step(p["text"], p["hypothesis"])), 1) for p in map(json.loads, text.splitlines()))


def load(name: str) -> tuple[System, str]:
    """The system, and an input that makes it finish loading."""
    kind, *options = name.split(":")
    if kind in ("entail", "transformers"):
        pair = json.dumps({"text": "Birds sang.", "hypothesis": "Birds made a sound."})
        return (checker if kind == "entail" else transformers_model)(*options), pair
    peers = {"nltk": nltk_lesk, "pywsd": pywsd_lesk}
    return peers[kind]() if kind in peers else analyser(kind, *options), "Birds sang a song."


def main(name: str, path: str, seconds: str) -> None:
    system, warm_up = load(name)
    list(system(warm_up))
    text, done = Path(path).read_text(encoding="utf-8"), 0
    with open(os.devnull, "w", encoding="utf-8") as output:
        began, deadline = time.process_time(), time.monotonic() + float(seconds)
        for line, count in system(text):
            output.write(line)
            done += count
            if time.monotonic() > deadline:
                break
    print(json.dumps([done, time.process_time() - began]))


if __name__ == "__main__":
    main(*sys.argv[1:])
