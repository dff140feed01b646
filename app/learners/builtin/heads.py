"""Fit the heads for whichever embedder is active, once, and keep them."""

import asyncio
import logging
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from uuid import uuid4
from zipfile import BadZipFile

import numpy as np

from app.inference.embedder import SAME_MODEL_COSINE, Embedder, Vectors
from app.learners.builtin.labelled import Pair, distinct_facts, relation_examples, sentence_examples
from app.learners.builtin.near_misses import near_misses
from app.learners.builtin.pair_features import texts_to_embed
from app.learners.builtin.relation_head import RelationHead
from app.learners.builtin.ridge import Arrays
from app.learners.builtin.sentence_head import SentenceHead, bare

logger = logging.getLogger(__name__)

# Small enough that indexing, which shares the embedder, gets its turn in between.
_BATCH = 64
# An endpoint can serve another model under an old name; this sentence's vector gives that away.
_PROBE = "The meeting is on Monday. 会议在周一。"


@dataclass(frozen=True)
class Heads:
    sentences: SentenceHead
    relations: RelationHead
    probe: Vectors


_fitted: dict[str, Heads] = {}


async def heads_for(embedder: Embedder, cache_folder: Path | None) -> Heads:
    (probe,) = await embedder.embed([_PROBE])
    recipe = await asyncio.to_thread(_recipe)
    key = sha256(f"{embedder.name} {len(probe)} {recipe}".encode()).hexdigest()[:24]
    path = cache_folder / f"heads-{key}.npz" if cache_folder else None
    stored = await asyncio.to_thread(_load, path) if path else None
    for heads in (stored, _fitted.get(key)):
        if heads and heads.probe @ probe > SAME_MODEL_COSINE:
            break
    else:
        heads = _fitted[key] = await _fit(embedder, probe)
    if path and heads is not stored:
        await asyncio.to_thread(_save, heads, path)
    return heads


async def embed_each(embedder: Embedder, texts: Iterable[str]) -> dict[str, Vectors]:
    distinct = sorted(set(texts), key=lambda text: (len(text), text))
    vectors: dict[str, Vectors] = {}
    for start in range(0, len(distinct), _BATCH):
        batch = distinct[start : start + _BATCH]
        vectors.update(zip(batch, await embedder.embed(batch), strict=True))
        await asyncio.sleep(0)  # an embedder that computes in place never yields by itself
    return vectors


async def _fit(embedder: Embedder, probe: Vectors) -> Heads:
    logger.info("Fitting the built-in learner for %s", embedder.name)
    examples = await asyncio.to_thread(sentence_examples)
    texts, labels = [bare(text) for text, _ in examples], [label for _, label in examples]
    vectors = await embed_each(embedder, texts)
    rows = np.array([vectors[text] for text in texts])
    sentences = await asyncio.to_thread(SentenceHead.fit, texts, rows, labels)

    pairs, parts = await asyncio.to_thread(_pairs_and_their_parts, vectors)
    vectors = {text: vectors[text] for text in parts if text in vectors}
    vectors |= await embed_each(embedder, parts - vectors.keys())
    return Heads(sentences, await asyncio.to_thread(RelationHead.fit, pairs, vectors), probe)


def _pairs_and_their_parts(vectors: dict[str, Vectors]) -> tuple[list[Pair], set[str]]:
    facts = [text for text in map(bare, distinct_facts()) if text in vectors]
    pairs = [pair for group in relation_examples() for pair in group] + near_misses(facts, vectors)
    return pairs, {part for pair in pairs for text in pair[:2] for part in texts_to_embed(text)}


@cache
def _recipe() -> str:
    """A hash of the examples and of the code that makes features, so no cache outlives either."""
    learners = Path(__file__).parents[1]
    patterns = ("builtin/examples/*.txt", "builtin/*.py", "language/*.py", "../search/stopwords.py")
    sources = sorted(path for pattern in patterns for path in learners.glob(pattern))
    return sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def _load(path: Path) -> Heads | None:
    try:
        with path.open("rb") as file, np.load(file) as stored:
            arrays: Arrays = dict(stored)
        sentences, relations = (
            {name[2:]: array for name, array in arrays.items() if name.startswith(prefix)}
            for prefix in ("s.", "r.")
        )
        return Heads(SentenceHead(sentences), RelationHead(relations), arrays["probe"])
    except (OSError, ValueError, KeyError, EOFError, BadZipFile):
        return None


def _save(heads: Heads, path: Path) -> None:
    arrays = {
        "probe": heads.probe,
        **{f"s.{name}": array for name, array in heads.sentences.fitted.items()},
        **{f"r.{name}": array for name, array in heads.relations.fitted.items()},
    }
    draft = path.with_suffix(f".{uuid4().hex}.npz")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(draft, allow_pickle=False, **arrays)
        draft.replace(path)
    except OSError as error:
        logger.warning("The built-in learner will be fitted again at the next start: %s", error)
