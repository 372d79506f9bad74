"""English inflection, by lemminflect.

Loading lemminflect takes a quarter of a second, so the build stores its answers for the dictionary's
words. It is imported at run time only for a word that a user brings.
"""

# The Penn Treebank tags of the forms that each part of speech has.
FORMS = {"n": ["NNS"], "v": ["VBZ", "VBD", "VBN", "VBG"], "a": ["JJR", "JJS"], "r": ["RBR", "RBS"]}
_UNIVERSAL = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}


def inflections(word: str, pos: str) -> list[str]:
    """A word's `FORMS`, in order. One that it lacks, such as a comparative of *famous*, is empty."""
    if not word:
        return [""] * len(FORMS[pos])
    from lemminflect import getAllInflections, getAllInflectionsOOV

    forms = getAllInflections(word, _UNIVERSAL[pos])
    if not forms and pos in "nv":
        forms = getAllInflectionsOOV(word, _UNIVERSAL[pos])
    forms.setdefault("VBN", forms.get("VBD", ()))
    return [next(iter(forms.get(tag, ())), "") for tag in FORMS[pos]]


def head_of(phrase: str, pos: str) -> tuple[str, str, str]:
    """What stands before the word that inflects, that word, and what follows: take place, point of view."""
    if pos == "v":
        head, space, after = phrase.partition(" ")
        return "", head, space + after
    front, of, after = phrase.partition(" of ")
    before, space, head = front.rpartition(" ")
    return before + space, head, of + after
