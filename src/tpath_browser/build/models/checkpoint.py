"""Finds a GPT-2 checkpoint and reads it, refusing what the forward pass would run wrongly."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open

from tpath_browser.build.errors import BuildError
from tpath_browser.build.progress import showing
from tpath_browser.model.weights import Config, Floats

FILES = ["config.json", "model*.safetensors", "tokenizer*.json", "vocab.json", "merges.txt"]
LICENCE_FILES = [
    name + ending
    for name in ("LICENSE", "LICENCE", "License", "license", "licence", "COPYING", "NOTICE")
    for ending in ("", ".txt", ".md")
]
SUPPORTED: dict[str, tuple[object, ...]] = {  # the first value is the default
    "activation_function": ("gelu_new", "gelu_pytorch_tanh", "gelu_fast"),
    "scale_attn_weights": (True,),
    "scale_attn_by_inverse_layer_idx": (False,),
    "add_cross_attention": (False,),
    "tie_word_embeddings": (True,),
    "pruned_heads": ({}, None),
    "quantization_config": (None,),
}
MOST_WEIGHTS = 450_000_000  # in float32, with a trace, they must fit WebAssembly's memory
CONVERSION = (
    "import sys, transformers as t; [kind.from_pretrained(sys.argv[1]).save_pretrained(sys.argv[2])"
    " for kind in (t.AutoModelForCausalLM, t.AutoTokenizer)]"
)


def locate(name: str) -> Path:
    """The folder of a checkpoint, given as a folder or by its name on the Hugging Face Hub."""
    if Path(name).is_dir():
        return Path(name).resolve()
    # Imported here because it is slow to import, and a folder does not need it.
    from huggingface_hub import errors, get_cached_repo_tree, hf_hub_download, snapshot_download

    wanted = FILES + LICENCE_FILES
    try:
        with suppress(errors.CachedRepoTreeNotFoundError, errors.LocalEntryNotFoundError):
            get_cached_repo_tree(name)  # without this list, half a download would pass for whole
            return Path(snapshot_download(name, allow_patterns=wanted, local_files_only=True))
        with showing(f"Fetching {name}"):
            # The configuration comes first, so that another architecture is refused at once.
            read_config(Path(hf_hub_download(name, "config.json")).parent, name)
            return Path(snapshot_download(name, allow_patterns=wanted))
    except (errors.HFValidationError, errors.HfHubHTTPError) as error:
        raise BuildError(
            f"The model {name} is neither a folder here nor a public model on huggingface.co."
        ) from error
    except (OSError, errors.LocalEntryNotFoundError) as error:
        raise BuildError(
            f"Cannot fetch {name} from huggingface.co; check its name and the network."
        ) from error


def licence_text(folder: Path) -> str:
    """What the checkpoint's own licence files say, or "" if it has none."""
    paths = sorted(path for path in folder.iterdir() if path.name in LICENCE_FILES)
    return "\n\n".join(path.read_text("utf-8-sig", "replace").strip() for path in paths)


def read_json(path: Path, name: str) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except FileNotFoundError:
        raise BuildError(f"The model {name} has no {path.name}.") from None
    except (ValueError, TypeError) as error:
        raise BuildError(f"The {path.name} of {name} is not a JSON object: {error}.") from error


def read_config(folder: Path, name: str) -> Config:
    settings = read_json(folder / "config.json", name)
    if (architecture := settings.get("model_type")) != "gpt2":
        raise BuildError(f"The model {name} has the architecture {architecture}; only gpt2 runs.")
    for key, allowed in SUPPORTED.items():
        if settings.get(key, allowed[0]) not in allowed:
            raise BuildError(
                f"The model {name} sets {key} = {settings[key]}, which is unsupported."
            )

    def size(key: str, default: int | None = None) -> int:
        value = settings.get(key) or default
        if not isinstance(value, int) or value < 1:
            raise BuildError(f"The config.json of {name} needs a whole number for {key}.")
        return value

    config = Config(
        blocks=size("n_layer"),
        heads=size("n_head"),
        width=size("n_embd"),
        mlp_width=size("n_inner", 4 * size("n_embd")),
        vocabulary=size("vocab_size"),
        positions=size("n_positions"),
        epsilon=settings.get("layer_norm_epsilon", 1e-5),
    )
    if config.width % config.heads:
        raise BuildError(f"In the config.json of {name}, n_head does not divide n_embd.")
    count = sum(int(np.prod(shape)) for shape in tensor_shapes(config).values())
    if count > MOST_WEIGHTS:
        raise BuildError(f"The model {name} has {count:,} weights; the limit is {MOST_WEIGHTS:,}.")
    return config


def tensor_shapes(config: Config) -> dict[str, tuple[int, ...]]:
    """Every tensor that the forward pass needs, as a checkpoint stores it: matrices [in, out]."""
    width = config.width
    layers: dict[str, tuple[int, ...]] = {
        "ln_1": (width,),
        "attn.c_attn": (width, 3 * width),
        "attn.c_proj": (width, width),
        "ln_2": (width,),
        "mlp.c_fc": (width, config.mlp_width),
        "mlp.c_proj": (config.mlp_width, width),
    }
    layers = {f"h.{b}.{layer}": s for b in range(config.blocks) for layer, s in layers.items()}
    shapes: dict[str, tuple[int, ...]] = {
        "wte.weight": (config.vocabulary, width),
        "wpe.weight": (config.positions, width),
    }
    for layer, shape in (layers | {"ln_f": (width,)}).items():
        shapes |= {f"{layer}.weight": shape, f"{layer}.bias": shape[-1:]}
    return shapes


def read_tensors(folder: Path, name: str, config: Config) -> dict[str, Floats]:
    """The tensors in float32, with the blocks' matrices turned to [out, in]."""
    shapes = tensor_shapes(config)
    stored = _stored_tensors(folder, name, {*shapes, "lm_head.weight"})
    for key, shape in shapes.items():
        if key not in stored or stored[key].shape != shape:
            raise BuildError(f"The weights of {name} have no tensor {key} of shape {shape}.")
        if not np.isfinite(stored[key]).all():
            raise BuildError(f"The tensor {key} of {name} holds values that are not finite.")
    if not np.array_equal(stored.pop("lm_head.weight", stored["wte.weight"]), stored["wte.weight"]):
        raise BuildError(f"The model {name} has an lm_head of its own, which is unsupported.")
    return {
        key: np.ascontiguousarray(
            stored[key].T if key.startswith("h.") else stored[key], np.float32
        )
        for key in shapes
    }


def _stored_tensors(folder: Path, name: str, wanted: set[str]) -> dict[str, Floats]:
    files = sorted(folder.glob("*.safetensors"))
    if not files:
        raise BuildError(
            f"The model {name} has no weights in the safetensors format. To convert a "
            'pytorch_model.bin, pip install -e ".[train]" in the project’s folder, '
            "run this, and use --model converted:\n"
            f'python -c "{CONVERSION}" "{name}" converted'
        )
    tensors = {}
    for path in files:
        try:
            with safe_open(path, "numpy") as file:
                for key in file.keys():  # noqa: SIM118 - it is not a dict
                    short = key.removeprefix("transformer.")
                    if short not in wanted and short.endswith(".ln_1.weight"):
                        raise BuildError(f"The weights of {name} have {key}, beyond its n_layer.")
                    if short not in wanted:
                        continue
                    if (dtype := file.get_slice(key).get_dtype()) not in ("F16", "F32", "F64"):
                        raise BuildError(
                            f"The weights of {name} are {dtype}, which is unsupported."
                        )
                    tensors[short] = file.get_tensor(key)
        except SafetensorError as error:
            raise BuildError(f"The {path.name} of {name} is damaged: {error}.") from error
    return tensors
