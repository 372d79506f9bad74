"""How Romanian is typed: abbreviations, ordinals in figures, and what counts as one run of letters."""

import re
from itertools import pairwise

from wsdapps.languages.tokens import APOSTROPHES, HYPHENS, IS_SIGN, WORD, Abbreviations, token_pattern

ABBREVIATIONS = Abbreviations(
    titles="""dl dna dra dlui dnei dr prof ing conf lect acad av arh pr sf col lt mr mrs st
        nr str bd bdul blvd jud com mun ex cf vs aprox cca""",
    numbered="""art alin lit pct cap pag p pp vol fig tab sec tel bl sc et ap sect
        ian feb febr mar apr iun iul aug sep sept oct nov dec""",
    inner="""dvs pt ptr pag art alin lit vol tel bl sc ap et min max mil mld buc resp ed trad obs
        ian feb febr apr iun iul aug sept oct nov dec""",
    final="etc ș.a.m.d ş.a.m.d s.a.m.d ș.a ş.a î.hr d.hr i.hr s.u.a u.e o.n.u s.r.l",
    open="jr",
    openers="""eu tu el ea noi voi ei ele mă ma te se ne vă va îmi imi îți iti îi îl le își isi mi ți l s n m
        am ai a au are avem este e era erau sunt vom vor ar nu da dar iar și si însă insa sau ori deci că ca dacă daca
        când cand unde cum ce cine care de din în in într la pe cu pentru prin după dupa fără fara până pana
        un o niște acest această acesta aceasta asta apoi acum atunci aici acolo azi ieri mâine maine mai așa asa
        totuși astfel toți toate tot fiecare nimeni""",
    labels="""vitamina vitaminei litera grupa clasa categoria seria anexa varianta punctul planul tip tipul blocul
        scara corpul sala poarta hepatita""",
)
# What is read aloud for those that the dictionary would not know. Each is written with a full stop.
SPOKEN = {
    short + ".": word
    for short, word in (
        pair.split("=")
        for pair in """dra=domnișoara dlui=domnului dnei=doamnei dr=doctor prof=profesor ing=inginer conf=conferențiar
        lect=lector acad=academician av=avocat arh=arhitect pr=preot sf=sfântul col=colonel lt=locotenent str=strada
        bd=bulevardul bdul=bulevardul blvd=bulevardul jud=județul com=comuna mun=municipiul ex=exemplu cf=conform
        aprox=aproximativ cca=circa art=articol alin=alineat lit=literă pct=punct cap=capitol pag=pagină p=pagină
        pp=pagini vol=volum fig=figură tab=tabel sec=secol tel=telefon bl=bloc sc=scară et=etaj ap=apartament
        sect=sector pt=pentru ptr=pentru max=maximum mil=milioane mld=miliarde buc=bucăți resp=respectiv ed=ediție
        trad=traducere obs=observație ian=ianuarie feb=februarie febr=februarie mar=martie apr=aprilie iun=iunie
        iul=iulie aug=august sep=septembrie sept=septembrie oct=octombrie nov=noiembrie dec=decembrie""".split()
    )
} | {"ș.a.": "etc.", "ș.a.m.d.": "etc.", "s.a.m.d.": "etc.", "î.hr.": "BC", "i.hr.": "BC", "d.hr.": "AD"}
# Subtitles and old fonts: Windows-1250 that was once taken for Windows-1252, and saved so.
MISREAD_LETTERS = str.maketrans("ºªþÞãÃ", "șȘțȚăĂ")
PATTERN = token_pattern(
    ABBREVIATIONS,
    first=rf"[Aa][ ][IVL][{HYPHENS}]a\b",  # without the article, V-a and I-a are a pronoun and a verb
    # A word may have lost its last letter to an apostrophe (las'); the splitter tells that from a closing quote.
    extra=rf"{WORD}[{APOSTROPHES}](?!['’]) | (?<=lit\.\s)[a-z]\)",
)

_ORDINAL = re.compile(r"(?:[Aa] )?(?:([1-9]\d{0,3})|([IVXLC]{1,8}))-(a|lea)")
_FEMININE = "întâia doua treia patra cincea șasea șaptea opta noua zecea".split()
_MASCULINE = "întâiul doilea treilea patrulea cincilea șaselea șaptelea optulea nouălea zecelea".split()
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_OPENERS = frozenset('"„“«-–—:(•◦▪*+#_')


def ordinal(run: str) -> str | None:
    """II-a as doua. Above ten, where English too writes figures, XIX-lea as 19th."""
    if not (match := _ORDINAL.fullmatch(run)) or run in ("I-a", "V-a", "L-a", "C-a"):
        return None
    values = [_ROMAN[letter] for letter in match[2] or ""]
    number = int(match[1] or sum(-value if value < after else value for value, after in pairwise([*values, 0])))
    if number <= len(_FEMININE):
        return (_FEMININE if match[3] == "a" else _MASCULINE)[number - 1]
    return str(number) + ("th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th"))


def opens_phrase(form: str) -> bool:
    """Whether any word would have a capital after this token: a quotation mark, a dash, a list's marker."""
    return not form.isalpha() and (_OPENERS.issuperset(form) or IS_SIGN(form) is not None)
