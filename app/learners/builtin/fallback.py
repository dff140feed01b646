"""The tagger for a server that has another embedder, and not the default model to fine-tune.

The small tagger knows little of meaning, so it is joined by a kernel ridge regression on that
embedder's vectors. No weights can be shipped for a model that is unknown, so this one is fitted,
once, when there is first something to learn.
"""

import asyncio
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

import numpy as np

from app.inference.embedder import SAME_MODEL_COSINE, Embedder, Vectors, unit_rows
from app.learners.builtin.spans import CLAUSE_END
from app.learners.builtin.tagger import WORD, Context, Label, SmallTagger
from app.text.sentences import SENTENCE_END

SENTENCES = Path(__file__).parent / "examples"

_RIDGE, _GAMMA = 0.3, 1.6
_STEEPNESS, _MIDPOINT, _SMALL_SHARE = 10, 0.48, 0.25
_BATCH = 64


class FallbackTagger:
    """Made on the event loop, and used from a thread."""

    def __init__(self, embedder: Embedder, cache_folder: Path) -> None:
        self._embedder, self._cache_folder = embedder, cache_folder
        self._loop = asyncio.get_running_loop()

    @cached_property
    def _fitted(self) -> tuple[Vectors, Vectors, Vectors]:
        files = sorted(SENTENCES.glob("sentences-*.txt"))
        lines = [line for file in files for line in file.read_text("utf-8").splitlines()[1:]]
        vectors = self._kept_vectors([line.rpartition("|")[2].rstrip("⟧") for line in lines])
        centre = vectors.mean(axis=0)
        examples = unit_rows(vectors - centre)
        kernel = _kernel(examples, examples) + _RIDGE * np.eye(len(lines), dtype=np.float32)
        is_fact = np.array([line[0] == "⟦" for line in lines], np.float32)
        return centre, examples, np.linalg.solve(kernel, is_fact).astype(np.float32)

    def tag(self, text: str, context: Context) -> Vectors:
        log_odds = SmallTagger().tag(text, context)
        log_odds[:, Label.FACT] = _SMALL_SHARE * log_odds[:, Label.FACT].clip(-6, 6)
        starts = [word.start() for word in WORD.finditer(text)]
        sentences = {0, len(text), *(cut.start() for cut in SENTENCE_END.finditer(text))}
        clauses = sentences | {cut.start() for cut in CLAUSE_END.finditer(text)}
        # Each word is judged by its sentence and by its clause.
        stretches = [*pairwise(sorted(sentences)), *pairwise(sorted(clauses))]
        centre, examples, weights = self._fitted
        vectors = self._embed([text[start:end] for start, end in stretches])
        scores = _kernel(unit_rows(vectors - centre), examples) @ weights
        for stretch, score in zip(stretches, scores, strict=True):
            first, last = np.searchsorted(starts, stretch)
            log_odds[first:last, Label.FACT] += _STEEPNESS * (score - _MIDPOINT) / 2
        return log_odds

    def _kept_vectors(self, texts: list[str]) -> Vectors:
        key = sha256("\n".join([self._embedder.name, *texts]).encode()).hexdigest()[:16]
        path = self._cache_folder / f"sentences-{key}.npy"
        (probe,) = self._embed(texts[:1])
        # An endpoint can serve another model under an old name, and a file can be cut short.
        with suppress(OSError, ValueError, EOFError):
            kept: Vectors = np.load(path)
            if kept[0] @ probe > SAME_MODEL_COSINE:
                return kept
        vectors = self._embed(texts)
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            np.save(path, vectors)
        return vectors

    def _embed(self, texts: list[str]) -> Vectors:
        # Closing punctuation moves a vector, and an endpoint refuses an empty text.
        bare = [text.strip().rstrip(".。!！,，;；:：") or "." for text in texts]
        distinct = list(dict.fromkeys(bare))
        vectors: dict[str, Vectors] = {}
        for start in range(0, len(distinct), _BATCH):
            batch = distinct[start : start + _BATCH]
            embedding = asyncio.run_coroutine_threadsafe(self._embedder.embed(batch), self._loop)
            vectors.update(zip(batch, embedding.result(), strict=True))
        return np.array([vectors[text] for text in bare])


def _kernel(rows: Vectors, columns: Vectors) -> Vectors:
    return np.asarray(np.exp(_GAMMA * (rows @ columns.T - 1)), np.float32)
