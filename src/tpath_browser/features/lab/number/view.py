"""One number from each step of the path, for the student to start a trail from."""

import numpy as np
from htpy import Element, Node, button, li, ol, p, span

from tpath_browser.app.link import fragment
from tpath_browser.features.arithmetic.worked import number_at
from tpath_browser.features.lab.head_grid import head_words
from tpath_browser.features.lab.number.names import headline, title
from tpath_browser.features.lab.tool import Tool, example
from tpath_browser.model.activations import Address
from tpath_browser.model.provenance import Provenance, calculated
from tpath_browser.ui.language import translatable
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene

STARTS = (
    "token_embedding",
    "ln1",
    "q",
    "dot",
    "weight",
    "z",
    "attn_out",
    "mlp_pre",
    "mlp_post",
    "resid_post",
)


def numbers(scene: Scene) -> Node:
    here = Address("", scene.position, 0, scene.block_index, scene.head_index)
    best = int(scene.ranking().ids[0])
    addresses = [_largest(scene, here.named(name)) for name in STARTS]
    addresses += [Address(name, here.token, best) for name in ("logit", "probability")]
    found = [number_at(scene, address) for address in addresses]
    (_, of_logit), (_, of_shares) = found[-2:]
    return [
        p(".muted")[
            scene.say(
                "The largest number at each step, for {token}", token=scene.labels[here.token]
            ),
            " · ",
            head_words(scene, here.block, here.head),
        ],
        ol(".starts")[
            [_start(scene, at, *each) for at, each in zip(addresses, found, strict=True)]
        ],
        chips(
            scene,
            (scene.run.values, scene.say("the values")),
            (of_logit, scene.say("the logit")),
            (calculated(of_shares), scene.say("the probability")),
        ),
    ]


def _largest(scene: Scene, address: Address) -> Address:
    row = scene.trace.table(address)[address.token]
    visible = row[: address.token + 1] if address.name == "dot" else row
    return address._replace(index=int(np.argmax(visible)))


def _start(scene: Scene, address: Address, value: float, provenance: Provenance) -> Element:
    activation = address.activation
    of_the_stream = activation.step in ("norm", "add") or activation.stage == "output"
    hue = (
        "stream"
        if of_the_stream
        else activation.name
        if activation.stage == "qkv"
        else activation.stage
    )
    colour = f"--hue:var(--{hue})"
    shown = headline(value, address, provenance)
    return li[
        button(style=colour, data_set=fragment(value=address))[span[title(scene, address)], shown]
    ]


def worth_trying(scene: Scene) -> Node:
    words = scene.say(
        "Open an attention weight of the first block. A few steps back, you reach the embedding."
    )
    last = len(scene.run.ids) - 1
    return example(scene, words, fragment(value=Address("weight", token=last)))


TOOL = Tool(
    translatable("Any number"),
    translatable("Where did this number come from?"),
    translatable(
        "Nothing in the model is more than arithmetic. Select any underlined number or "
        "any cell of a vector or matrix, here or in an opened stage, to see its formula "
        "with the real operands. Each operand can be followed back in turn, down to the "
        "embedding."
    ),
    worth_trying,
    (numbers,),
)
