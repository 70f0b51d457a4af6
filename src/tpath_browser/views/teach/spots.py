"""The parts of the page that the tour and the journey point at, as selectors."""

from tpath_browser.state import STAGES

TOKENS, EMBEDDING, QKV, ATTENTION, MLP, OUTPUT = (f"#path [data-stage={name}]" for name in STAGES)
BLOCKS = "#path .block-steps"
HEADS = "#path .head-steps"
RESIDUAL = "#path .residual-add"
LAYER_NORM = "#path .layer-norm"
TEMPERATURE = "#temperature"
FILTER = ".filter"
GENERATE = "[data-section=path] [data-action=generate]"
