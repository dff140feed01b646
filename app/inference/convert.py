"""Turning a BERT-family checkpoint into an int8 CTranslate2 encoder, without PyTorch."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  Teaches NumPy bfloat16.
import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from filelock import FileLock
from safetensors.numpy import load_file

from app.inference.embedder import Vectors
from app.inference.errors import ModelRefused, ModelUnavailable
from app.inference.hub import WEIGHTS

# RoBERTa and its kin keep the first two position rows for padding.
FIRST_POSITION = {"bert": 0, "roberta": 2, "xlm-roberta": 2}
# Raise it when the same weights are converted differently.
_LAYOUT = 2
_WORD_EMBEDDINGS = "embeddings.word_embeddings.weight"


def read_config(folder: Path) -> dict[str, Any]:
    missing = [n for n in ("config.json", "tokenizer.json", WEIGHTS) if not (folder / n).exists()]
    if missing:
        raise ModelRefused(f"The model lacks {', '.join(missing)}.")
    config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
    if config.get("model_type") not in FIRST_POSITION or config.get("hidden_act") != "gelu":
        raise ModelRefused(
            "Only BERT, RoBERTa and XLM-RoBERTa models run locally."
            " Serve this one elsewhere and set BANZ_EMBEDDING_URL."
        )
    return config


def converted(folder: Path, cache: Path, difference: Path | None = None) -> Path:
    """The folder of the converted model, which is made once. `difference` is merged into it."""
    weights = (folder / WEIGHTS).resolve()
    identity = f"{_LAYOUT}:{weights}:{weights.stat().st_size}:{weights.stat().st_mtime_ns}"
    if difference:
        identity += hashlib.sha256(difference.read_bytes()).hexdigest()
    target = cache / hashlib.sha256(identity.encode()).hexdigest()[:16]
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if not target.exists():
            with tempfile.TemporaryDirectory(dir=cache) as scratch:
                (draft := Path(scratch, "model")).mkdir()
                _convert_in_child(folder, draft, *filter(None, [difference]))
                draft.rename(target)
    return target


def _convert_in_child(*paths: Path) -> None:
    """Converting takes over a gigabyte, which a process never quite gives back."""
    done = subprocess.run(
        # With -P, a folder called `app` in the working directory cannot stand in for this package.
        [sys.executable, "-P", "-m", __name__, *(str(path.absolute()) for path in paths)],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        killed = "it was stopped, perhaps for want of memory"
        reason = done.stderr.strip().rpartition("\n")[2] or killed
        raise ModelUnavailable(f"Could not convert the model: {reason}.")


def _convert(folder: Path, target: Path, difference: Path | None = None) -> None:
    config = read_config(folder)
    stored = load_file(folder / WEIGHTS)
    prefix = next(key for key in stored if key.endswith(_WORD_EMBEDDINGS))
    prefix = prefix.removesuffix(_WORD_EMBEDDINGS)
    trained = load_file(difference) if difference else {}

    def take(name: str) -> Vectors:
        weight: Vectors = trained.get(name, stored.pop(prefix + name)).astype(np.float32)
        if f"{name}.up" in trained:
            weight += trained[f"{name}.up"].astype(np.float32) @ trained[f"{name}.down"]
        return weight

    def fill_linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([take(f"{name}.weight") for name in names])
        spec.bias = np.concatenate([take(f"{name}.bias") for name in names])

    def fill_norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = take(f"{name}.LayerNorm.weight"), take(f"{name}.LayerNorm.bias")

    encoder = transformer_spec.TransformerEncoderSpec(
        int(trained.get("layers", config["num_hidden_layers"])),
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = take(_WORD_EMBEDDINGS)
    encoder.embeddings[1].weight = take("embeddings.token_type_embeddings.weight")
    positions = take("embeddings.position_embeddings.weight")
    encoder.position_encodings.encodings = positions[FIRST_POSITION[config["model_type"]] :]
    fill_norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        at = f"encoder.layer.{number}"
        projections = (f"{at}.attention.self.{part}" for part in ("query", "key", "value"))
        fill_linear(layer.self_attention.linear[0], *projections)
        fill_linear(layer.self_attention.linear[1], f"{at}.attention.output.dense")
        fill_norm(layer.self_attention.layer_norm, f"{at}.attention.output")
        fill_linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        fill_linear(layer.ffn.linear_1, f"{at}.output.dense")
        fill_norm(layer.ffn.layer_norm, f"{at}.output")

    model = transformer_spec.TransformerEncoderModelSpec(encoder)
    # The encoder is given ids, never tokens, so the vocabulary only has to be of the right size.
    model.register_vocabulary([str(index) for index in range(len(encoder.embeddings[0].weight))])
    model.config.unk_token = "0"
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    model.validate()
    model.optimize(quantization="int8")
    model.save(str(target))
    # Only saving checks that size, and a quarter of a million tokens would take 20 MB to hold.
    (target / "vocabulary.json").write_text(json.dumps([model.config.unk_token]))


if __name__ == "__main__":
    _convert(*map(Path, sys.argv[1:]))
