"""The model and its optimisers: one step of learning, and what the model can do so far."""

import math
from typing import Any

import torch
from torch.nn.functional import cross_entropy, linear
from transformers import GPT2Config, GPT2LMHeadModel

from tpath_browser.build.training.muon import Muon
from tpath_browser.build.training.recipe import HEAD_WIDTH, POSITIONS, Recipe

MUON_RATE, ADAM_RATE = 0.012, 0.005
WARM_UP_STEPS = 40
FALLING_SHARE = 0.7  # the rates fall to 0 over this last part of the budget
RIVALS = 768  # sampled tokens that stand in for all those that a batch lacks
EXACT_FROM = 0.92  # of the budget: from here on the softmax is over every token
ROWS_AT_ONCE = {"cpu": 8}  # what stays in a processor's cache; a GPU takes the whole batch


class Learner:
    def __init__(self, recipe: Recipe, vocabulary: int, end: int) -> None:
        torch.manual_seed(recipe.seed)
        config = GPT2Config(
            vocab_size=vocabulary,
            n_positions=POSITIONS,
            n_embd=recipe.width,
            n_layer=recipe.blocks,
            n_head=recipe.width // HEAD_WIDTH,
            activation_function="gelu_pytorch_tanh",
            resid_pdrop=0.0,
            embd_pdrop=0.0,
            attn_pdrop=0.0,
            bos_token_id=None,
            eos_token_id=end,
        )
        self.end = end
        self.device = torch.accelerator.current_accelerator(True) or torch.device("cpu")
        self.model: Any = GPT2LMHeadModel(config)
        self.model.to(self.device)
        # Twice as fast where the processor has the instructions, and far slower where it has not.
        abilities = torch.cpu.get_capabilities()
        self._in_bfloat16 = self.device.type == "cpu" and bool(abilities.get("avx512_bf16"))
        if self._in_bfloat16:
            self.model.set_attn_implementation("eager")  # the fused kernel's gradient is slow in it
        matrices: list[torch.Tensor] = []
        others: list[torch.Tensor] = []
        for name, weight in self.model.named_parameters():
            (matrices if ".h." in name and weight.ndim == 2 else others).append(weight)
            if name.endswith("c_proj.weight"):  # each block starts by adding nothing
                torch.nn.init.zeros_(weight)
        adam = torch.optim.AdamW(others, ADAM_RATE, (0.9, 0.98), weight_decay=0.01, fused=True)
        self._optimisers = {MUON_RATE: Muon(matrices, MUON_RATE), ADAM_RATE: adam}

    def learn(self, rows: torch.Tensor, step: int, spent: float) -> float:
        """One step on a batch. Gives the batch's loss before it."""
        rows = rows.to(self.device)
        tokens, boosts = self._contenders(rows[:, 1:], spent)
        table = self.model.lm_head.weight[tokens]
        contenders = table.detach().requires_grad_()
        total = 0.0
        for some in rows.split(ROWS_AT_ONCE.get(self.device.type, len(rows))):
            with torch.autocast("cpu", torch.bfloat16, enabled=self._in_bfloat16):
                final, answers = self._read(some)
                logits = linear(final, contenders, boosts).float()
            loss = cross_entropy(logits, torch.searchsorted(tokens, answers))
            (loss * len(some) / len(rows)).backward()
            total += loss.item() * len(some) / len(rows)
        table.backward(contenders.grad)
        pace = min((step + 1) / WARM_UP_STEPS, (1 - spent) / FALLING_SHARE, 1)
        for rate, optimiser in self._optimisers.items():
            optimiser.param_groups[0]["lr"] = rate * pace
            optimiser.step()
            optimiser.zero_grad()
        return total

    def _contenders(self, answers: torch.Tensor, spent: float) -> tuple[torch.Tensor, torch.Tensor]:
        """The tokens of a sampled softmax, and the log of how many tokens each stands for."""
        counts = torch.zeros(self.model.config.vocab_size, device=self.device)
        counts[answers] = 1
        absent = (counts == 0).nonzero()[:, 0]
        rivals = absent[torch.randperm(len(absent))[: RIVALS if spent < EXACT_FROM else None]]
        counts[rivals] = len(absent) / max(1, len(rivals))
        tokens = counts.nonzero()[:, 0]
        return tokens, counts[tokens].log()

    def _read(self, rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Each token's last vector and the token after it. A line sees no other line."""
        ids, places = rows[:, :-1], torch.arange(POSITIONS, device=self.device)
        follows_end = (ids == self.end).roll(1, dims=1)
        starts = (places * follows_end).cummax(dim=1).values
        sees = (places >= starts[:, :, None]) & (places <= places[:, None])
        final = self.model.transformer(
            ids,
            position_ids=places - starts,
            attention_mask=torch.where(sees, 0.0, -math.inf)[:, None],
            use_cache=False,
        ).last_hidden_state
        within_line = ids != self.end
        return final[within_line], rows[:, 1:][within_line]

    @torch.no_grad()
    def loss(self, rows: torch.Tensor) -> float:
        """The mean surprise at each next token, in nats."""
        surprises = []
        for some in rows.to(self.device).split(8):
            final, answers = self._read(some)
            surprises.append(cross_entropy(self.model.lm_head(final), answers, reduction="none"))
        return torch.cat(surprises).mean().item()

    @torch.no_grad()
    def next_logits(self, ids: list[int]) -> torch.Tensor:
        given = torch.tensor([ids[-POSITIONS:]], device=self.device)
        return self.model(given, logits_to_keep=1, use_cache=False).logits[0, -1].cpu()

    def state(self) -> list[Any]:
        parts = [self.model, *self._optimisers.values()]
        return [torch.get_rng_state(), *(part.state_dict() for part in parts)]

    def restore(self, state: list[Any]) -> None:
        torch.set_rng_state(state[0])
        for part, saved in zip([self.model, *self._optimisers.values()], state[1:], strict=True):
            part.load_state_dict(saved)
