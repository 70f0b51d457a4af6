"""The parts of the page that the tour and the journey point at, as selectors."""

from tpath_browser.model.activations import STAGES

TOKENS, EMBEDDING, QKV, ATTENTION, MLP, OUTPUT = (f"#path [data-stage={name}]" for name in STAGES)
MASK = f"{ATTENTION} .matrix:has([data-cells^=scaled])"
BLOCKS = "#path .block-steps"
HEADS = "#path .head-steps"
RESIDUAL = "#path .residual-add"
FIRST_ADD, SECOND_ADD = f"{RESIDUAL}:not(.second)", f"{RESIDUAL}.second"
LATER_BLOCKS = "#path .after"
LAYER_NORM = "#path .note.layer-norm"
TEMPERATURE = "#path .slider:not(.filter)"
FILTER = "#path .filter"
GENERATE = ".toolbar [data-action=generate]"
