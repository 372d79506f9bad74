"""Each fast method against a literal, slow reading of its paper, and a worked example."""

from collections import defaultdict
from itertools import product
from math import prod

import pytest
from conftest import disambiguator, translator, word
from hypothesis import given, settings
from hypothesis import strategies as st

from wsdapps.core.lattice import by_prior
from wsdapps.lexicon.wordnet import builtin_wordnet
from wsdapps.methods import cvi
from wsdapps.methods.lesk import EXTENDING_RELATIONS

WORDNET = builtin_wordnet()
# Words whose definitions overlap often, so that evidence and not the prior decides.
ENGLISH = (
    "pine cone tree fruit seed pen paper ink write bank money deposit river water lake king queen chess piece the of"
).split()
sentences = st.lists(st.sampled_from(ENGLISH), min_size=1, max_size=7).map(" ".join)


def definition(synset):
    return set(WORDNET.definition_stems[synset]) if synset >= 0 else set()


def decided(engine, text):
    """The lattice, its content positions, and the synset chosen at each."""
    [(lattice, decisions)] = engine.method.decide(engine.prepared(engine.language.lattices(text, whole=True)))
    positions = lattice.content_positions()
    return lattice, positions, [decisions[position].candidate.synset for position in positions]


def best(slot, score):
    return max(slot.synsets, key=score) if any(map(score, slot.synsets)) else by_prior(slot).candidate.synset


def stems(slot):
    return set(WORDNET.stems(slot.candidates[0].lemma.replace(" ", "_")))


@given(sentences)
def test_lesk_is_the_product_of_counts(text):
    lattice, positions, chosen = decided(disambiguator("lesk"), text)
    words = {}
    for position in positions:
        words.setdefault(lattice.slots[position].candidates[0].lemma, lattice.slots[position].whole_word)
    for position, synset in zip(positions, chosen, strict=True):
        slot = lattice.slots[position]
        others = [
            definition(s) for lemma, synsets in words.items() if lemma != slot.candidates[0].lemma for s in synsets
        ]

        def score(sense, others=others):
            counts = [count for stem in definition(sense) if (count := sum(stem in other for other in others))]
            return prod(counts) if counts else 0

        assert synset == best(slot, score)


@given(sentences)
def test_simple_lesk_is_the_overlap_with_the_context(text):
    lattice, positions, chosen = decided(disambiguator("lesk-simple"), text)
    slots = [lattice.slots[position] for position in positions]
    context = set().union(*map(stems, slots))
    assert chosen == [
        best(slot, lambda sense, slot=slot: len(definition(sense) & context - stems(slot))) for slot in slots
    ]


def phrases(synset):
    glosses = [WORDNET.definition_stems[s] for s in [synset, *WORDNET.related(synset, *EXTENDING_RELATIONS)]]
    return {tuple(gloss[start:end]) for gloss in glosses for end in range(len(gloss) + 1) for start in range(end)}


def extended_overlap(first, second):
    return sum(1 if len(phrase) == 1 else 2 for phrase in first & second)


@pytest.mark.parametrize(
    "text", ["pine cone", "pen and ink on paper", "river bank deposit money", "ink", "cone ink " * 70]
)
def test_extended_lesk_sums_phrase_overlaps_with_both_neighbours(text):
    lattice, positions, chosen = decided(disambiguator("lesk-extended"), text)
    slots = [lattice.slots[position] for position in positions]
    known = {synset: phrases(synset) for slot in set(slots) for synset in slot.synsets}
    for place, slot in enumerate(slots):
        around = [
            known[s] for other in slots[max(place - 1, 0) : place] + slots[place + 1 : place + 2] for s in other.synsets
        ]
        assert chosen[place] == best(
            slot, lambda s, around=around: sum(extended_overlap(known[s], other) for other in around)
        )


MEASURES = {
    "dice": lambda sets: len(sets) * len(set.intersection(*sets)) / (sum(map(len, sets)) or 1),
    "jaccard": lambda sets: len(set.intersection(*sets)) / (len(set.union(*sets)) or 1),
    "overlap": lambda sets: len(set.intersection(*sets)) / (min(map(len, sets)) or 1),
}


def slow_chad(slots, measure):
    def score(synsets):
        return round(MEASURES[measure](list(map(definition, synsets))), 9)

    chosen = list(max(product(*(slot.synsets for slot in slots[:3])), key=score)) if len(slots) > 1 else []
    if not chosen or not score(chosen):
        chosen = [by_prior(slot).candidate.synset for slot in slots[:3]]
    for slot in slots[3:]:
        chosen.append(best(slot, lambda sense: score([*chosen[-2:], sense])))
    return chosen


@pytest.mark.parametrize("measure", MEASURES)
@given(text=sentences)
def test_chad_is_the_first_triplet_and_then_the_chain(text, measure):
    lattice, positions, chosen = decided(disambiguator("chad", measure=measure), text)
    assert chosen == slow_chad([lattice.slots[position] for position in positions], measure)


@pytest.mark.parametrize("text", ["pin con copac fruct", "râu apă lac", "șah rege regină și piesă", "bancă de bani"])
def test_chad_scores_every_triplet_of_translations(text):
    lattice, positions, chosen = decided(translator("chad"), text)
    assert chosen == slow_chad([lattice.slots[position] for position in positions], "overlap")


def slow_cvi(inputs, height):
    """`inputs` gives each input word's synsets. Returns the activation of every node."""
    senses, bottom = dict(inputs), inputs
    for _ in range(height - 1):
        words = {stem for synsets in bottom.values() for synset in synsets for stem in definition(synset)}
        bottom = {stem: WORDNET.stem_synsets[stem] for stem in words - senses.keys()}
        senses |= bottom
    arcs = defaultdict(list)
    for node, synsets in senses.items():
        for synset in synsets:
            sense = node, synset
            arcs[sense] += [(node, cvi.WORD_SENSE)]
            arcs[node] += [(sense, cvi.WORD_SENSE / len(synsets))]
            arcs[sense] += [
                ((node, rival), -cvi.INHIBITION / (len(synsets) - 1)) for rival in synsets if rival != synset
            ]
            for stem in definition(synset):
                arcs[sense] += [(stem, cvi.SENSE_DEFINITION / len(definition(synset)))]
                arcs[stem] += [(sense, cvi.SENSE_DEFINITION / len(definition(synset)))]
    a = dict.fromkeys(arcs, 0.0) | dict.fromkeys(inputs, cvi.INPUT_ACTIVATION)
    for _ in range(cvi.MOST_CYCLES):
        n = {i: min(sum(w * a[j] for j, w in arcs[i]), 1) for i in a}
        change = {i: n[i] * (1 - a[i] if n[i] > 0 else a[i]) - cvi.D1 * (a[i] - cvi.D2) for i in a}
        a = {i: a[i] + change[i] for i in a}
        if max(map(abs, change.values())) < cvi.STABLE:
            break
    return a


@pytest.mark.parametrize(
    ("text", "height"),
    [("the pen and the ink", 1), ("a king and a queen", 1), ("the pine and the cone", 2), ("an awl and a bradawl", 3)],
)
def test_cvi_is_the_literal_network(text, height):
    lattice, positions, chosen = decided(disambiguator("cvi", height=height), text)
    nodes = [min(stems(lattice.slots[position])) for position in positions]
    a = slow_cvi({node: lattice.slots[p].whole_word for node, p in zip(nodes, positions, strict=True)}, height)
    slots = [lattice.slots[position] for position in positions]
    assert chosen == [
        best(slot, lambda s, node=node: round(a[node, s], 9)) for node, slot in zip(nodes, slots, strict=True)
    ]


@pytest.mark.parametrize(
    ("method", "text", "surface", "tag", "source"),
    [
        ("lesk", "a king and an ace", "king", "king#n#9", "overlap"),
        ("lesk-simple", "the bank accepts deposits", "bank", "bank#n#2", "overlap"),
        ("lesk-extended", "a cone of a pine", "cone", "cone#n#3", "overlap"),
        ("cvi", "the pen and the ink", "pen", "pen#n#1", "activation"),
        ("chad", "a king, a queen and a rook", "queen", "queen#n#8", "overlap"),
    ],
)
def test_worked_examples(method, text, surface, tag, source):
    found = word(disambiguator(method)(text), surface)
    assert (found.sense.tag, found.source) == (tag, source)


@pytest.mark.parametrize("method", ["first", "lesk", "lesk-simple", "lesk-extended", "cvi", "chad"])
def test_an_isolated_word_takes_the_prior_and_says_so(method):
    found = word(disambiguator(method)("the bank"), "bank")
    assert (found.sense.tag, found.source) == ("bank#n#1", "prior")


def test_chads_chain_crosses_sentences_but_not_lines():
    text = "A king.\nA queen.\nA rook."
    assert word(disambiguator("chad")(text), "queen").source == "overlap"
    assert word(disambiguator("chad")(text, lines=True), "queen").source == "prior"


@pytest.mark.parametrize("method", ["lesk", "lesk-simple", "lesk-extended", "cvi", "chad", "context"])
@settings(max_examples=10)
@given(lines=st.lists(sentences | st.just(" "), min_size=2, max_size=6))
def test_lines_in_one_batch_get_the_answers_that_each_gets_alone(method, lines):
    together = disambiguator(method)("\n".join(lines), lines=True)
    assert [line.words for line in together] == [tuple(disambiguator(method)(line).words) for line in lines]


def test_simple_lesk_sees_the_whole_of_a_very_long_sentence():
    words = disambiguator("lesk-simple")("the bank and " + "an ox and " * 5000 + "the bank accepts deposits").words
    assert words[1].sense.tag == words[-3].sense.tag == "bank#n#2"
