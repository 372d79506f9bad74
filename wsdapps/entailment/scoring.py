"""Calibrated probabilities from a reading, by two small logistic regressions.

The first asks whether the claim follows, and the second, if it does not, whether it is contradicted.
With the model, its log odds carry the verdict and the links temper it. Without it, the links are all.
"""

from functools import cache
from math import exp, log1p
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from wsdapps.entailment import relations as r
from wsdapps.entailment.logic import Proof
from wsdapps.entailment.reading import Reading
from wsdapps.entailment.verdict import LABELS
from wsdapps.lexicon.tables import LEXICONS

WEIGHTS = LEXICONS / "entailment-weights.json"
Features = dict[str, float]
BARELY, UNRELATED = 0.51, 0.2


@cache
def weights() -> dict[str, Any]:
    return msgspec.json.decode(WEIGHTS.read_bytes())  # type: ignore[no-any-return]


def features(reading: Reading) -> tuple[Features, Features]:
    """For whether it follows, and for whether it is contradicted."""
    alignment, is_gathered = reading.alignment, len(reading.passages) > 1
    unlinked, count = alignment.unlinked, len(alignment.words)
    missing = len(unlinked) / (count or 1)
    nouns = log1p(sum(unit.tag in ("NOUN", "PROPN", "NUM") for unit in unlinked))
    shared: Features = {"bias": 1, "hedge": bool(reading.hedge)}
    other_number = bool(alignment.having(r.OTHER_NUMBER))
    clash = bool(alignment.having(r.OTHER_NUMBER, r.ANTONYM) or alignment.denied)
    if reading.logits is None:
        shared |= {"missing": missing, "missing nouns": nouns, "clash": clash, "crossed": alignment.is_crossed}
        shared |= {"sibling": bool(alignment.having(r.SIBLING)), "replaced": min(len(alignment.replaced), 2)}
        return shared | {"narrower": bool(alignment.having(r.SPECIFIC, r.OTHER_SENSE))}, shared
    entails, neutral, contradicts = reading.logits.astype(float)
    # The model was trained on short claims. On a long one against a document, it doubts what is there and
    # overlooks what is not; and it is too sure where two close sentences differ round "and" or "or".
    long = is_gathered * min(max(count - 5, 0) / 10, 1)
    is_close = not is_gathered and len(alignment.matches) >= 0.6 * sum(unit.is_content for unit in reading.words)
    terms = reading.claim.terms + reading.passages[0].terms
    is_coordinated = is_close and any(lemma in ("and", "or") for lemma, _ in terms)
    odds, against = (entails - float(np.logaddexp(neutral, contradicts))) / 4, (contradicts - neutral) / 4
    follows = {
        "model": odds,
        "model, coordinated": odds * is_coordinated,
        "model, long": odds * long,
        "long": long,
        "missing nouns, long": nouns * long,
        "absent names and numbers": is_gathered * min(len(reading.absent), 2),
        "other number": other_number,
    }
    contradicted = {"model": against, "model, gathered": against * is_gathered, "missing": missing, "clash": clash}
    return shared | follows, shared | contradicted


def chance(values: Features, coefficients: Features) -> float:
    return 1 / (1 + exp(-sum(value * coefficients[name] for name, value in values.items())))


def decisive(reading: Reading) -> Proof | None:
    """Beside the model, only the kinds of proof on which logic does better."""
    proof = reading.proof
    return proof if proof and (proof.ground or reading.logits is None) else None


def record_key(reading: Reading, proof: Proof) -> str:
    agrees = reading.logits is not None and LABELS[reading.logits.argmax()] == proof.label
    return "with the model" if agrees else proof.ground or proof.label


def weigh(reading: Reading, fitted: dict[str, Any] | None = None) -> NDArray[Any]:
    """Of entailment, neutral and contradiction. A proof is as confident as its kind has been right."""
    fitted = fitted or weights()["alignment" if reading.logits is None else "combined"]
    follows, contradicted = map(chance, features(reading), (fitted["follows"], fitted["contradicted"]))
    if reading.is_unrelated:  # a pair tells of one scene, so a cat contradicts a dog, but a text has room for both
        contradicted = min(contradicted, UNRELATED)
    shares = np.array([follows, (1 - follows) * (1 - contradicted), (1 - follows) * contradicted])
    shares **= fitted["sharpness"] if len(reading.passages) > 1 else 1
    if proof := decisive(reading):
        right, place = max(fitted["proofs"][record_key(reading, proof)], BARELY), LABELS.index(proof.label)
        if record_key(reading, proof) == "with the model":  # a second witness takes nothing away
            right = max(right, shares[place] / shares.sum())
        shares[place] = 0
        shares *= (1 - right) / shares.sum()
        shares[place] = right
    return shares / shares.sum()  # type: ignore[no-any-return]


def overall(claims: NDArray[Any]) -> tuple[int, NDArray[Any]]:
    """From a row of probabilities for each claim: which claim decides, and the probabilities of the whole.

    The whole follows as surely as its weakest claim, and any of its claims may contradict it.
    """
    labels = claims.argmax(1)
    label = labels.max()
    lead = int(claims[:, 0].argmin() if label == 0 else np.where(labels == label, claims[:, label], 0).argmax())
    shares = claims[lead].copy()
    if label == 2:
        shares[:2] *= np.prod(1 - np.delete(claims[:, 2], lead))
        shares[2] = 1 - shares[:2].sum()
    return lead, shares
