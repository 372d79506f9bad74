"""Interlinear examples for LaTeX's gb4e package, glossed by the Leipzig rules: child-PL.DEF.GEN."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from typing import TextIO

from wsdapps.core.results import TranslatedWord
from wsdapps.outputs.common import MARKS, MEANINGS, Layout, Text, one_line, standing
from wsdapps.outputs.grammar import is_verbal
from wsdapps.outputs.lines import Cell, Line, source_lines

PREAMBLE = r"""% Compiles with pdflatex, xelatex or lualatex. The examples need only gb4e and \missing.
\documentclass[a4paper]{article}
\usepackage{iftex}
\iftutex\usepackage{fontspec}\else\usepackage[T1]{fontenc}\usepackage{lmodern}\fi
\usepackage[margin=25mm]{geometry}
\usepackage{gb4e}
\noautomath
\let\eachwordone\itshape
\setlength{\lineskip}{5pt} % between the rows of a long example
\newcommand{\missing}[1]{[U+#1]} % a character that the standard fonts lack
\begin{document}
\raggedright
"""
LONGEST_EXAMPLE = 200  # columns; gb4e sets an example in one paragraph, and TeX's memory is fixed
TENSES = {"Pres": "PRS", "Imp": "IPFV", "Past": "PST", "Pqp": "PLPRF"}
FORMS = {"Inf": "INF", "Ger": "GER", "Part": "PTCP"}
MOODS = {"Imp": "IMP", "Sub": "SBJV"}
AGREEMENT = {"Sing": "SG", "Plur": "PL", "Masc": "M", "Fem": "F"}
CASES = {"Nom": "NOM", "Acc": "ACC", "Dat": "DAT", "Gen": "GEN", "Dat,Gen": "GEN", "Voc": "VOC"}
# Small words that English does without, by what they do.
SILENT = {"să": "SBJV", "pe": "ACC", "de": "LNK", "al": "POSS", "cel": "DEF", "lui": "GEN", "nu": "NEG"}
KEY = {
    "1": "first person", "2": "second person", "3": "third person", "ACC": "accusative", "AUX": "auxiliary",
    "DAT": "dative", "DEF": "definite", "F": "feminine", "GEN": "genitive or dative (one form)", "GER": "gerund",
    "IMP": "imperative", "INF": "infinitive", "IPFV": "imperfect", "LNK": "linker", "M": "masculine",
    "NEG": "negation", "NOM": "nominative", "PL": "plural", "PLPRF": "pluperfect", "POSS": "possessive",
    "PRS": "present", "PST": "simple perfect", "PTCL": "particle", "PTCP": "participle", "REFL": "reflexive",
    "SBJV": "subjunctive", "SG": "singular", "VOC": "vocative",
}  # fmt: skip
_ESCAPES = {mark: "\\" + mark for mark in "#$%&_{}"} | {mark: f"{{{mark}}}" for mark in "[]*"}
_ESCAPES |= {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
}
_ESCAPES |= {'"': r"\textquotedbl{}", "‐": "-", "‑": "-", "―": "—", "−": "–", "ʼ": "’", "\u00ad": ""}
# Beyond the letters of Latin-1 and Latin Extended-A that T1 has, pdflatex stops at what it does not know.
_FOREIGN = re.compile("[^ -~¡-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’‚“”„†‡•…‰‹›€№™]")
_LIGATURE = re.compile(r"([-,<>'])(?=\1)")


def write_latex(texts: Iterable[Text], output: TextIO, layout: Layout) -> None:
    used: set[str] = set()
    output.write(PREAMBLE)
    for text in texts:
        if layout.several:
            output.write(f"\\section*{{{escaped(text.name)}}}\n")
        for line in source_lines(text.sentences):
            output.writelines(_example(line, used))
    key = [f"\\textsc{{{label.lower()}}}~{meaning}" for label, meaning in KEY.items() if label in used]
    key += [f"{escaped(MARKS[kind])}~{MEANINGS[kind]}" for kind in MARKS if kind in used]
    output.write("\n\\bigskip\\footnotesize\\null " + ";\n".join(key) + "\n\\end{document}\n")


def _example(line: Line, used: set[str]) -> Iterator[str]:
    columns = line.columns()
    yield "\\begin{exe}\n\\ex\n"
    for start in range(0, len(columns), LONGEST_EXAMPLE):
        stretch = columns[start : start + LONGEST_EXAMPLE]
        words = [escaped("".join(cell.text for cell in column)) for column in stretch]
        # Rule 2: an equals sign joins a clitic.
        glosses = ["=".join(_gloss(cell, used) for cell in column if cell.gloss) for column in stretch]
        yield (
            "\\gll "
            + "\\\\\n     ".join(" ".join(f"{{{part}}}" for part in row) for row in (words, glosses))
            + "\\\\\n"
        )
    if line.english:
        used.update(["doubtful"] * line.doubtful)
        english = textwrap.fill(escaped(line.english), 100, break_long_words=False, break_on_hyphens=False)
        yield f"\\glt ‘{english}’{' ?' * line.doubtful}\n"
    yield "\\end{exe}\n"


def _gloss(cell: Cell, used: set[str]) -> str:
    word = cell.word
    assert isinstance(word, TranslatedWord)
    if cell.continues:
        return escaped(cell.gloss)
    labels, kind = leipzig_labels(word), standing(word)
    used.update([kind], *(re.findall(r"\d|\D+", label) for label in labels))
    # Rule 4: full stops join the words that one word takes.
    meaning = escaped(".".join((word.gloss or "").split()))
    grammar = f"\\textsc{{{'.'.join(labels).lower()}}}" * bool(labels)
    joint = "-" if word.pos in ("NOUN", "PROPN", "ADJ", "VERB") else "."
    return joint.join(filter(None, [meaning, grammar])) + escaped(MARKS.get(kind, ""))


def leipzig_labels(word: TranslatedWord) -> list[str]:
    """Only what is marked: a noun's singular, indefinite and plain case go without saying."""
    feats = word.feats or next((token.feats for token in word.tokens if "VerbForm" in token.feats), {})
    person, number, gender = (
        feats.get("Person", ""),
        *(AGREEMENT.get(feats.get(name, ""), "") for name in ("Number", "Gender")),
    )
    case, definite = CASES.get(feats.get("Case", ""), ""), "DEF" * (feats.get("Definite") == "Def")
    if word.source in ("unknown", "number") or word.pos in ("ADP", "PART") or feats.get("NumType") == "Card":
        labels = ["INF" * (feats.get("PartType") == "Inf" and not word.gloss)]
    elif "Reflex" in feats:
        labels = ["REFL" * (not word.gloss), person + number, case]
    elif is_verbal(feats):
        form = (
            FORMS.get(feats.get("VerbForm", ""))
            or MOODS.get(feats.get("Mood", ""))
            or TENSES.get(feats.get("Tense", ""), "")
        )
        agrees = gender + number != "MSG"
        labels = ["AUX" * (word.pos == "AUX" and not word.gloss), form, gender * agrees, person + number * agrees]
    elif word.pos in ("NOUN", "PROPN"):
        labels = [number * (number == "PL"), definite, case]
    elif feats.get("PronType") == "Prs" and "Poss" not in feats:
        labels = [person + number, gender, case]
    else:
        labels = ["POSS" * ("Poss" in feats and not word.gloss), gender, number, definite, case]
    found = [label for label in labels if label]
    return found if found or word.gloss else [SILENT.get(word.lemma, "AUX" if word.pos == "AUX" else "PTCL")]


def escaped(text: str) -> str:
    """Text that TeX prints and never obeys."""
    letters = unicodedata.normalize("NFC", one_line(text))
    text = "".join(_ESCAPES.get(letter, letter) for letter in letters)
    return _LIGATURE.sub(r"\1\\null{}", _FOREIGN.sub(lambda match: f"\\missing{{{ord(match[0]):04X}}}", text))
