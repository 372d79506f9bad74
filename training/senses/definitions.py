"""Embeds "lemmas: definition" for every synset with a strong, frozen sentence encoder."""

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from training.common import BaseModel, scratch
from wsdapps.lexicon.wordnet import builtin_wordnet

BASE = BaseModel("sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130")
MOST_LEMMAS, MOST_PIECES = 3, 36
BATCH, REPORT_EVERY = 64, 6400


def main() -> None:
    torch.set_num_threads(1)
    wordnet = builtin_wordnet()
    texts = [f"{', '.join(wordnet.members(row)[:MOST_LEMMAS])}: {text}" for row, text in enumerate(wordnet.definitions)]
    tokenizer = AutoTokenizer.from_pretrained(BASE.name, revision=BASE.revision)
    model = AutoModel.from_pretrained(BASE.name, revision=BASE.revision, dtype=torch.bfloat16).eval()
    pieces = tokenizer(texts, truncation=True, max_length=MOST_PIECES)["input_ids"]
    order = np.argsort([len(row) for row in pieces], kind="stable")
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float16)
    with torch.inference_mode():
        for start in range(0, len(order), BATCH):
            rows = order[start : start + BATCH]
            batch = tokenizer.pad({"input_ids": [pieces[row] for row in rows]}, return_tensors="pt")
            total = (model(**batch).last_hidden_state.float() * batch["attention_mask"][..., None]).sum(1)
            vectors[rows] = torch.nn.functional.normalize(total).numpy()
            if start % REPORT_EVERY == 0:
                print(f"{start}/{len(order)}", flush=True)
    np.save(scratch("definitions.npy"), vectors)


if __name__ == "__main__":
    main()
