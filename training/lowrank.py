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

_WARM_UP = 0.06
_DROPOUT = 0.1


def base_folder() -> Path:
    folder = model_folder(DEFAULT_MODEL, lambda _: None)
    if not is_base(folder):
        raise SystemExit(f"{folder} is not the revision of {DEFAULT_MODEL} that servers adapt.")
    return folder


class LowRankEncoder:
    """Embeddings stay frozen. Biases and norms are trained whole, matrices by two thin factors."""

    def __init__(self, rank: int) -> None:
        folder = base_folder()
        self._config = read_config(folder)
        self.width: int = self._config["hidden_size"]
        self._frozen = load_file(folder / WEIGHTS)
        self.trained: dict[str, Tensor] = {}
        """What is saved. A task adds its own tensors with `add_linear`."""
        for name, tensor in self._frozen.items():
            if name.startswith("encoder.") and tensor.dim() == 1:
                self.trained[name] = tensor.float().requires_grad_()
            elif name.startswith("encoder."):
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
        padding = self._config["pad_token_id"]
        ids = padded([torch.tensor(each) for each in tokens], padding)
        first = FIRST_POSITION[self._config["model_type"]]
        states = self._norm(
            self._frozen["embeddings.word_embeddings.weight"][ids].float()
            + self._frozen["embeddings.position_embeddings.weight"][first : first + ids.shape[1]]
            + self._frozen["embeddings.token_type_embeddings.weight"][0],
            "embeddings",
        )
        states = functional.dropout(states, _DROPOUT, torch.is_grad_enabled())
        visible = (ids != padding)[:, None, None, :]
        for layer in range(self._config["num_hidden_layers"]):
            states = self._layer(states, visible, f"encoder.layer.{layer}")
        return states

    def _layer(self, states: Tensor, visible: Tensor, at: str) -> Tensor:
        query, key, value = (
            self._linear(states, f"{at}.attention.self.{part}")
            .unflatten(-1, (self._config["num_attention_heads"], -1))
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        with torch.autocast("cpu", enabled=False):  # slower in bfloat16 at these lengths
            attended = functional.scaled_dot_product_attention(
                query.float(), key.float(), value.float(), visible
            )
        mixed = self._linear(attended.transpose(1, 2).flatten(2), f"{at}.attention.output.dense")
        states = self._norm(states + mixed, f"{at}.attention.output")
        hidden = functional.gelu(self._linear(states, f"{at}.intermediate.dense"))
        return self._norm(states + self._linear(hidden, f"{at}.output.dense"), f"{at}.output")

    def _linear(self, states: Tensor, name: str) -> Tensor:
        rows = states.flatten(0, 1).bfloat16()
        whole = functional.linear(
            rows, self._frozen[f"{name}.weight"], self.trained[f"{name}.bias"]
        )
        thin = functional.linear(rows, self.trained[f"{name}.weight.down"])
        changed = torch.addmm(whole, thin, self.trained[f"{name}.weight.up"].T)
        return changed.unflatten(0, states.shape[:2])

    def _norm(self, states: Tensor, name: str) -> Tensor:
        scale, shift = (
            self.trained.get(key, self._frozen[key]).float()
            for key in (f"{name}.LayerNorm.weight", f"{name}.LayerNorm.bias")
        )
        epsilon = self._config["layer_norm_eps"]
        return functional.layer_norm(states, (self.width,), scale, shift, epsilon)


def padded(rows: list[Tensor], filler: float = 0) -> Tensor:
    return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=filler)


def batches(
    examples: Iterable[Example], length: Callable[[Example], int], tokens: int
) -> list[list[Example]]:
    """Batches of about `tokens`, each of examples of like length, in random order."""
    grouped: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda each: length(each) * random.uniform(0.95, 1.05)):
        if grouped[-1] and (len(grouped[-1]) + 1) * length(example) > tokens:
            grouped.append([])
        grouped[-1].append(example)
    random.shuffle(grouped)
    return grouped


def fit(
    trained: dict[str, Tensor],
    steps: Sequence[list[Example]],
    loss_of: Callable[[list[Example]], Tensor],
    rate: float,
) -> None:
    """One step for each batch. The rate warms up, then falls to nothing."""
    optimizer = torch.optim.AdamW(trained.values(), betas=(0.9, 0.98), weight_decay=0, fused=True)
    losses: list[float] = []
    for step, batch in enumerate(steps, start=1):
        done = step / (len(steps) + 1)
        optimizer.param_groups[0]["lr"] = rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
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


def seed_everything(threads: int) -> None:
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(threads)
