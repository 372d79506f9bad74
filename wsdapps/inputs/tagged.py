"""Reads text that is already split into words: the standard WSD evaluation XML, and CoNLL-U."""

import xml.etree.ElementTree as ET
from pathlib import Path
from typing import NamedTuple

from wsdapps.core.errors import WsdappsError
from wsdapps.core.lattice import TAG_NUMBERS
from wsdapps.core.results import Token
from wsdapps.inputs.conllu import TreebankSentence, read_conllu
from wsdapps.inputs.reading import ending_of, name_of, read_bytes, read_text

OLDER_TAGS = {".": "PUNCT", "PRT": "PART", "CONJ": "CCONJ"}
AUXILIARIES = frozenset(
    "be is are was were been being am have has had do does did can could will would may might must shall should".split()
)


class TaggedText(NamedTuple):
    name: str
    sentences: list[list[Token]]
    instances: dict[tuple[int, int], str]  # the id of each word to be scored, by sentence and place


def is_tagged(path: Path) -> bool:
    return ending_of(path) in (".xml", ".conllu")


def read_tagged(path: Path, encoding: str | None = None) -> list[TaggedText]:
    if ending_of(path) == ".conllu":
        return [TaggedText(name_of(path), list(map(tokens_of, read_conllu(path, "english", encoding))), {})]
    root = parse_xml(path, encoding)
    texts = [_read_text_element(text, path) for text in root.iter("text")]
    if not texts or not any(text.sentences for text in texts):
        raise WsdappsError(
            f"{name_of(path)} is not WSD evaluation XML: it needs <text>, <sentence> and <instance> elements."
        )
    return texts


def tokens_of(sentence: TreebankSentence) -> list[Token]:
    return [Token(word.form, word.pos, word.lemma) for word in sentence.words]


def parse_xml(path: Path, encoding: str | None = None) -> ET.Element:
    try:
        return ET.fromstring(read_text(path, "english", encoding) if encoding else read_bytes(path))
    except (ET.ParseError, LookupError, ValueError) as error:
        raise WsdappsError(f"{name_of(path)} is not well-formed XML: {error}.") from None


def _read_text_element(text: ET.Element, path: Path) -> TaggedText:
    found = TaggedText(text.get("source") or text.get("id") or "", [], {})
    for sentence in text.iter("sentence"):
        tokens: list[Token] = []
        for element in sentence:
            word, lemma, tag = " ".join((element.text or "").split()), element.get("lemma"), element.get("pos")
            tag = tag and (tag if tag in TAG_NUMBERS else OLDER_TAGS.get(tag))
            if element.tag == "instance":
                if not word or not element.get("id"):
                    raise WsdappsError(
                        f"{name_of(path)}: an instance in sentence {sentence.get('id')} lacks its word or its id."
                    )
                found.instances[len(found.sentences), len(tokens)] = element.attrib["id"]
            elif tag == "VERB" and word.lower() in AUXILIARIES:
                tag = "AUX"
            if word:
                tokens.append(Token('"' if word in ("``", "''") else word, tag or None, lemma))
        found.sentences.append(tokens)
    return found
