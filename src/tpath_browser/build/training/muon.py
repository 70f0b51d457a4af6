"""Muon (Jordan et al. 2024): momentum, with each matrix's update made nearly orthogonal.

PyTorch's own works in bfloat16, which most processors multiply many times slower than float32.
"""

from collections.abc import Iterable
from typing import Any

import torch

MOMENTUM = 0.95
DECAY = 0.05
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)


def orthogonalised(update: torch.Tensor) -> torch.Tensor:
    """Brings every singular value near 1, working on the small square X Xᵀ."""
    if update.shape[0] > update.shape[1]:
        return orthogonalised(update.T).T
    update = update / (update.norm() + 1e-12)
    a, b, c = NEWTON_SCHULZ
    square = update @ update.T
    total = identity = torch.eye(len(square), device=square.device)
    for _ in range(5):
        factor = torch.addmm(a * identity + b * square, square, square, alpha=c)
        total, square = factor @ total, factor @ square @ factor
    return total @ update


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[torch.Tensor], lr: float) -> None:
        super().__init__(matrices, {"lr": lr})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for matrix in group["params"]:
            average = self.state[matrix].setdefault("average", torch.zeros_like(matrix))
            average.lerp_(matrix.grad, 1 - MOMENTUM)
            update = orthogonalised(matrix.grad.lerp(average, MOMENTUM))
            inputs, outputs = matrix.shape
            matrix.mul_(1 - group["lr"] * DECAY)
            matrix.sub_(update, alpha=group["lr"] * max(1, outputs / inputs) ** 0.5)
