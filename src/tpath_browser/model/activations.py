"""Names one number of a forward pass, so that a link or a click can point at it."""

from typing import NamedTuple

from tpath_browser.model.trace import Trace
from tpath_browser.model.weights import Floats

OF_THE_MODEL = ("token_embedding", "position_embedding", "ln_final", "logit", "probability")
OF_A_HEAD = ("q", "k", "v", "dot", "scaled", "weight", "z")
OF_A_BLOCK = (
    *("resid_pre", "ln1", "attn_out", "resid_mid", "ln2"),
    *("mlp_pre", "mlp_post", "mlp_out", "resid_post"),
)
OF_THE_VOCABULARY = ("logit", "probability")  # a ranking holds these, not the trace
OF_TWO_TOKENS = ("dot", "scaled", "weight")


class Address(NamedTuple):
    """All count from 0. `index` is a dimension, a key's position, or for a logit an id."""

    name: str
    token: int = 0
    index: int = 0  # type: ignore[assignment]  # hides tuple.index, which nothing needs
    block: int = 0
    head: int = 0

    def __str__(self) -> str:
        """As in a link, counted from 1 and without what does not apply: "dot.6.4.3.5"."""
        index = self.index if self.name in OF_THE_VOCABULARY else self.index + 1
        numbers = (self.token + 1, index, self.block + 1, self.head + 1)
        return ".".join([self.name, *map(str, numbers[: _numbers_in(self.name)])])

    @classmethod
    def parse(cls, text: str) -> "Address":
        name, *parts = text.lower().split(".")
        if len(parts) != _numbers_in(name):
            raise ValueError(text)
        numbers = [int(part) - 1 for part in parts]
        numbers[1] += name in OF_THE_VOCABULARY
        if min(numbers) < 0:
            raise ValueError(text)
        return cls(name, *numbers)


def _numbers_in(name: str) -> int:
    for names, count in ((OF_THE_MODEL, 2), (OF_A_BLOCK, 3), (OF_A_HEAD, 4)):
        if name in names:
            return count
    raise ValueError(name)


def table_at(trace: Trace, address: Address) -> Floats:
    """The [token, index] table that holds the addressed number."""
    name, head = address.name, address.head
    if name == "ln_final":
        return trace.ln_final
    if name in ("token_embedding", "position_embedding"):
        return trace.embedding.tokens if name == "token_embedding" else trace.embedding.positions
    block = trace.blocks[address.block]
    if name in ("dot", "scaled"):
        return block.dot_products(head) if name == "dot" else block.masked(head)
    table: Floats = getattr(block, "pattern" if name == "weight" else name)
    return table[head] if name in OF_A_HEAD else table


def value_at(trace: Trace, address: Address) -> float:
    return float(table_at(trace, address)[address.token, address.index])
