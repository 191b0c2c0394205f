"""A network whose weights stay fixed, and the small change that is learnt. It needs torch."""

from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors.numpy import save_file
from torch import Tensor
from torch.nn import functional

from quizmaster.conversion import Tensors

_WARM_UP_STEPS = 60


class Changed:
    def __init__(self, tensors: Tensors, ranks: Mapping[str, int]) -> None:
        """Of those in `ranks`, a matrix changes by that rank, and a vector freely."""
        # On other processors, bfloat16 is the slower.
        fast = any(map(torch.cpu.get_capabilities().get, ("amx_bf16", "avx512_bf16")))
        self.precision = torch.bfloat16 if fast else torch.float32
        self.fixed = {name: torch.from_numpy(it).to(self.precision) for name, it in tensors.items()}
        self.change = dict[str, Tensor]()
        for name, rank in ranks.items():
            if (each := tensors[name]).ndim == 1:
                self.change[f"{name}.plus"] = torch.zeros(each.shape)
            else:
                self.change[f"{name}.down"] = torch.randn(rank, each[0].size) * each[0].size ** -0.5
                self.change[f"{name}.up"] = torch.zeros(len(each), rank)
        for part in self.change.values():
            part.requires_grad_()

    def dense(self, states: Tensor, name: str) -> Tensor:
        weight, rows = f"{name}.weight", states.flatten(0, 1)
        down, up = (self.change[f"{weight}.{part}"].to(self.precision) for part in ("down", "up"))
        bias = self._changed(f"{name}.bias") if f"{name}.bias" in self.fixed else None
        usual = functional.linear(rows, self.fixed[weight].flatten(1), bias)
        return usual.addmm_(rows @ down.T, up.T).unflatten(0, states.shape[:2])

    def normed(self, states: Tensor, name: str, epsilon: float = 1e-5) -> Tensor:
        weight, bias = self._changed(f"{name}.weight"), self._changed(f"{name}.bias")
        return functional.layer_norm(states, weight.shape, weight, bias, epsilon)

    def learn(self, loss: Tensor, optimiser: torch.optim.Optimizer) -> float:
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.change.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        return float(loss.item())

    def _changed(self, name: str) -> Tensor:
        return (self.fixed[name] + self.change[f"{name}.plus"]).to(self.precision)


def optimiser_for(network: Changed, rate: float, rate_of_the_rest: float) -> torch.optim.Optimizer:
    """`rate` is for the matrices' changes."""
    rates = {"up": rate, "down": rate}
    groups = [
        {"params": [p for name, p in network.change.items() if _kind(name) == kind], "most": most}
        for kind, most in (rates | {"plus": rate_of_the_rest}).items()
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)


def _kind(name: str) -> str:
    return name.rpartition(".")[2] if name.endswith((".up", ".down")) else "plus"


def pace(optimiser: torch.optim.Optimizer, step: int, done_share: float) -> None:
    for group in optimiser.param_groups:
        group["lr"] = group["most"] * min(step / _WARM_UP_STEPS, 1, 1.4 * (1 - done_share))


def save(change: Mapping[str, Tensor], path: Path, **facts: str) -> None:
    halves = {name: part.detach().half().numpy() for name, part in change.items()}
    save_file(halves, path, {"version": "1", **facts})
    path.chmod(0o644)  # safetensors makes it private
