"""The writer in torch: T5's encoder and a few layers of its decoder, which points at options and has no vocabulary."""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from wsdapps.models.writer import FAR, FORMS, HEAD_WIDTH, HEADS, REACH, standing

WIDTH, INNER, KEY_WIDTH = 512, HEADS * HEAD_WIDTH, 256
# A step takes as long as fetching the decoder's weights does, so it keeps only its strongest feed-forward units.
ENCODER_UNITS, DECODER_UNITS = 1024, 384
ENCODER_LAYERS, DECODER_LAYERS = 6, (0, 7)  # the first six of its eight; the first and the last
STANDINGS = 2 * (2 * REACH + 1)
EPSILON = 1e-6
# The usual sizes of T5's word vectors and of what its encoder and decoder give. New weights work on values near 1.
WORD_SIZE, ENCODED_SIZE, DECODED_SIZE = 13.0, 0.15, 0.25
NEVER = -1e4


class Batch(NamedTuple):
    cues: Tensor  # [lessons, cues, WIDTH]
    marks: Tensor  # [lessons, cues, marks]
    is_cue: Tensor
    options: Tensor  # [lessons, options, WIDTH]
    forms: Tensor
    owners: Tensor  # -1 where the option is padding, or was not on offer
    choices: Tensor  # [lessons, steps]; -1 after the last


def linear(*weights: Tensor) -> nn.Linear:
    weight = torch.cat(weights)
    layer = nn.Linear(weight.shape[1], weight.shape[0], bias=False)
    layer.weight.data = weight
    return layer


def norm(gain: Tensor) -> nn.RMSNorm:
    layer = nn.RMSNorm(WIDTH, EPSILON)
    layer.weight.data = gain.clone()
    return layer


def attention(query: Tensor, key: Tensor, value: Tensor, bias: Tensor, dropout: nn.Dropout) -> Tensor:
    query, key, value = (part.unflatten(2, (HEADS, HEAD_WIDTH)).transpose(1, 2) for part in (query, key, value))
    return (dropout((query @ key.transpose(2, 3) + bias).softmax(-1)) @ value).transpose(1, 2).flatten(2)


class Layer(nn.Module):
    def __init__(self, base: dict[str, Tensor], block: str, units: int, dropout: float) -> None:
        super().__init__()
        weights = {name.removeprefix(f"{block}.layer.").removesuffix(".weight"): value for name, value in base.items()}
        self.drop = nn.Dropout(dropout)
        self.own_norm, self.merge = norm(weights["0.layer_norm"]), linear(weights["0.SelfAttention.o"])
        # T5's queries are an eighth the size of its keys and values, and so learn at their own rate.
        self.query, self.key_value = (
            linear(weights["0.SelfAttention.q"]),
            linear(*(weights[f"0.SelfAttention.{x}"] for x in "kv")),
        )
        last = 1 + block.startswith("decoder")
        if last == 2:
            self.cross_norm, self.cross_merge = norm(weights["1.layer_norm"]), linear(weights["1.EncDecAttention.o"])
            self.cross_query = linear(weights["1.EncDecAttention.q"])
            self.cross_key_value = linear(*(weights[f"1.EncDecAttention.{x}"] for x in "kv"))
            self.cross_bias = nn.Parameter(torch.zeros(STANDINGS, HEADS))
        self.wide_norm = norm(weights[f"{last}.layer_norm"])
        gate, widen, narrow = (weights[f"{last}.DenseReluDense.{x}"] for x in ("wi_0", "wi_1", "wo"))
        kept = (gate.norm(dim=1) * widen.norm(dim=1) * narrow.norm(dim=0)).topk(units).indices
        self.gate, self.widen, self.narrow = linear(gate[kept]), linear(widen[kept]), linear(narrow[:, kept])

    def forward(self, states: Tensor, bias: Tensor, source: tuple[Tensor, Tensor, Tensor] | None = None) -> Tensor:
        normed = self.own_norm(states)
        attended = attention(self.query(normed), *self.key_value(normed).chunk(2, -1), bias, self.drop)
        states = states + self.drop(self.merge(attended))
        if source:
            encoded, standings, padding = source
            query, bias = self.cross_query(self.cross_norm(states)), (standings @ self.cross_bias).permute(0, 3, 1, 2)
            attended = attention(query, *self.cross_key_value(encoded).chunk(2, -1), bias + padding, self.drop)
            states = states + self.drop(self.cross_merge(attended))
        normed = self.wide_norm(states)
        wide = functional.gelu(self.gate(normed), approximate="tanh") * self.widen(normed)
        return states + self.drop(self.narrow(self.drop(wide)))


def by_distance(table: Tensor, *, both_ways: bool) -> nn.Parameter:
    """T5's attention biases, which go by buckets of distances, for each distance from -FAR to FAR."""
    count = len(table) // (1 + both_ways)
    exact = count // 2

    def bucket(distance: int) -> int:
        size = abs(distance) if both_ways else max(-distance, 0)
        if size >= exact:
            size = min(exact + int(math.log(size / exact) / math.log(128 / exact) * (count - exact)), count - 1)
        return size + count * (both_ways and distance > 0)

    return nn.Parameter(table[[bucket(distance) for distance in range(-FAR, FAR + 1)]])


class Network(nn.Module):
    def __init__(self, base: dict[str, Tensor], marks: int, small: tuple[Tensor, Tensor], dropout: float) -> None:
        """`small` has the vectors of the small words: those that T5 reads, and those that it writes with."""
        super().__init__()
        self.drop = nn.Dropout(dropout)
        self.encoder = nn.ModuleList(
            Layer(base, f"encoder.block.{number}", ENCODER_UNITS, dropout) for number in range(ENCODER_LAYERS)
        )
        self.decoder = nn.ModuleList(
            Layer(base, f"decoder.block.{number}", DECODER_UNITS, dropout) for number in DECODER_LAYERS
        )
        biases = "{}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"
        self.encoder_bias = by_distance(base[biases.format("encoder")], both_ways=True)
        self.decoder_bias = by_distance(base[biases.format("decoder")], both_ways=False)
        self.encoder_norm, self.decoder_norm = (
            norm(base[f"{x}.final_layer_norm.weight"]) for x in ("encoder", "decoder")
        )
        self.small_feeds = nn.Parameter(torch.cat([small[0], base["shared.weight"][:1]]))  # and last, the start
        self.small_scores = linear(small[1])
        self.new = nn.ParameterDict(
            {
                "marks": 0.1 * torch.randn(marks + 1, WIDTH),
                "form_feeds": torch.zeros(len(FORMS), WIDTH),
                "form_gains": torch.ones(len(FORMS), KEY_WIDTH),
                "form_keys": 0.3 * torch.randn(len(FORMS), KEY_WIDTH),
            }
        )
        self.feed, self.key = nn.Linear(WIDTH, WIDTH, bias=False), nn.Linear(WIDTH, KEY_WIDTH, bias=False)
        self.spelling_key = nn.Linear(WIDTH, KEY_WIDTH, bias=False)
        self.pointer = nn.Linear(WIDTH, KEY_WIDTH + STANDINGS, bias=False)

    def forward(self, batch: Batch) -> Tensor:
        """The score of every choice at every step, given the right choices before it."""
        padding = NEVER * ~batch.is_cue[:, None, None]
        marks = functional.embedding_bag(batch.marks.flatten(0, 1), self.new["marks"], mode="sum", padding_idx=0)
        states = self.drop(batch.cues + WORD_SIZE * marks.view_as(batch.cues))
        bias = relative(self.encoder_bias, states.shape[1]) + padding
        for layer in self.encoder:
            states = layer(states, bias)
        encoded = self.drop(self.encoder_norm(states))

        owned = functional.one_hot(batch.owners + 1, encoded.shape[1] + 1)[..., 1:].float()  # [lessons, options, cues]
        forms = functional.one_hot(batch.forms, len(FORMS)).float()
        keys = (owned @ self.key(encoded / ENCODED_SIZE)) * (forms @ self.new["form_gains"])
        keys = keys + self.spelling_key(batch.options / WORD_SIZE) + forms @ self.new["form_keys"]
        feeds = batch.options + WORD_SIZE * (owned @ self.feed(encoded / ENCODED_SIZE) + forms @ self.new["form_feeds"])

        small, lessons = len(self.small_feeds) - 1, len(encoded)
        feeds = torch.cat([self.small_feeds[:-1].expand(lessons, -1, -1), feeds], 1)
        before = batch.choices[:, :-1].clamp(min=0)
        states = feeds.gather(1, before[..., None].expand(-1, -1, WIDTH))
        states = self.drop(torch.cat([self.small_feeds[-1:].expand(lessons, -1, -1), states], 1))
        owners = functional.pad(functional.pad(batch.owners, (small, 0), value=-1).gather(1, before), (1, 0), value=-1)
        places, steps = (torch.arange(size, device=states.device) for size in (encoded.shape[1], states.shape[1]))
        last = owners.gather(1, (steps * (owners >= 0)).cummax(1).values)
        standings = standing(places, last, (owners[..., None] == places).cumsum(1) > 0)
        source = encoded, functional.one_hot(standings, STANDINGS).float(), padding
        bias = relative(self.decoder_bias, len(steps)) + NEVER * (steps > steps[:, None])
        for layer in self.decoder:
            states = layer(states, bias, source)
        decoded = self.drop(self.decoder_norm(states))

        query, by_standing = self.pointer(decoded / DECODED_SIZE).split([KEY_WIDTH, STANDINGS], -1)
        scores = query @ keys.transpose(1, 2) / KEY_WIDTH**0.5 + by_standing.gather(2, standings) @ owned.transpose(
            1, 2
        )
        return torch.cat([self.small_scores(decoded), scores + NEVER * (batch.owners < 0)[:, None]], -1).float()


def relative(table: Tensor, length: int) -> Tensor:
    places = torch.arange(length, device=table.device)
    distances = functional.one_hot((places - places[:, None]).clip(-FAR, FAR) + FAR, len(table)).float()
    return (distances @ table).permute(2, 0, 1)
