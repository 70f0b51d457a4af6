"""Each stage's Python, read from the modules that the page runs and highlighted by Pygments."""

import inspect
import textwrap
from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import Any

from htpy import Element, code, div, figcaption, figure, pre, span
from markupsafe import Markup
from pygments import lex
from pygments.lexers import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String

from tpath_browser.model import equations, gpt2, sampling, tokenizer

Function = Callable[..., Any]
FUNCTIONS: dict[str, tuple[Function, ...]] = {
    "tokens": (tokenizer.Tokenizer.encode, tokenizer.chunks, tokenizer.Tokenizer.merges),
    "embedding": (gpt2.embed,),
    "qkv": (
        *(gpt2.transformer_block, gpt2.queries_keys_values),
        *(equations.layer_norm, equations.spread, equations.linear, equations.project),
    ),
    "attention": (
        *(gpt2.transformer_block, gpt2.self_attention),
        *(equations.attention_weights, equations.dot_products, equations.scale_and_mask),
        *(equations.softmax, equations.mix_values, equations.linear),
    ),
    "mlp": (
        gpt2.transformer_block,
        gpt2.mlp,
        equations.layer_norm,
        equations.gelu,
        equations.linear,
    ),
    "output": (
        gpt2.logits,
        equations.layer_norm,
        sampling.distribution,
        equations.softmax,
        sampling.draw,
    ),
}
# Only these get an element, which keeps the listings to a few kilobytes of the first view.
STYLED = {
    Comment: "remark",
    String.Doc: "remark",
    String: "literal",
    Number: "literal",
    Keyword: "keyword",
    Operator.Word: "keyword",
    Name.Function: "defined",
}


@cache
def listings() -> Markup:
    stages = [
        div(data_listing=stage, lang="en", dir="ltr", translate="no")[
            [_listing(module, list(group)) for module, group in groupby(functions, _file)]
        ]
        for stage, functions in FUNCTIONS.items()
    ]
    return Markup().join(stages)


def _file(function: Function) -> str:
    return function.__module__.replace(".", "/") + ".py"


def _style(token: tuple[Any, str]) -> str | None:
    return next((style for kind, style in STYLED.items() if token[0] in kind), None)


def _listing(file: str, functions: list[Function]) -> Element:
    source = "\n".join(textwrap.dedent(inspect.getsource(function)) for function in functions)
    runs = [
        (style, "".join(text for _, text in tokens))
        for style, tokens in groupby(lex(source, PythonLexer()), _style)
    ]
    return figure(".listing")[
        figcaption[code[file]],
        pre(tabindex="0", role="group", aria_label=file)[
            code[[span(class_=style)[text] if style else text for style, text in runs]]
        ],
    ]
