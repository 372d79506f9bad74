"""Parts a Romanian run of letters, hyphens and apostrophes into its words."""

import re
from itertools import pairwise

from wsdapps.core.spelling import bare, clean
from wsdapps.languages.base import symbol
from wsdapps.languages.romanian_spelling import completions
from wsdapps.languages.romanian_typography import MISREAD_LETTERS, SPOKEN, ordinal
from wsdapps.languages.romanian_words import Words
from wsdapps.languages.tokens import HYPHENS, Pieces, as_typed

# Foreign words and acronyms take their article after a hyphen: site-ul, ONG-urile, al XIX-lea.
ENDING = re.compile(r"(?:ul|ului|uri|urile|urilor|lea)\Z")
LOST_I = re.compile(r"[nm][^aeiouăâî]|n$")  # în- and îm- lose their vowel after another: te-ntreabă
VOWELS = "aeiouăâî"


class Splitter:
    def __init__(self, words: Words) -> None:
        self._words = words

    def split(self, run: str) -> Pieces:
        if run[1:] and run[0].isalpha() and re.search("[ºªþÞ]", run):
            run = run.translate(MISREAD_LETTERS)
        whole = clean(run)
        if spoken := SPOKEN.get(whole.lower()) if whole[1:] != "." or whole.islower() else None:
            return ((0, len(run), spoken),)
        if number := ordinal(whole):
            return ((0, 1, run[0]), (2, len(run), number)) if " " in run else ((0, len(run), number),)
        return as_typed(run, self._split, self._keeps_hyphen)

    def _keeps_hyphen(self, before: str, after: str) -> bool:
        """At a line's end. No word is broken within a syllable, so ne-am is never neam."""
        words, joined = self._words, before + after
        may_be_broken = min(len(before), len(after)) > 1 and len(re.findall(f"[{VOWELS}y]+", joined)) > 1
        if not may_be_broken or words.is_listed(f"{before}-{after}"):
            return True
        if words.is_listed(joined):
            return False
        if ENDING.match(after):
            return True
        is_host = words.is_listed(before) or words.is_function_word(before)
        return (is_host and self._leans_left(after)) or (
            (words.is_function_word(before + "-") or (is_host and min(len(before), len(after)) > 2))
            and words.is_listed(after)
        )

    def _split(self, run: str) -> Pieces:
        """Hyphens part clitics from their host (s-a, dă-mi-l, te-ntreabă) and leave compounds whole (nord-est)."""
        whole = clean(run).strip() or run
        if whole[1:].endswith("'") and whole[0].isalnum():
            return self._before_apostrophe(run)
        spans = [match.span() for match in re.finditer(f"[^{HYPHENS}'’ʼ]+", run)]
        parts = [clean(run[start:end]).strip() or run[start:end] for start, end in spans]
        if len(parts) < 2 or symbol(whole) or self._words.is_function_word(whole) or ENDING.match(parts[-1].lower()):
            return ((0, len(run), whole),)
        if "'" in whole and self._words.listed_variants(whole.lower()):  # dom'le
            return ((0, len(run), whole),)
        leans_left = [place > 0 and self._leans_left(part) for place, part in enumerate(parts)]
        has_clitic = any(leans_left) or any(self._words.is_function_word(part + "-") for part in parts[:-1])
        has_clitic = has_clitic or all(map(self._words.is_function_word, parts))
        is_name = all(part.istitle() for part in parts)
        if not has_clitic and (is_name or self._words.is_listed(whole.lower())):
            return ((0, len(run), whole),)
        if self._is_broken_word(parts):
            return ((0, len(run), "".join(parts)),)
        # The hyphen goes with the part that leans; between two that do, with the first: mi-l, s-o.
        cuts = [0]
        for place in range(1, len(parts)):
            first_leans = place == 1 and self._words.is_function_word(parts[0] + "-") and not LOST_I.match(parts[1])
            cuts.append(spans[place][0] - (leans_left[place] and not first_leans))
        pieces = []
        for place, (start, end) in enumerate(pairwise([*cuts, len(run)])):
            # Before a word that lost its î, the hyphen marks that loss and nothing else.
            joined = place + 1 < len(parts) and not LOST_I.match(parts[place + 1].lower())
            # Two datives never meet, so și-mi is "and" with a clitic.
            joined = joined and [bare(part.lower()) for part in parts[place : place + 2]] not in (
                ["si", "mi"],
                ["si", "ti"],
            )
            before, after = "-" * (start < spans[place][0]), "-" * joined
            if joined and self._lost_final_vowel(parts[place], parts[place + 1]):
                after = "ă"
            pieces.append((start, end, before + parts[place] + after))
        return tuple(pieces)

    def _is_broken_word(self, parts: list[str]) -> bool:
        """Text from print keeps the hyphens that stood at its line ends: cumpă-rat."""
        words, (first, *rest) = self._words, [part.lower() for part in parts]
        if len(rest) > 1 or words.is_function_word(first + "-") or self._leans_left(rest[0]) or len(rest[0]) < 2:
            return False
        return words.is_listed(first + rest[0]) and not all(map(words.is_function_word, parts))

    def _before_apostrophe(self, run: str) -> Pieces:
        """It belongs to a word that has lost its end (las', afar'), and otherwise closes a quotation."""
        *before, (start, end, form) = self._split(run[:-1])
        word = form.lower().strip("-")
        is_whole = self._words.is_listed(word) and not self._words.is_listed(word + "'")
        is_elided = not is_whole and any(map(self._words.is_listed, [word + "'", *completions(word)]))
        if is_elided or self._words.is_function_word(word + "'"):
            return (*before, (start, end + 1, form + "'"))
        return (*before, (start, end, form), (end, end + 1, "'"))

    def _lost_final_vowel(self, part: str, following: str) -> bool:
        """Only an elided ă joins a consonant to a word that is no clitic: parc-ascult, cumpăn-a gândirii."""
        word = part.lower()
        elides = word[-1] not in VOWELS and following[0].lower() in VOWELS and not self._leans_left(following)
        return elides and not self._words.is_function_word(word + "-") and self._words.is_listed(word + "ă")

    def _leans_left(self, part: str) -> bool:
        return self._words.is_function_word("-" + part) or (
            LOST_I.match(part.lower()) is not None and not part.istitle()
        )
