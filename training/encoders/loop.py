"""The training loop of every encoder. It resumes from its last checkpoint, if that was made from the same inputs."""

import os
import time
from collections.abc import Callable, Iterator

import numpy as np
import torch
from torch import Tensor, nn

from training.common import INPUTS_VARIABLE, scratch

AVERAGE_EVERY, REPORT_EVERY, SAVE_EVERY = 10, 50, 500  # steps
# The learning rate rises, holds, and then falls with this slope, by the share of the run, to its last pace.
WARM_UP, SLOPE, LAST_PACE = 150, 1.3, 0.03
AVERAGED_SHARE = 0.085  # of the run: how far back the running average of the weights reaches
YOUNG_SHARE, YOUNG_STEPS = 0.2, 40  # early on, it reaches over this share of the steps so far and these
LONGEST_GRADIENT, MOMENTA, DECAY = 2.0, (0.9, 0.99), 0.02
RIDGE = 0.015

Weights = dict[str, Tensor]


def train(
    name: str,
    model: nn.Module,
    optimizers: list[torch.optim.Optimizer],
    plan: list[list[int]],
    loss_of: Callable[[list[int]], Tensor],
) -> Iterator[tuple[int, Weights]]:
    """Takes a step for each batch of the plan, and yields its number with the averaged weights."""
    checkpoint, inputs, done = scratch(f"{name}.pt"), os.environ.get(INPUTS_VARIABLE), 0
    average = {key: value.detach().clone() for key, value in model.state_dict().items()}
    # Outside the runner the inputs are not known, so nothing is resumed.
    if inputs and checkpoint.exists() and torch.load(checkpoint, "cpu", mmap=True).get("inputs") == inputs:
        saved = torch.load(checkpoint, next(model.parameters()).device)
        done, average = saved["step"], saved["average"]
        for part, state in zip([model, *optimizers], saved["states"], strict=True):
            part.load_state_dict(state)  # type: ignore[attr-defined]
        print(f"Resuming {name} at step {done} of {len(plan)}.", flush=True)
    model.train()
    began, losses = time.time(), []
    for step, numbers in enumerate(plan[done:], done + 1):
        pace = min(step / WARM_UP, 1, LAST_PACE + SLOPE * (1 - step / len(plan)))
        loss = loss_of(numbers)
        loss.backward()
        clipped = [p for p in model.parameters() if p.grad is not None and not p.grad.is_sparse]
        nn.utils.clip_grad_norm_(clipped, LONGEST_GRADIENT)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = optimizer.defaults["lr"] * pace
            optimizer.step()
            optimizer.zero_grad()
        losses.append(loss.item())
        if step % AVERAGE_EVERY == 0:
            share = AVERAGE_EVERY / min(AVERAGED_SHARE * len(plan), YOUNG_SHARE * (step + YOUNG_STEPS))
            for key, value in model.state_dict().items():
                average[key].lerp_(value, min(share, 1))
        if step % REPORT_EVERY == 0:
            print(f"{step}/{len(plan)} {time.time() - began:.0f}s loss {np.mean(losses):.3f}", flush=True)
            losses.clear()
        yield step, average
        if step % SAVE_EVERY == 0 or step == len(plan):
            states = [model.state_dict(), *(optimizer.state_dict() for optimizer in optimizers)]
            unfinished = checkpoint.with_suffix(".part")
            torch.save({"inputs": inputs, "step": step, "average": average, "states": states}, unfinished)
            unfinished.replace(checkpoint)


def trained_weights(name: str) -> Weights:
    return torch.load(scratch(f"{name}.pt"), "cpu", mmap=True)["average"]  # type: ignore[no-any-return]


def dense(parameters: list[nn.Parameter], rate: float, decay: float = 0) -> torch.optim.Optimizer:
    return torch.optim.AdamW(parameters, rate, MOMENTA, weight_decay=decay, fused=True)


@torch.no_grad()
def start_as_best_map(head: nn.Linear, inputs: Tensor, wanted: Tensor) -> None:
    """Set the head's first outputs to the least-squares map from `inputs` to `wanted`."""
    centred, count = inputs - inputs.mean(0), wanted.shape[1]
    ridge = RIDGE * len(inputs) * centred.var() * torch.eye(inputs.shape[1], device=inputs.device)
    weights = torch.linalg.solve(centred.T @ centred + ridge, centred.T @ wanted)
    head.weight[:count] = weights.T
    head.bias[:count] = wanted.mean(0) - inputs.mean(0) @ weights
