"""Python runs this at the start of every process in the miniature checkout.

It gives three packages tiny data, and logs the files that the process opens.
"""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from wsdapps.lexicon.compilers import rowordnet

# Each lemma, its English synset and its definition, and its forms.
WORDS = [line.split("\t") for line in Path(__file__).with_name("words.tsv").read_text("utf-8").splitlines()]
LEMMAS = {form: lemma for lemma, _, _, forms in WORDS for form in [lemma, *forms.split()]}

rowordnet.read_rowordnet = lambda _: [rowordnet.RomanianSynset(name, [lemma], text) for lemma, name, text, _ in WORDS]
sys.modules["wordfreq"] = SimpleNamespace(
    get_frequency_dict=lambda _: dict.fromkeys(LEMMAS, 1e-4), zipf_frequency=lambda *_: 4.0
)
_whole = DefaultDictionaryFactory.get_dictionary
DefaultDictionaryFactory.get_dictionary = lambda self, lang: LEMMAS if lang == "ro" else _whole(self, lang)

if sys.orig_argv[1] == "-m":
    _log = os.open(
        Path(__file__).with_name(f"opened by {' '.join(sys.orig_argv[2:])}"), os.O_WRONLY | os.O_CREAT | os.O_TRUNC
    )

    def _note(event, arguments):
        if event == "open" and not isinstance(arguments[0], int):
            kind = "wrote" if arguments[2] & (os.O_WRONLY | os.O_RDWR) else "read"
            os.write(_log, f"{kind}\t{os.fspath(arguments[0])}\n".encode())

    sys.addaudithook(_note)
