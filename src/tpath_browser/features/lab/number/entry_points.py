"""One number from each step of the path, for the student to start a trail from."""

import numpy as np
from htpy import Element, Node, button, li, ol, p, span

from tpath_browser.app.link import fragment
from tpath_browser.features.lab.head_grid import head_words
from tpath_browser.features.lab.number.explanation import number_at
from tpath_browser.features.lab.number.names import headline, title
from tpath_browser.model.activations import Address, table_at
from tpath_browser.model.provenance import Provenance, calculated
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene

COLOURS = {
    "token_embedding": "embedding",
    "ln1": "stream",
    "q": "q",
    **dict.fromkeys(("dot", "weight", "z", "attn_out"), "attention"),
    "mlp_pre": "mlp",
    "mlp_post": "mlp",
    "resid_post": "stream",
}


def numbers(scene: Scene) -> Node:
    here = Address("", scene.position, 0, scene.block_index, scene.head_index)
    best = int(scene.ranking().ids[0])
    addresses = [_largest(scene, here._replace(name=name)) for name in COLOURS]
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
    row = table_at(scene.trace, address)[address.token]
    visible = row[: address.token + 1] if address.name == "dot" else row
    return address._replace(index=int(np.argmax(visible)))


def _start(scene: Scene, address: Address, value: float, provenance: Provenance) -> Element:
    colour = f"--hue:var(--{COLOURS.get(address.name, 'stream')})"
    shown = headline(value, address, provenance)
    return li[
        button(style=colour, data_set=fragment(value=address))[span[title(scene, address)], shown]
    ]
