"""Machine-translates WordNet's examples and SemCor into Romanian: training pairs that reach rare senses."""

import gzip
import re
import xml.etree.ElementTree as ET

import ctranslate2
from transformers import AutoTokenizer

from training.common import corpus, scratch
from wsdapps.lexicon.wordnet import builtin_wordnet

MODEL = "google-t5/t5-small"
LONGEST = 26  # words; the small translator drops clauses of longer sentences
CHUNK = 4096


def english_sentences() -> list[tuple[str, str]]:
    """Each sentence beside the synset or SemCor sentence id that says where its senses are."""
    wordnet = builtin_wordnet()
    rows = [(wordnet.synset_ids[row], text) for row in range(len(wordnet)) for text in wordnet.examples(row)]
    with gzip.open(corpus("senses/train/semcor.data.xml.gz")) as file:
        for sentence in ET.parse(file).iter("sentence"):
            if 4 <= len(sentence) <= LONGEST:
                text = " ".join(token.text or "" for token in sentence if token.text not in ("``", "''"))
                rows.append((sentence.attrib["id"], re.sub(r" (?=[,.;:?!]|'\w|n't)", "", text)))
    return rows


def main() -> None:
    converted = str(scratch("t5"))
    ctranslate2.converters.TransformersConverter(MODEL).convert(converted, quantization="int8", force=True)
    translator = ctranslate2.Translator(converted, intra_threads=1)
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    rows = english_sentences()
    with scratch("translated.tsv").open("w", encoding="utf-8") as output:
        for start in range(0, len(rows), CHUNK):
            chunk = rows[start : start + CHUNK]
            prompts = [f"translate English to Romanian: {text}" for _, text in chunk]
            pieces = [tokenizer.convert_ids_to_tokens(ids) for ids in tokenizer(prompts)["input_ids"]]
            results = translator.translate_batch(pieces, max_batch_size=96, beam_size=1, max_decoding_length=72)
            for (origin, english), result in zip(chunk, results, strict=True):
                ids = tokenizer.convert_tokens_to_ids(result.hypotheses[0])
                print(origin, tokenizer.decode(ids, skip_special_tokens=True), english, sep="\t", file=output)
            print(start, len(rows), flush=True)


if __name__ == "__main__":
    main()
