"""The parts of the networks, as they are trained."""

import random
from itertools import count, takewhile
from typing import Any

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from training.common import ENGLISH_BASE, ROMANIAN_BASE, SEED, scratch
from training.vocabulary import english_rows, romanian_rows
from wsdapps.lexicon.source import Relation
from wsdapps.lexicon.wordnet import Wordnet, builtin_wordnet
from wsdapps.models.pieces import CAPITAL, PADDING
from wsdapps.models.sense_table import sense_table

WIDTH, HEADS = 384, 12
HEAD_WIDTH = WIDTH // HEADS
SENSE_WIDTH = 256
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
DROPOUT = 0.08
# Drawing random numbers would take a fifth of each step, so dropout cuts its masks from one long draw.
_MASKS = (torch.rand(1 << 22, generator=torch.Generator().manual_seed(0)) > DROPOUT).bfloat16() / (1 - DROPOUT)


def prepare_torch() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(SEED)
    random.seed(SEED)


def autocast() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16)


def pretrained(name: str) -> dict[str, Tensor]:
    return load_file(hf_hub_download(name, "model.safetensors"))


def part(weights: dict[str, Tensor], prefix: str) -> dict[str, Tensor]:
    return {name.removeprefix(prefix): value for name, value in weights.items() if name.startswith(prefix)}


def dropout(values: Tensor, training: bool) -> Tensor:
    if not training or values.is_cuda or values.numel() >= len(_MASKS):
        return functional.dropout(values, DROPOUT, training)
    start = int(torch.randint(len(_MASKS) - values.numel(), ()))
    return values * _MASKS[start : start + values.numel()].view_as(values)


class Layer(nn.Module):
    def __init__(self, weights: dict[str, Tensor]) -> None:
        super().__init__()
        self.attend, self.merge = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.first_norm, self.second_norm = nn.LayerNorm(WIDTH, 1e-12), nn.LayerNorm(WIDTH, 1e-12)
        sources = {
            "attend": [f"attention.self.{name}" for name in ("query", "key", "value")],
            "merge": ["attention.output.dense"],
            "first_norm": ["attention.output.LayerNorm"],
            "widen": ["intermediate.dense"],
            "narrow": ["output.dense"],
            "second_norm": ["output.LayerNorm"],
        }
        self.load_state_dict(
            {
                f"{name}.{kind}": torch.cat([weights[f"{source}.{kind}"] for source in parts])
                for name, parts in sources.items()
                for kind in ("weight", "bias")
            }
        )

    def keep(self, heads: Tensor, units: Tensor) -> None:
        """Cut the layer down to these attention heads and these units of its feed-forward part."""
        inner = (heads[:, None] * HEAD_WIDTH + torch.arange(HEAD_WIDTH)).flatten()
        thrice = (torch.arange(3)[:, None] * self.merge.weight.shape[1] + inner).flatten()
        for linear, rows in ((self.attend, thrice), (self.widen, units)):
            linear.weight, linear.bias = nn.Parameter(linear.weight[rows]), nn.Parameter(linear.bias[rows])
        for linear, columns in ((self.merge, inner), (self.narrow, units)):
            linear.weight = nn.Parameter(linear.weight[:, columns])

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        query, key, value = self.attend(states).unflatten(-1, (3, -1, HEAD_WIDTH)).permute(2, 0, 3, 1, 4)
        # Written out: on a CPU, the backward pass of torch's fused attention is several times slower.
        attention = (query * HEAD_WIDTH**-0.5 @ key.transpose(2, 3) + bias).softmax(-1)
        attended = (attention @ value).transpose(1, 2).flatten(2)
        states = self.first_norm(states + dropout(self.merge(attended), self.training))
        return self.second_norm(states + dropout(self.narrow(functional.gelu(self.widen(states))), self.training))


class Encoder(nn.Module):
    """A MiniLM with its vocabulary cut to `rows`."""

    def __init__(self, base: str, rows: list[int], outputs: int) -> None:
        super().__init__()
        weights = pretrained(base)
        self.words = nn.Parameter(weights["embeddings.word_embeddings.weight"][rows], requires_grad=False)
        places = (
            weights["embeddings.position_embeddings.weight"] + weights["embeddings.token_type_embeddings.weight"][0]
        )
        self.register_buffer("places", places, persistent=False)
        self.norm = nn.LayerNorm(WIDTH, 1e-12)
        self.norm.load_state_dict(part(weights, "embeddings.LayerNorm."))
        layers = (part(weights, f"encoder.layer.{number}.") for number in count())
        self.layers = nn.ModuleList(map(Layer, takewhile(bool, layers)))
        self.head = nn.Linear(WIDTH, outputs)

    def embedded(self, pieces: Tensor) -> Tensor:
        return functional.embedding(pieces, self.words)

    def forward(self, pieces: Tensor) -> Tensor:
        states = dropout(self.norm(self.embedded(pieces) + self.places[: pieces.shape[1]]), self.training)
        bias = (pieces == PADDING)[:, None, None].bfloat16() * -1e4
        for layer in self.layers:
            states = layer(states, bias)
        return states


class RomanianEncoder(Encoder):
    """Its word embeddings stay frozen, which keeps the two languages' words aligned."""

    def __init__(self, outputs: int) -> None:
        super().__init__(ROMANIAN_BASE, romanian_rows(), outputs)


class EnglishEncoder(Encoder):
    """Its base knows no capitals, so it learns a vector for them."""

    def __init__(self, outputs: int) -> None:
        super().__init__(ENGLISH_BASE, english_rows(), outputs)
        self.words.requires_grad_()
        self.capital = nn.Parameter(torch.zeros(WIDTH))

    def embedded(self, pieces: Tensor) -> Tensor:
        words = functional.embedding(pieces % CAPITAL, self.words, sparse=True)
        return words + self.capital * (pieces >= CAPITAL)[..., None]


def shipped_senses() -> Tensor:
    """A vector for each synset, and a last row of zeros for synset -1, none."""
    wordnet = builtin_wordnet()
    return torch.from_numpy(sense_table(wordnet).vectors(np.append(np.arange(len(wordnet)), -1)))


class Senses(nn.Module):
    """A synset's vector: a projection of its own and its neighbours' gloss embeddings, plus learned offsets."""

    def __init__(self, wordnet: Wordnet, glosses: int) -> None:
        super().__init__()
        self.features = gloss_features(wordnet)
        self.project = nn.Linear(self.features.shape[1], SENSE_WIDTH, bias=False)
        nn.init.eye_(self.project.weight)
        # Offsets are shared by siblings, so a sense that no text shows still learns from its kind.
        heads = [
            next(iter(wordnet.related(row, Relation.HYPERNYM, Relation.SIMILAR)), row) for row in range(len(wordnet))
        ]
        self.heads = torch.tensor(heads)
        self.classes = torch.tensor(
            [2 * int(kind) + wordnet.members(row)[0].islower() for row, kind in enumerate(wordnet.lexfiles)]
        )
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


def gloss_features(wordnet: Wordnet) -> Tensor:
    """Principal components of a synset's gloss embedding, of its hypernyms' and of its other relatives'."""
    glosses = torch.from_numpy(np.load(scratch("glosses.npy"))).float()
    glosses -= glosses.mean(0)
    own = glosses @ torch.linalg.eigh(glosses.T @ glosses).eigenvectors.flip(1)[:, :448]
    owners, targets = wordnet.link_targets.gather(np.arange(len(wordnet)))
    upward = wordnet.link_kinds.values == Relation.HYPERNYM

    def mean(chosen: Any) -> Tensor:
        total = torch.zeros(len(own), 192)
        return total.index_reduce_(
            0, torch.tensor(owners[chosen]), own[targets[chosen], :192], "mean", include_self=False
        )

    return torch.cat([own, mean(upward), mean(~upward)], 1).bfloat16()
