"""Picks numbers from anywhere in a run."""

from tpath_browser.model.activations import Address

NAMES = (*OF_THE_MODEL, *OF_A_BLOCK, *OF_A_HEAD)


def any_address(scene, name, random):
    config = scene.run.config
    address = Address(
        name,
        token=random.randrange(len(scene.run.ids)),
        block=0 if name in OF_THE_MODEL else random.randrange(config.blocks),
        head=random.randrange(config.heads) if name in OF_A_HEAD else 0,
    )
    if name in OF_THE_VOCABULARY:
        ids = scene.ranking(address.token).ids
        return address._replace(index=int(random.choice(ids[: random.choice((3, 10, None))])))
    return address._replace(index=random.randrange(scene.trace.table(address).shape[1]))
