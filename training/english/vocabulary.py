"""Cuts the English base model's vocabulary to the pieces in Latin letters."""

import lzma

from training.common import BaseModel
from training.encoders.letters import is_latin
from wsdapps.lexicon.tables import LEXICONS, read_table

BASE = BaseModel("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
PATH = LEXICONS / "english-vocabulary.tsv.xz"
SPECIAL = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "[MASK]"]  # in the order of `pieces.START` to `MASK`


def base_pieces() -> list[str]:
    return BASE.file("vocab.txt").read_text(encoding="utf-8").rstrip("\n").split("\n")


def base_rows() -> list[int]:
    """Where each of our pieces stands in the base model's vocabulary."""
    row_of = {piece: row for row, piece in enumerate(base_pieces())}
    return [row_of[piece] for (piece,) in read_table(PATH)]


def main() -> None:
    pieces = [p for p in base_pieces() if all(map(is_latin, p)) and not (p[0] == "[" and p[1:])]
    PATH.write_bytes(lzma.compress("\n".join([*SPECIAL, *pieces]).encode()))


if __name__ == "__main__":
    main()
