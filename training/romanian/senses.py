"""Finds the senses that each gloss has as a translation of its Romanian word, and writes and compiles the tables.

No Romanian text is sense-tagged. The evidence is the senses that our English encoder finds on the English side of
translated and glossed text, RoWordNet's links, Wiktionary's hints, and the word's other glosses.
"""

import gc
import lzma
import pickle
import re
import shutil
from collections import Counter, defaultdict
from functools import cache

from training.common import scratch
from training.english.analysis import MODALS
from training.romanian.dictionary import normalised
from training.romanian.parallel import pairs
from training.romanian.usage import load_seen, tables
from training.romanian.wiktionary import read_wiktionary
from wsdapps.core.lattice import WORDNET_POS
from wsdapps.lexicon.compilers import rowordnet
from wsdapps.lexicon.compilers.corrections import read_corrections
from wsdapps.lexicon.compilers.paradigms import Reading
from wsdapps.lexicon.compilers.romanian import Learned, compile_romanian
from wsdapps.lexicon.source import Relation
from wsdapps.lexicon.stopwords import STOPWORDS
from wsdapps.lexicon.tables import DATA, LEXICONS, read_table
from wsdapps.lexicon.wordnet import builtin_wordnet

# What each kind of evidence is worth, in sense-tagged uses.
COMMONNESS_COUNT, LINK_COUNT, HINT_COUNT, SYNONYM_COUNT = 1.0, 1.6, 1.2, 0.8
LINK_POWER, SYNONYM_POWER, HINT_POWER = 0.7, 0.5, 0.3  # how far a sense's commonness sways each of them
VOTE_POWER = 0.75  # the encoder repeats its own mistakes, so many votes count for less than their number
MOST_SENSES, LEAST_SHARE = 4, 0.15  # of the best sense's
# A gloss may be of another class than its word: a participle is glossed by its verb.
OTHER_CLASSES = {"NOUN": "a", "ADJ": "vn", "ADV": "a"}


class Chooser:
    def __init__(self, votes: dict[tuple[Reading, str], Counter[int]]) -> None:
        self.wordnet, self.hints, self.votes = builtin_wordnet(), read_wiktionary().hints, votes
        self.links: dict[str, set[int]] = defaultdict(set)
        for synset in rowordnet.read_rowordnet(rowordnet.packaged_file()):
            for lemma in synset.lemmas:
                self.links[lemma].add(self.wordnet.synset_ids.find(synset.id))
        self.kin, self.stems = cache(self._kin), cache(self._stems)

    def entry(self, tag: str, gloss: str) -> tuple[str, str]:
        """The WordNet entry whose senses a gloss has, and its part of speech."""
        own = WORDNET_POS[tag]
        options = [(gloss, pos) for pos in own + OTHER_CLASSES.get(tag, "")]
        if state := re.fullmatch(r"(?:be|become|get|grow|fall|keep|turn) (\w+)", gloss) if tag == "VERB" else None:
            options.append((state[1], "a"))
        options.append((re.sub("^little |^to | (?:oneself|something|someone)$", "", gloss), own))
        options += [
            (lemma, pos) for lemma, pos in self.wordnet.base_forms(gloss) if pos == own or (pos, tag) == ("v", "ADJ")
        ]
        has_senses = (
            option for option in options if self.wordnet.senses(option[0].lower().replace(" ", "_"), option[1])
        )
        return next(has_senses, (gloss, "-")) if gloss not in MODALS or tag != "VERB" else (gloss, "-")

    def shares(self, reading: Reading, gloss: str, english: str, pos: str, glosses: set[str]) -> Counter[int]:
        wordnet = self.wordnet
        senses = wordnet.senses(english.lower().replace(" ", "_"), pos)
        common = Counter({wordnet.synset_of[sense]: wordnet.weights[sense] for sense in senses})
        # March is no walk, and a turkey no country.
        common = Counter({s: weight for s, weight in common.items() if english in wordnet.members(s)}) or common
        if len(common) < 2:
            return normalised(common, 1)
        others = {other.lower() for other in glosses} - {gloss.lower(), english.lower()}
        counts = normalised(common, COMMONNESS_COUNT)
        linked = Counter({s: w**LINK_POWER for s, w in common.items() if s in self.links[reading[0]]})
        akin = Counter({s: w**SYNONYM_POWER * len(others & self.kin(s)) for s, w in common.items()})
        counts += normalised(linked, LINK_COUNT)
        counts += normalised(akin, SYNONYM_COUNT)
        for hint in (hints := self.hints.get((reading, gloss), [])):
            said = self.stems(hint) - self.stems(english)
            overlaps = {s: w**HINT_POWER * len(said & self.stems(self.description(s))) ** 2 for s, w in common.items()}
            counts += normalised(Counter(overlaps), HINT_COUNT / len(hints) ** 0.5)
        votes = Counter({s: n for s, n in self.votes.get((reading, gloss), {}).items() if s in common})
        counts += normalised(votes, votes.total() ** VOTE_POWER)
        best = counts.most_common(MOST_SENSES)
        return normalised(Counter({synset: count for synset, count in best if count >= LEAST_SHARE * best[0][1]}), 1)

    def _kin(self, synset: int) -> set[str]:
        near = [synset, *self.wordnet.related(synset, Relation.HYPERNYM, Relation.SIMILAR)]
        return {member.lower() for other in near for member in self.wordnet.members(other)}

    def description(self, synset: int) -> str:
        return " ".join([self.wordnet.definitions[synset], *self.kin(synset)])

    def _stems(self, text: str) -> set[int]:
        words = [word for word in re.findall("[a-z]+", text.lower()) if word not in STOPWORDS]
        return {
            stem for word in words for lemma, _ in self.wordnet.base_forms(word) for stem in self.wordnet.stems(lemma)
        }


def install(learned: Learned) -> None:
    """Compile the tables as installing would, so that later steps and this checkout's own commands read them."""
    folder = scratch("next-lexicon")
    compile_romanian(rowordnet.read_rowordnet(rowordnet.packaged_file()), learned, builtin_wordnet(), folder)
    for store in list(folder.iterdir()):
        shutil.rmtree(DATA / store.name, ignore_errors=True)  # and not written over: a process may have it mapped
        store.rename(DATA / store.name)


def main() -> None:
    gc.disable()
    (learned, aligned), seen = pickle.loads(scratch("dictionary.pickle").read_bytes()), load_seen()
    votes = defaultdict(Counter, aligned)
    for item, pair in zip(seen, pairs("glossed"), strict=True):
        synsets = {word.lemma: word.synset for word in pair.english if word.synset >= 0}
        for (_, _, lemma, tag, gloss), times in item.uses.items():
            if gloss.lower() in synsets:
                votes[(lemma, tag), gloss][synsets[gloss.lower()]] += times
    uses, phrases = tables(seen, learned.phrases)
    glosses: dict[Reading, set[str]] = defaultdict(set)
    for lemma, tag, gloss, *_ in [*learned.dictionary, *(use[2:] for use in uses)]:
        glosses[lemma, tag].add(gloss)
    for name in ("supplement", "idioms"):
        for lemma, tag, listed, *_ in read_table(LEXICONS / f"romanian-{name}.tsv"):
            glosses[lemma, tag].update(listed.strip("-").split(","))
    for lemma, tag, gloss in read_corrections():
        glosses[lemma, tag].add(gloss)
    chooser, senses = Chooser(votes), []
    for (lemma, tag), own in sorted(glosses.items()):
        for gloss in sorted(filter(None, own)) if tag in WORDNET_POS else ():
            english, pos = chooser.entry(tag, gloss)
            shares = chooser.shares((lemma, tag), gloss, english, pos, own)
            count = len(chooser.wordnet.senses(gloss.lower().replace(" ", "_"), WORDNET_POS[tag]))
            if count != len(shares) or count > 1 or (shares and (english, pos) != (gloss, WORDNET_POS[tag])):
                listed = " ".join(f"{chooser.wordnet.ilis[s]}:{share:.1g}" for s, share in shares.most_common())
                senses.append([lemma, tag, gloss, english, pos, listed])
    learned = learned._replace(senses=senses, uses=uses, phrases=phrases)
    for name, rows in learned._asdict().items():
        Learned.path(name).write_bytes(lzma.compress("".join("\t".join(row) + "\n" for row in rows).encode()))
    install(learned)


if __name__ == "__main__":
    main()
