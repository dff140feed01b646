"""Fine-tuning the default embedding model on a CPU, as a low-rank difference from it."""

import random
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional

from app.inference.adapted import is_base
from app.inference.convert import FIRST_POSITION, read_config
from app.inference.hub import WEIGHTS, model_folder
from app.inference.local import DEFAULT_MODEL

Example = TypeVar("Example")
Batch = TypeVar("Batch")

_WARM_UP = 0.06
_DROPOUT = 0.1
# A head starts from nothing, so it learns faster than what is only adjusted.
_HEAD_PACE = 2.5


def base_folder() -> Path:
    folder = model_folder(DEFAULT_MODEL, lambda _: None)
    if not is_base(folder):
        raise SystemExit(f"{folder} is not the revision of {DEFAULT_MODEL} that servers adapt.")
    return folder


class LowRankEncoder:
    """Embeddings stay frozen. Biases and norms are trained whole, matrices by two thin factors."""

    def __init__(self, rank: int, layers: int | None = None) -> None:
        folder = base_folder()
        self._config = read_config(folder)
        self.width: int = self._config["hidden_size"]
        self._frozen = load_file(folder / WEIGHTS)
        self._layers: int = layers or self._config["num_hidden_layers"]
        kept = tuple(f"encoder.layer.{layer}." for layer in range(self._layers))
        self.trained: dict[str, Tensor] = {}
        """What is saved. A task adds its own tensors with `add_linear`."""
        for name, tensor in self._frozen.items():
            if name.startswith(kept) and tensor.dim() == 1:
                self.trained[name] = tensor.float().requires_grad_()
            elif name.startswith(kept):
                rows, columns = tensor.shape
                down = torch.randn(rank, columns) / columns**0.5
                self.trained[f"{name}.down"] = down.requires_grad_()
                self.trained[f"{name}.up"] = torch.zeros(rows, rank, requires_grad=True)

    def add_linear(self, name: str, inputs: int, outputs: int) -> Callable[[Tensor], Tensor]:
        """A layer of the task's own: `name.weight` and `name.bias` in `AdaptedModel.head`."""
        layer = torch.nn.Linear(inputs, outputs)
        self.trained |= {f"head.{name}.{key}": value for key, value in layer.named_parameters()}
        return lambda states: layer(states).float()

    def __call__(self, tokens: Sequence[Sequence[int]]) -> Tensor:
        """Token states, padded to the longest input. Dropout is on while gradients are."""
        ids = padded([torch.tensor(each) for each in tokens], -1)
        present = ids >= 0
        places = FIRST_POSITION[self._config["model_type"]] + present.nonzero()[:, 1]
        # One row a real token: only attention needs the padding.
        states = self._norm(
            self._frozen["embeddings.word_embeddings.weight"][ids[present]].float()
            + self._frozen["embeddings.position_embeddings.weight"][places]
            + self._frozen["embeddings.token_type_embeddings.weight"][0],
            "embeddings",
        )
        states = functional.dropout(states, _DROPOUT, torch.is_grad_enabled())
        for layer in range(self._layers):
            states = self._layer(states, present, f"encoder.layer.{layer}")
        return _spread(states, present)

    def _layer(self, states: Tensor, present: Tensor, at: str) -> Tensor:
        query, key, value = (
            _spread(self._linear(states, f"{at}.attention.self.{part}").float(), present)
            .unflatten(-1, (self._config["num_attention_heads"], -1))
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        with torch.autocast("cpu", enabled=False):  # slower in bfloat16 at these lengths
            visible = present[:, None, None, :]
            attended = functional.scaled_dot_product_attention(query, key, value, visible)
        rows = attended.transpose(1, 2).reshape(-1, self.width).index_select(0, _rows(present))
        mixed = self._linear(rows, f"{at}.attention.output.dense")
        states = self._norm(states + mixed, f"{at}.attention.output")
        hidden = functional.gelu(self._linear(states, f"{at}.intermediate.dense"))
        return self._norm(states + self._linear(hidden, f"{at}.output.dense"), f"{at}.output")

    def _linear(self, states: Tensor, name: str) -> Tensor:
        rows = states.bfloat16()
        whole = functional.linear(
            rows, self._frozen[f"{name}.weight"], self.trained[f"{name}.bias"]
        )
        thin = functional.linear(rows, self.trained[f"{name}.weight.down"])
        return torch.addmm(whole, thin, self.trained[f"{name}.weight.up"].T)

    def _norm(self, states: Tensor, name: str) -> Tensor:
        scale, shift = (
            self.trained.get(key, self._frozen[key]).float()
            for key in (f"{name}.LayerNorm.weight", f"{name}.LayerNorm.bias")
        )
        epsilon = self._config["layer_norm_eps"]
        return functional.layer_norm(states, (self.width,), scale, shift, epsilon)


def _rows(present: Tensor) -> Tensor:
    return present.flatten().nonzero()[:, 0]


def _spread(rows: Tensor, present: Tensor) -> Tensor:
    zeros = rows.new_zeros(present.numel(), rows.shape[1])
    return zeros.index_copy(0, _rows(present), rows).unflatten(0, present.shape)


def padded(rows: list[Tensor], filler: float = 0) -> Tensor:
    return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=filler)


def batches(
    examples: Iterable[Example], length: Callable[[Example], int], tokens: int
) -> list[list[Example]]:
    """Batches of about `tokens`, each of examples of like length, in random order."""
    grouped: list[list[Example]] = [[]]
    room = tokens
    for example in sorted(examples, key=lambda each: length(each) * random.uniform(0.7, 1.3)):
        if grouped[-1] and length(example) > room:
            grouped.append([])
            room = tokens
        grouped[-1].append(example)
        room -= length(example)
    random.shuffle(grouped)
    return grouped


def fit(
    trained: dict[str, Tensor],
    steps: Sequence[Batch],
    loss_of: Callable[[Batch], Tensor],
    rate: float,
) -> None:
    """One step for each batch. The rate warms up, then falls to nothing."""
    paces = {name: _HEAD_PACE if name.startswith("head.") else 1 for name in trained}
    groups = [
        {"params": [trained[name] for name in trained if paces[name] == pace], "pace": pace}
        for pace in set(paces.values())
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
    losses: list[float] = []
    for step, batch in enumerate(steps, start=1):
        done = step / (len(steps) + 1)
        for group in optimizer.param_groups:
            group["lr"] = rate * group["pace"] * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        with torch.autocast("cpu", torch.bfloat16):
            loss = loss_of(batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if len(losses) > len(steps) / 10 or step == len(steps):
            mean, seconds = sum(losses) / len(losses), time.process_time()
            print(f"step {step}/{len(steps)}: loss {mean:.3f}, {seconds:.0f} CPU s", flush=True)
            losses.clear()


def save(trained: dict[str, Tensor], path: Path) -> None:
    save_file({name: each.detach().half().contiguous() for name, each in trained.items()}, path)


def seed_everything() -> None:
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
