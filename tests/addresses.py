"""Picks numbers from anywhere in a run."""

from tpath_browser.model.activations import ACTIVATIONS, Address

NAMES = tuple(ACTIVATIONS)


def any_address(scene, name, random):
    config, tokens = scene.run.config, len(scene.run.ids)
    token, block, head = map(random.randrange, (tokens, config.blocks, config.heads))
    address = Address(name, token, 0, block, head).named(name)
    if address.activation.of_the_vocabulary:
        ids = scene.ranking(token).ids
        return address._replace(index=int(random.choice(ids[: random.choice((3, 10, None))])))
    return address._replace(index=random.randrange(address.activation.length(config, tokens)))
