"""Embeds "lemmas: definition" for every synset with a strong, frozen sentence encoder."""

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from training.common import scratch
from wsdapps.lexicon.wordnet import builtin_wordnet

MODEL = "sentence-transformers/all-mpnet-base-v2"
BATCH = 64


def main() -> None:
    torch.set_num_threads(1)
    wordnet = builtin_wordnet()
    texts = [f"{', '.join(wordnet.members(row)[:3])}: {wordnet.definitions[row]}" for row in range(len(wordnet))]
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModel.from_pretrained(MODEL, dtype=torch.bfloat16).eval()
    pieces = tokenizer(texts, truncation=True, max_length=36)["input_ids"]
    order = np.argsort([len(row) for row in pieces], kind="stable")
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float16)
    with torch.inference_mode():
        for start in range(0, len(order), BATCH):
            rows = order[start : start + BATCH]
            batch = tokenizer.pad({"input_ids": [pieces[row] for row in rows]}, return_tensors="pt")
            total = (model(**batch).last_hidden_state.float() * batch["attention_mask"][..., None]).sum(1)
            vectors[rows] = torch.nn.functional.normalize(total).numpy()
            if start % (100 * BATCH) == 0:
                print(start, flush=True)
    np.save(scratch("glosses.npy"), vectors)


if __name__ == "__main__":
    main()
