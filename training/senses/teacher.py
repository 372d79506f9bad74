"""Where the model that learned the sense table is kept."""

import hashlib
from pathlib import Path

from training.common import scratch
from wsdapps.lexicon.tables import LEXICONS

NAME_DIGITS = 12


def teacher_path() -> Path:
    """Named after the table and the vocabulary, so that it is not found once either has been replaced."""
    content = b"".join((LEXICONS / name).read_bytes() for name in ("encoder-senses.npy", "romanian-vocabulary.tsv.xz"))
    return scratch(f"teacher-{hashlib.sha256(content).hexdigest()[:NAME_DIGITS]}-encoder.onnx")
