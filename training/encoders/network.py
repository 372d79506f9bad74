"""The parts of the networks, as they are trained."""

import random
from itertools import count, takewhile

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from training.common import SEED, BaseModel
from wsdapps.lexicon.wordnet import builtin_wordnet
from wsdapps.models.pieces import CAPITAL, PADDING
from wsdapps.models.sense_table import sense_table

HEAD_WIDTH, NORM_EPSILON = 32, 1e-12
IMPOSSIBLE = -1e4  # a score that no softmax notices
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
DROPOUT = 0.08
# Drawing random numbers would take a fifth of each step, so dropout cuts its masks from one long draw.
DRAWN_MASKS = 1 << 22
_MASKS = (torch.rand(DRAWN_MASKS, generator=torch.Generator().manual_seed(SEED)) > DROPOUT).bfloat16() / (1 - DROPOUT)


def prepare_torch() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(SEED)
    random.seed(SEED)


def autocast() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16)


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
        units, width = weights["intermediate.dense.weight"].shape
        self.attend, self.merge = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.widen, self.narrow = nn.Linear(width, units), nn.Linear(units, width)
        self.first_norm, self.second_norm = nn.LayerNorm(width, NORM_EPSILON), nn.LayerNorm(width, NORM_EPSILON)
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
    """A MiniLM with its vocabulary cut to `rows`. Frozen word embeddings keep the base's languages aligned."""

    def __init__(self, base: BaseModel, rows: list[int], outputs: int) -> None:
        super().__init__()
        weights = load_file(base.file("model.safetensors"))
        self.words = nn.Parameter(weights["embeddings.word_embeddings.weight"][rows], requires_grad=False)
        self.width = self.words.shape[1]
        places = (
            weights["embeddings.position_embeddings.weight"] + weights["embeddings.token_type_embeddings.weight"][0]
        )
        self.register_buffer("places", places, persistent=False)
        self.norm = nn.LayerNorm(self.width, NORM_EPSILON)
        self.norm.load_state_dict(part(weights, "embeddings.LayerNorm."))
        layers = (part(weights, f"encoder.layer.{number}.") for number in count())
        self.layers = nn.ModuleList(map(Layer, takewhile(bool, layers)))
        self.head = nn.Linear(self.width, outputs)

    def embedded(self, pieces: Tensor) -> Tensor:
        return functional.embedding(pieces, self.words)

    def forward(self, pieces: Tensor) -> Tensor:
        states = dropout(self.norm(self.embedded(pieces) + self.places[: pieces.shape[1]]), self.training)
        bias = (pieces == PADDING)[:, None, None].bfloat16() * IMPOSSIBLE
        for layer in self.layers:
            states = layer(states, bias)
        return states


class CasedEncoder(Encoder):
    """For English. Its word embeddings learn too, and so does a vector for capitals, which its base does not know."""

    def __init__(self, base: BaseModel, rows: list[int], outputs: int) -> None:
        super().__init__(base, rows, outputs)
        self.words.requires_grad_()
        self.capital = nn.Parameter(torch.zeros(self.width))

    def embedded(self, pieces: Tensor) -> Tensor:
        words = functional.embedding(pieces % CAPITAL, self.words, sparse=True)
        return words + self.capital * (pieces >= CAPITAL)[..., None]


def shipped_senses() -> Tensor:
    """A vector for each synset, and a last row of zeros for synset -1, none."""
    wordnet = builtin_wordnet()
    return torch.from_numpy(sense_table(wordnet).vectors(np.append(np.arange(len(wordnet)), -1)))
