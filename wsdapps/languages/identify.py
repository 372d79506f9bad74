"""Tells when a text is plainly not in the language that it is about to be read as.

Small words say which language runs through a text, and our lexicons say how much of it we know. Names, quotations
and addresses are no evidence. Doubt always passes, so short, mixed and unaccented texts and word lists do.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from wsdapps.core.errors import WsdappsError
from wsdapps.core.spelling import bare, clean
from wsdapps.lexicon.dictionary import builtin_dictionary
from wsdapps.lexicon.wordnet import builtin_wordnet

# The commonest small words of each language, without the diacritics that Romanian shares.
_SMALL_WORDS = {
    "English": """the a an of and to in is are was were be been am it that this these those for on with as at by from
        or but not no he she they we you i me my his her their our your its him them us has have had will would can
        could should do does did there what which who when where how why if so than then all some about into out up
        don didn isn doesn t ll ve""",
    "Romanian": """si de la in a ai ale o un unei unui cu pe din nu ca sa se ce care este e sunt era fost am are au
        ar va vor voi mai pentru dar iar sau daca cand cum unde lui lor el ea ei ele eu tu noi ma te ne le il ii imi
        iti isi mi ti i l s m n fi fie prin dupa fara spre pana despre acest aceasta asta cel cea foarte doar tot
        toate meu mea tau ta aici acum azi da deci ori cine nici chiar inca sub peste intre as ati esti pt""",
    "French": """le la les un une des du de d l et est sont dans sur pour avec que qui qu ne n pas il elle ils elles
        nous vous je j tu on ce c cette ces au aux en a à été était ont par plus mais ou où son sa ses mon ma mes se s
        très y leur comme tout suis ai me te si beaucoup aujourd hui sans chez après avant aussi être fait tous peu""",
    "German": """der die das den dem des ein eine einen einem einer und ist sind war nicht mit von zu zum zur im in auf
        für ich du er sie es wir ihr sich auch aber dass wird werden hat haben habe nach bei aus am an wie noch sehr
        was so mein meine""",
    "Spanish": """el la los las un una de del y en que es son está están por para con no se su sus al lo le como pero
        más muy yo mi me te a o ha han fue este esta hay cuando sobre sin también si tu""",
    "Italian": """il lo la i gli le un una di del della dei delle e è che non per con in nel nella sul sulla a al alla
        ai da dal si sono ha ho hanno ma come più molto questo questa anche io mi ti ci se o era ne l noi lui tu
        nella alla degli perché""",
    "Portuguese": """o a os as um uma de do da dos das e é em no na nos nas que não para com por se ao mais muito eu
        ele ela você está são foi mas como seu sua meu minha este era""",
    "Dutch": """de het een en van is zijn was niet met op in te dat die voor ik je hij zij ze we er aan ook maar naar
        heeft hebben wordt bij uit om mijn""",
    "Hungarian": "a az egy és hogy nem van volt is de meg ez azt csak már még vagy mint én te mi nagyon el ma ha",
    "Polish": "i w z na do nie się jest są to że o a ale jak po od dla przez co tak ten ta był była bardzo czy ma",
}
SMALL_WORDS = {language: frozenset(words.split()) for language, words in _SMALL_WORDS.items()}
ANY_SMALL_WORD = frozenset().union(*SMALL_WORDS.values())
LETTERS = {"French": "éèêàùçôœ", "German": "äöüß", "Spanish": "áéíóúñ", "Italian": "àèéìòù", "Portuguese": "áéíóúãõçê"}
LETTERS |= {"Hungarian": "áéíóúöüőű", "Polish": "ąęłńóśźżć"}
CODES = {"english": "en", "romanian": "ro"}

STRETCHES, STRETCH = 8, 600  # a long text is judged by this many stretches of so many characters
FEWEST_WORDS = 4
FEWEST_WITHOUT_CLUES = 12  # different words, to refuse a text whose language has no list here
CLUES = 2  # different small words of the other language; a single letter, or another word of its own, counts half
OUTNUMBERED = 6  # foreign small words for each of our own
STRANGE_SHARE, UNKNOWN_SHARE = 0.6, 0.8  # of the words, with foreign small words among them and without
_NO_EVIDENCE = re.compile(r'"[^"\n]*"|[„“«][^„“”«»]*[“”»"]|<[^<>]*>|(?<!\S)\S*?(?:[\d@/_\\=]|\w\.\w)\S*')
_WORD = re.compile(r"[^\W\d_]+")
_OPENER = re.compile(r"(?:\A|[.!?\n])\W{0,9}([^\W\d_]+)[ '][a-zà-ț]")
_IN_RUNNING_TEXT = re.compile(r"\w \w+ \w")


def check_language(text: str, expected: str, name: str = "The text") -> None:
    """`expected` is a `Language`'s name."""
    if found := other_language(text, expected):
        raise WsdappsError(
            f"{name} seems to be in {found}, not {expected.title()}; "
            f"to read it as {expected.title()} all the same, add --lang {CODES[expected]}."
        )


def other_language(text: str, expected: str) -> str | None:
    """What a text is in, such as "French", "Greek script" or "another language", if plainly not in `expected`."""
    own, sample = expected.title(), _NO_EVIDENCE.sub(" ", _sample(text))
    if script := _other_script(sample):
        return f"{script} script"
    written = _WORD.findall(sample)
    if len(written) < FEWEST_WORDS:
        return None
    # A capital marks a name, but for a small word that opens a sentence and no name (Le Monde), or a shouted text.
    is_shouted = sample.isupper()
    openers = {word for word in _OPENER.findall(sample) if word.lower() in ANY_SMALL_WORD}
    words = [bare(typed.lower()) for typed in written if typed.islower() or typed in openers or is_shouted]
    rival = max(SMALL_WORDS, key=lambda language: (sum(_points_to(language, word) for word in words), language == own))
    theirs, ours = SMALL_WORDS[rival] - SMALL_WORDS[own], SMALL_WORDS[own] - SMALL_WORDS[rival]
    foreign, native = [word for word in words if word in theirs], sum(word in ours for word in words)
    if ANY_SMALL_WORD.issuperset(words) and len(words) < len(written):  # only those of names and titles
        return None
    knows, rival_knows = LEXICONS[own], LEXICONS.get(rival, partial(_points_to, rival))
    if foreign and len(foreign) >= OUTNUMBERED * native:
        telling = [word for word in words if word in theirs or not (knows(word) and rival_knows(word))]
        strange = [word for word in telling if word in theirs or not knows(word)]
        clues = sum(1 if word in theirs and len(word) > 1 else 0.5 * rival_knows(word) for word in set(strange))
        if clues >= CLUES and len(strange) >= max(STRANGE_SHARE * len(telling), FEWEST_WORDS - 1):
            return rival
    different = {word for word in words if len(word) > 2}
    if len(different) < FEWEST_WITHOUT_CLUES or len(_IN_RUNNING_TEXT.findall(sample)) < len(written) / 8:
        return None
    if sum(word in SMALL_WORDS[own] for word in words) * OUTNUMBERED > len(words):
        return None
    return "another language" if sum(not knows(w) for w in different) >= UNKNOWN_SHARE * len(different) else None


def english_or_romanian(text: str) -> str:
    """The likelier of our two languages, however short the text. A tie goes to English."""
    written = _WORD.findall(_sample(text))
    lead = 0.0
    for place, typed in enumerate(written):
        word, weight = typed.lower(), 0.5 * (place == 0) if typed.istitle() else 1  # a first word may be a name
        lead += weight * (_is_romanian(word) - _is_english(word))
        lead += weight * ((bare(word) in SMALL_WORDS["Romanian"]) - (word in SMALL_WORDS["English"]))
    return "romanian" if lead > 0 else "english"


def _points_to(language: str, word: str) -> bool:
    return word in SMALL_WORDS[language] or any(letter in word for letter in LETTERS.get(language, ""))


def _sample(text: str) -> str:
    if len(text) > STRETCHES * STRETCH:
        starts = range(0, len(text) - STRETCH + 1, len(text) // STRETCHES)
        text = "\n".join(text[start : start + STRETCH] for start in starts)
    return clean(text)


def _other_script(sample: str) -> str | None:
    scripts = [unicodedata.name(letter, "LATIN").split()[0] for letter in sample if letter.isalpha()]
    others = [script for script in scripts if script != "LATIN"]
    if len(others) < FEWEST_WITHOUT_CLUES or len(others) < UNKNOWN_SHARE * len(scripts):
        return None
    commonest = max(sorted(set(others)), key=others.count)
    return "Chinese" if commonest == "CJK" else commonest.title()


def _is_english(word: str) -> bool:
    """As a common word. WordNet's names and abbreviations (Maine, LA) spell too many foreign ones."""
    wordnet = builtin_wordnet()
    return word in SMALL_WORDS["English"] or any(
        lemma in wordnet.members(wordnet.synset_of[sense])
        for lemma, pos in wordnet.base_forms(word)
        for sense in wordnet.senses(lemma, pos)
    )


def _is_romanian(word: str) -> bool:
    return bare(word) in SMALL_WORDS["Romanian"] or any(f.tag != "PROPN" for f in builtin_dictionary().forms(word))


LEXICONS: dict[str, Callable[[str], bool]] = {"English": _is_english, "Romanian": _is_romanian}
