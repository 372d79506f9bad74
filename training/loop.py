"""The training loop of both encoders. It resumes from its last checkpoint."""

import time
from collections.abc import Callable, Iterator

import numpy as np
import torch
from torch import Tensor, nn

from training.common import scratch

WARM_UP, AVERAGE_EVERY, SAVE_EVERY = 150, 10, 500
AVERAGED_SHARE = 0.085  # of the run: how far back the running average of the weights reaches

Weights = dict[str, Tensor]


def train(
    name: str,
    model: nn.Module,
    optimizers: list[torch.optim.Optimizer],
    plan: list[list[int]],
    loss_of: Callable[[list[int]], Tensor],
) -> Iterator[tuple[int, Weights]]:
    """Takes a step for each batch of the plan, and yields its number with the averaged weights."""
    checkpoint, done = scratch(f"{name}.pt"), 0
    average = {key: value.detach().clone() for key, value in model.state_dict().items()}
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        done, average = saved["step"], saved["average"]
        for part, state in zip([model, *optimizers], saved["states"], strict=True):
            part.load_state_dict(state)  # type: ignore[attr-defined]
    model.train()
    began, losses = time.time(), []
    for step, numbers in enumerate(plan[done:], done + 1):
        pace = min(step / WARM_UP, 1, 0.03 + 1.3 * (1 - step / len(plan)))
        loss = loss_of(numbers)
        loss.backward()
        nn.utils.clip_grad_norm_([p for p in model.parameters() if p.grad is not None and not p.grad.is_sparse], 2.0)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = optimizer.defaults["lr"] * pace
            optimizer.step()
            optimizer.zero_grad()
        losses.append(loss.item())
        if step % AVERAGE_EVERY == 0:
            share = AVERAGE_EVERY * max(1 / (AVERAGED_SHARE * len(plan)), 5 / (step + 40))
            for key, value in model.state_dict().items():
                average[key].lerp_(value, min(share, 1))
        if step % 50 == 0:
            print(f"{step}/{len(plan)} {time.time() - began:.0f}s loss {np.mean(losses[-50:]):.3f}", flush=True)
        yield step, average
        if step % SAVE_EVERY == 0 or step == len(plan):
            states = [model.state_dict(), *(optimizer.state_dict() for optimizer in optimizers)]
            torch.save({"step": step, "average": average, "states": states}, scratch("next.pt"))
            scratch("next.pt").replace(checkpoint)


def trained_weights(name: str) -> Weights:
    return torch.load(scratch(f"{name}.pt"), "cpu", mmap=True)["average"]  # type: ignore[no-any-return]


def dense(parameters: list[nn.Parameter], rate: float, decay: float = 0) -> torch.optim.Optimizer:
    return torch.optim.AdamW(parameters, rate, (0.9, 0.99), weight_decay=decay, fused=True)


@torch.no_grad()
def start_as_best_map(head: nn.Linear, inputs: Tensor, wanted: Tensor) -> None:
    """Set the head's first outputs to the least-squares map from `inputs` to `wanted`."""
    centred, count = inputs - inputs.mean(0), wanted.shape[1]
    ridge = 0.015 * len(inputs) * centred.var() * torch.eye(inputs.shape[1])
    weights = torch.linalg.solve(centred.T @ centred + ridge, centred.T @ wanted)
    head.weight[:count] = weights.T
    head.bias[:count] = wanted.mean(0) - inputs.mean(0) @ weights
