"""Real results with one word changed, so that a test of a view does not hang on what the models choose."""

import io

from conftest import translator
from msgspec.structs import replace

from wsdapps.outputs.common import Layout, Text
from wsdapps.outputs.writers import writer


def feats(written):
    return dict(pair.split("=") for pair in written.split())


COPIILOR = {"gloss": "child", "feats": feats("Case=Dat,Gen Definite=Def Gender=Masc Number=Plur")}


def glossed(text, **options):
    """Quick, for tests that do not read the English line."""
    return translator("first", glosses_only=True)(text, **options)


def retold(text, **changes):
    """The translation of one sentence, with other values in its first word."""
    document = glossed(text)
    [sentence] = document.sentences
    words = (replace(sentence.words[0], **changes), *sentence.words[1:])
    return replace(document, sentences=(replace(sentence, words=words),))


def rendered(format, document, layout=Layout()):  # noqa: B008
    stream = io.StringIO()
    writer(format)([Text("sample", document.sentences, document.text)], stream, layout)
    return stream.getvalue()
