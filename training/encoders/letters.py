"""Which letters the encoders' vocabularies keep."""

LATIN, PUNCTUATION_TO_EURO = range(0x250), range(0x2010, 0x20AD)


def is_latin(letter: str) -> bool:
    return ord(letter) in LATIN or ord(letter) in PUNCTUATION_TO_EURO
