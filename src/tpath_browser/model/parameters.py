"""How many learned numbers each part of a model has, from its sizes alone."""

from tpath_browser.model.weights import Config


def _linear(inputs: int, outputs: int) -> int:
    return inputs * outputs + outputs  # a matrix and a bias


def block_parameters(config: Config) -> dict[str, int]:
    width = config.width
    return {
        "ln1": 2 * width,  # a gain and a bias
        "qkv": _linear(width, 3 * width),
        "attn_out": _linear(width, width),
        "ln2": 2 * width,
        "mlp_in": _linear(width, config.mlp_width),
        "mlp_out": _linear(config.mlp_width, width),
    }


def model_parameters(config: Config) -> dict[str, int]:
    """The logits add none, because they use the token embedding's table again."""
    return {
        "token_embedding": config.vocabulary * config.width,
        "position_embedding": config.positions * config.width,
        "blocks": config.blocks * sum(block_parameters(config).values()),
        "ln_final": 2 * config.width,
    }
