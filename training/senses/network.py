"""The sense table, as it is trained."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from training.common import scratch
from wsdapps.lexicon.source import Relation
from wsdapps.lexicon.wordnet import Wordnet

SENSE_WIDTH = 256
OWN_COMPONENTS, RELATIVES_COMPONENTS = 448, 192


class Senses(nn.Module):
    """A synset's vector: a projection of its own and its neighbours' embedded definitions, plus learned offsets."""

    def __init__(self, wordnet: Wordnet, glosses: int) -> None:
        super().__init__()
        self.register_buffer("features", definition_features(wordnet), persistent=False)
        self.project = nn.Linear(self.features.shape[1], SENSE_WIDTH, bias=False)
        nn.init.eye_(self.project.weight)
        # Offsets are shared by siblings, so a sense that no text shows still learns from its kind.
        heads = [
            next(iter(wordnet.related(row, Relation.HYPERNYM, Relation.SIMILAR)), row) for row in range(len(wordnet))
        ]
        classes = [2 * int(kind) + wordnet.members(row)[0].islower() for row, kind in enumerate(wordnet.lexfiles)]
        self.register_buffer("heads", torch.tensor(heads), persistent=False)
        self.register_buffer("classes", torch.tensor(classes), persistent=False)
        self.by_class = nn.Parameter(torch.zeros(2 * len(wordnet.lexfile_names), SENSE_WIDTH))
        self.own, self.by_head, self.by_gloss = (
            nn.Embedding.from_pretrained(torch.zeros(rows, SENSE_WIDTH), freeze=False, sparse=True)
            for rows in (len(wordnet), len(wordnet), glosses)
        )

    def forward(self, synsets: Tensor) -> Tensor:
        offsets = self.own(synsets) + self.by_head(self.heads[synsets])
        return (
            self.project(self.features[synsets]) + functional.embedding(self.classes[synsets], self.by_class) + offsets
        )


def definition_features(wordnet: Wordnet) -> Tensor:
    """Principal components of a synset's embedded definition, of its hypernyms' and of its other relatives'."""
    embedded = torch.from_numpy(np.load(scratch("definitions.npy"))).float()
    embedded -= embedded.mean(0)
    own = embedded @ torch.linalg.eigh(embedded.T @ embedded).eigenvectors.flip(1)[:, :OWN_COMPONENTS]
    owners, targets = wordnet.link_targets.gather(np.arange(len(wordnet)))
    upward = wordnet.link_kinds.values == Relation.HYPERNYM

    def mean(links: NDArray[np.bool_]) -> Tensor:
        total, relatives = torch.zeros(len(own), RELATIVES_COMPONENTS), own[targets[links], :RELATIVES_COMPONENTS]
        return total.index_reduce_(0, torch.tensor(owners[links]), relatives, "mean", include_self=False)

    return torch.cat([own, mean(upward), mean(~upward)], 1).bfloat16()
