"""Fine-tunes flan-t5-small into the writer, on a GPU if there is one, and writes the writer's files."""

import argparse
import copy
import json
import lzma
import math
import pickle
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from tokenizers.models import Unigram
from torch import Tensor

from training.common import SEED, scratch
from training.writer.course import Course, Lesson
from training.writer.export import quantised, save_decoder, save_encoder
from training.writer.network import NEVER, Batch, Network
from wsdapps.lexicon.tables import LEXICONS
from wsdapps.models.writer import FORMS, MOST_MARKS, STYLE, Lexis
from wsdapps.translation.small_words import SMALL_WORDS

BASE, REVISION = "google/flan-t5-small", "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab"
LEAST_MARKED = 40  # a mark that fewer cues of the lessons have is left out
COMMONEST_PIECES = 4000  # T5's pieces are in order of frequency; past these, only those of the lessons' words are kept
FORGOTTEN_MARKS = 0.15  # how often a cue loses its Romanian word or lemma, so that the gloss does the work
SMOOTHING = 0.05
WARM_UP, WIND_DOWN = 25, 0.7  # in steps; as a share of the run
REPORT = 200  # steps


def save_pieces(course: Course, tokenizer: Path, vectors: Tensor, folder: Path) -> dict[str, int]:
    """Cuts the vocabulary to the English that the lessons need. Returns the base model's number for each piece."""
    pieces = [tuple(entry) for entry in json.loads(tokenizer.read_text(encoding="utf-8"))["model"]["vocab"]]
    whole, unknown = Unigram(pieces, 2, False), 2
    words = {text for text, _ in (*course.cues, *course.options)}
    kept = {token.id for word in words for token in whole.tokenize("▁" + word)} | set(range(3, COMMONEST_PIECES))
    kept |= {number for number, (piece, _) in enumerate(pieces) if len(piece) == 1}
    rows = [unknown, *sorted(kept - {unknown})]
    table = "".join(f"{pieces[row][0]}\t{pieces[row][1]:.3f}\n" for row in rows)
    (folder / "writer-vocabulary.tsv.xz").write_bytes(lzma.compress(table.encode()))
    values, scales = quantised(vectors[rows])
    np.save(folder / "writer-pieces.npy", np.concatenate([values, scales.astype("<f4").view(np.int8)], axis=1))
    return {word: next(t.id for t in whole.tokenize("▁" + word) if t.value != "▁") for word in SMALL_WORDS}


def save_marks(course: Course, folder: Path) -> list[str]:
    uses = np.bincount(np.concatenate([lesson.cues for lesson in course.lessons]))
    counts = Counter[str](dict.fromkeys(STYLE, LEAST_MARKED))
    for (_, marks), count in zip(course.cues, uses.tolist(), strict=True):
        counts.update(dict.fromkeys(marks, count))
    marks = sorted(mark for mark, count in counts.items() if count >= LEAST_MARKED and mark.isprintable())
    (folder / "writer-marks.tsv").write_text("".join(f"{mark}\n" for mark in marks), encoding="utf-8")
    return marks


def padded(rows: Sequence[Sequence[int]], filler: int, width: int = 0) -> Tensor:
    table = np.full((len(rows), width or max(map(len, rows))), filler)
    for place, row in enumerate(rows):
        table[place, : len(row)] = row
    return torch.from_numpy(table)


class Batches:
    """The whole course as tensors on the device, served in batches of lessons that are about as long."""

    def __init__(self, course: Course, lexis: Lexis, marks: list[str], device: str) -> None:
        texts = {text: None for text, _ in (*course.cues, *course.options)}
        numbers, rows = {text: row for row, text in enumerate(texts)}, {mark: row for row, mark in enumerate(marks, 1)}
        self._lessons, self._chance = course.lessons, random.Random(SEED)
        self._vectors = torch.from_numpy(np.array([lexis.vector(text) for text in texts])).to(device)
        self._cue_texts = torch.tensor([numbers[text] for text, _ in course.cues], device=device)
        known = [[rows[mark] for mark in names if mark in rows][:MOST_MARKS] for _, names in course.cues]
        self._cue_marks = padded(known, 0, MOST_MARKS).to(device)
        self._is_lexical = torch.tensor([False, *(":" in mark for mark in marks)], device=device)
        self._option_texts = torch.tensor([numbers[text] for text, _ in course.options], device=device)
        self._forms = torch.tensor([FORMS.index(form) for _, form in course.options], device=device)
        self._tables = [padded(column, -1).to(device) for column in list(zip(*course.lessons, strict=True))[1:]]

    def epoch(self, size: int, part: int) -> list[list[int]]:
        """All the glossed lessons, and one of two parts of the others."""
        numbers = [n for n, lesson in enumerate(self._lessons) if lesson.origin == "glossed" or n % 2 == part]

        def length(number: int) -> int:
            return max(len(self._lessons[number].cues), len(self._lessons[number].choices))

        batches: list[list[int]] = [[]]
        for number in sorted(numbers, key=lambda n: length(n) * self._chance.uniform(0.93, 1.07)):
            if len(batches[-1]) * length(number) >= size:
                batches.append([])
            batches[-1].append(number)
        self._chance.shuffle(batches)
        return batches

    def batch(self, numbers: list[int]) -> Batch:
        widths = [
            max(len(self._lessons[number][field]) for number in numbers) for field in range(1, len(Lesson._fields))
        ]
        rows = torch.tensor(numbers).to(self._vectors.device, non_blocking=True)
        cues, options, owners, choices = (
            table[rows, :width] for table, width in zip(self._tables, widths, strict=True)
        )
        marks = self._cue_marks[cues]
        marks = marks * ~(self._is_lexical[marks] & (torch.rand(marks.shape, device=marks.device) < FORGOTTEN_MARKS))
        vectors = self._vectors[self._cue_texts[cues]], self._vectors[self._option_texts[options]]
        return Batch(vectors[0], marks, cues >= 0, vectors[1], self._forms[options], owners, choices)


def loss_of(network: Network, batch: Batch) -> Tensor:
    with torch.autocast(batch.cues.device.type, torch.bfloat16):
        scores = network(batch).log_softmax(-1)
    chosen, offered = scores.gather(2, batch.choices.clamp(min=0)[..., None])[..., 0], scores > NEVER / 2
    counts = (batch.choices >= 0) & (chosen > NEVER / 2)
    smoothed = (1 - SMOOTHING) * chosen + SMOOTHING * (scores * offered).sum(2) / offered.sum(2)
    return -(smoothed * counts).sum() / counts.sum()


def parameter_groups(network: Network, rate: float) -> Iterator[dict[str, object]]:
    """T5's weights differ a hundredfold in size, so each learns in proportion, as under the Adafactor that made it."""
    groups = defaultdict(list)
    for name, parameter in network.named_parameters():
        size = (
            1.0 if name.startswith("new.") or name.endswith("cross_bias") else parameter.detach().square().mean().sqrt()
        )
        size = 0.25 if name.split(".")[0] in ("feed", "key", "spelling_key", "pointer") else float(size)
        groups[round(math.log2(size))].append(parameter)
    for power, parameters in groups.items():
        yield {"params": parameters, "lr": rate * 2.0**power, "weight_decay": 0.01 / 2.0**power}


def train(network: Network, batches: Batches, arguments: argparse.Namespace) -> None:
    optimiser = torch.optim.AdamW(parameter_groups(network, arguments.rate), betas=(0.9, 0.98), fused=True)
    rates, began, losses = [group["lr"] for group in optimiser.param_groups], time.monotonic(), []
    plan = [numbers for epoch in range(arguments.epochs) for numbers in batches.epoch(arguments.batch, epoch % 2)]
    for step, numbers in enumerate(plan, 1):
        progress = max(step / (len(plan) + 1), (time.monotonic() - began) / arguments.seconds)
        if progress >= 1:
            break
        for group, rate in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * min(step / WARM_UP, 1, (1 - progress) / WIND_DOWN)
        loss = loss_of(network, batches.batch(numbers))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.detach())
        if step % REPORT == 0:
            print(
                f"step {step} of {len(plan)}, {progress:.0%}: loss {torch.stack(losses[-REPORT:]).mean():.3f}",
                flush=True,
            )
            save(network, arguments.output)  # so that a run that is cut short leaves a writer
    print(f"{len(losses)} steps, {time.process_time():.0f} CPU seconds")
    save(network, arguments.output)


def save(network: Network, folder: Path) -> None:
    frozen = copy.deepcopy(network).cpu().requires_grad_(False)
    save_encoder(frozen, folder / "writer-encoder.onnx")
    save_decoder(frozen, folder / "writer-decoder.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", type=Path, default=scratch("writer-lessons.xz"))
    parser.add_argument("--output", type=Path, default=LEXICONS)
    parser.add_argument("--base", type=Path, help="a folder with the base model, in place of downloading it")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--seconds", type=float, default=math.inf, help="wind down and stop by then")
    parser.add_argument("--batch", type=int, default=500, help="in words")
    parser.add_argument("--rate", type=float, default=2.5e-3)
    parser.add_argument("--dropout", type=float, default=0.0)
    arguments = parser.parse_args()
    torch.manual_seed(SEED)
    if not (source := arguments.base):
        from huggingface_hub import snapshot_download

        source = Path(
            snapshot_download(BASE, revision=REVISION, allow_patterns=["model.safetensors", "tokenizer.json"])
        )
    base, folder = load_file(source / "model.safetensors"), arguments.output
    course = pickle.loads(lzma.decompress(arguments.lessons.read_bytes()))
    folder.mkdir(parents=True, exist_ok=True)
    first_pieces = save_pieces(course, source / "tokenizer.json", base["shared.weight"], folder)
    marks, lexis = save_marks(course, folder), Lexis(folder)
    small = (
        torch.from_numpy(np.array([*map(lexis.vector, SMALL_WORDS)])),
        base["lm_head.weight"][[*first_pieces.values()]],
    )
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network = Network(base, len(marks), small, arguments.dropout).to(device)
    train(network, Batches(course, lexis, marks, device), arguments)


if __name__ == "__main__":
    main()
