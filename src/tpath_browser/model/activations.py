"""The one table of what a forward pass computes, and the address of any number in it.

Traces, recordings, links, explanations and the archive all read this table.
"""

from typing import NamedTuple

from tpath_browser.model.weights import Config

STAGES = ("tokens", "embedding", "qkv", "attention", "mlp", "output")


class Activation(NamedTuple):
    name: str  # in links and in the console
    title: str  # on the page; the catalogues translate it
    stage: str
    axes: str  # the last names a size of `Config`, or "key" for the tokens once more
    step: str  # the kind of arithmetic that makes it
    inputs: tuple[str, ...] = ()
    layer: str = ""  # the learned weights that the step takes

    @property
    def of_a_block(self) -> bool:
        return "block" in self.axes.split()

    @property
    def of_a_head(self) -> bool:
        return "head" in self.axes.split()

    @property
    def of_two_tokens(self) -> bool:
        return self.axes.endswith(" key")

    @property
    def of_the_vocabulary(self) -> bool:
        """A ranking holds these, not the trace."""
        return self.axes.endswith(" vocabulary")

    def length(self, config: Config, tokens: int) -> int:
        return tokens if self.of_two_tokens else getattr(config, self.axes.split()[-1])


_TOKEN, _BLOCK, _WIDE = "token width", "block token width", "block token mlp_width"
_HEAD, _PAIRS = "block head token head_width", "block head token key"

# fmt: off
ACTIVATIONS = {row.name: row for row in (
    Activation("token_embedding", "Token embedding", "embedding", _TOKEN, "token_row"),
    Activation("position_embedding", "Position vector", "embedding", _TOKEN, "position_row"),
    Activation("resid_pre", "Stream before the block", "qkv", _BLOCK, "stream"),
    Activation("ln1", "LayerNorm before attention", "qkv", _BLOCK, "norm", ("resid_pre",), "ln1"),
    Activation("q", "Query", "qkv", _HEAD, "matrix", ("ln1",), "q"),
    Activation("k", "Key", "qkv", _HEAD, "matrix", ("ln1",), "k"),
    Activation("v", "Value", "qkv", _HEAD, "matrix", ("ln1",), "v"),
    Activation("dot", "Dot product", "attention", _PAIRS, "dot", ("q", "k")),
    Activation("scaled", "Scaled score", "attention", _PAIRS, "scale", ("dot",)),
    Activation("weight", "Attention weight", "attention", _PAIRS, "softmax", ("scaled",)),
    Activation("z", "Head’s result", "attention", _HEAD, "mix", ("weight", "v")),
    Activation("attn_out", "Attention output", "attention", _BLOCK, "matrix", ("z",), "attn_out"),
    Activation("resid_mid", "Stream after attention", "attention", _BLOCK, "add",
               ("resid_pre", "attn_out")),
    Activation("ln2", "LayerNorm before the MLP", "mlp", _BLOCK, "norm", ("resid_mid",), "ln2"),
    Activation("mlp_pre", "Neuron before GELU", "mlp", _WIDE, "matrix", ("ln2",), "mlp_in"),
    Activation("mlp_post", "Neuron after GELU", "mlp", _WIDE, "gelu", ("mlp_pre",)),
    Activation("mlp_out", "MLP output", "mlp", _BLOCK, "matrix", ("mlp_post",), "mlp_out"),
    Activation("resid_post", "Stream after the block", "mlp", _BLOCK, "add",
               ("resid_mid", "mlp_out")),
    Activation("ln_final", "Final LayerNorm", "output", _TOKEN, "norm", ("resid_post",)),
    Activation("logit", "Logit", "output", "token vocabulary", "matrix", ("ln_final",), "logits"),
    Activation("probability", "Probability", "output", "token vocabulary", "softmax", ("logit",)),
)}
# fmt: on


class Address(NamedTuple):
    """All count from 0. `index` is a dimension, a key's position, or for a logit an id."""

    name: str
    token: int = 0
    index: int = 0  # type: ignore[assignment]  # hides tuple.index, which nothing needs
    block: int = 0
    head: int = 0

    @property
    def activation(self) -> Activation:
        return ACTIVATIONS[self.name]

    def named(self, name: str) -> "Address":
        """The same place in another activation, without the axes that that one lacks."""
        other = ACTIVATIONS[name]
        block, head = self.block * other.of_a_block, self.head * other.of_a_head
        return self._replace(name=name, block=block, head=head)

    def exists(self, config: Config, tokens: int) -> bool:
        limits = (tokens, self.activation.length(config, tokens), config.blocks, config.heads)
        return all(number < limit for number, limit in zip(self[1:], limits, strict=True))

    def __str__(self) -> str:
        """As in a link, counted from 1 and without what does not apply: "dot.6.4.3.5"."""
        index = self.index if self.activation.of_the_vocabulary else self.index + 1
        numbers = (self.token + 1, index, self.block + 1, self.head + 1)
        return ".".join([self.name, *map(str, numbers[: len(self.activation.axes.split())])])

    @classmethod
    def parse(cls, text: str) -> "Address":
        name, *parts = text.lower().split(".")
        if name not in ACTIVATIONS or len(parts) != len(ACTIVATIONS[name].axes.split()):
            raise ValueError(text)
        numbers = [int(part) - 1 for part in parts]
        numbers[1] += ACTIVATIONS[name].of_the_vocabulary
        if min(numbers) < 0:
            raise ValueError(text)
        return cls(name, *numbers)
