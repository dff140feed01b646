"""Getting a model's files: from a folder, the cache, or a model hub."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from huggingface_hub import constants, snapshot_download
from tqdm.asyncio import tqdm_asyncio

from app.inference.errors import ModelUnavailable

Progress = Callable[[float], None]

WEIGHTS = "model.safetensors"
_FILES = ["config.json", "tokenizer.json", "sentence_bert_config.json", "1_Pooling/config.json"]
# Recall's cut-offs and the learner's weights were fitted to exactly these files.
_REVISIONS = {
    "ibm-granite/granite-embedding-107m-multilingual": "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1": "1427fd652930e4ba29e8149678df786c240d8825",
}


def model_folder(name: str, on_progress: Progress) -> Path:
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    return cached_folder(name) or _download(name, on_progress)


def cached_folder(name: str) -> Path | None:
    """Look here first, so that a start without a network does not wait for the hub."""
    try:
        folder = Path(_snapshot(name, allow_patterns=[*_FILES, WEIGHTS], local_files_only=True))
    except (OSError, ValueError):
        return None
    return folder if (folder / WEIGHTS).exists() else None


def _download(name: str, on_progress: Progress) -> Path:
    class Reporter(tqdm_asyncio):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            self.counts_bytes = options.get("unit") == "B"
            super().__init__(*args, **options)

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            if self.counts_bytes and self.total:
                on_progress(min(1.0, self.n / self.total))

        def close(self) -> None:
            self.disable = True

    try:
        # The weights come last: once they are in the cache, so is the rest.
        _snapshot(name, allow_patterns=_FILES, tqdm_class=_Silent)
        return Path(_snapshot(name, allow_patterns=[WEIGHTS], tqdm_class=Reporter))
    except Exception as error:
        raise ModelUnavailable(
            f"Could not download {name} ({type(error).__name__}). Check its name, set HTTPS_PROXY,"
            " point HF_ENDPOINT at a mirror, or name a folder that holds the model.",
            reason="model_download_failed",
        ) from error


def _snapshot(name: str, **options: Any) -> str:
    # Xet fetches weights from a host of its own, past a mirror that HF_ENDPOINT names.
    constants.HF_HUB_DISABLE_XET = True
    folder: str = snapshot_download(name, revision=_REVISIONS.get(name), **options)
    return folder


class _Silent(tqdm_asyncio):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **options: Any) -> None:
        options["disable"] = True
        super().__init__(*args, **options)
