import pytest

from app.inference.embedder import unit_rows
from app.inference.errors import ModelUnavailable
from app.learners import BuiltinLearner
from app.learners.base import Verdict
from app.learners.builtin import heads
from app.learners.builtin.hashing import SpellingEmbedder
from app.learners.builtin.labelled import relation_examples, sentence_examples
from app.learners.builtin.sentence_head import Kinds


class SmallEmbedder:
    """Another model than the default, of another size, that counts its work."""

    name = "small"
    dimensions = 128

    def __init__(self, offset=0):
        self.columns = slice(offset, offset + self.dimensions)
        self.embedded = 0
        self.available = True

    async def embed(self, texts, *, urgent=False):
        if not self.available:
            raise ModelUnavailable("Still loading.")
        self.embedded += len(texts)
        return unit_rows((await SpellingEmbedder().embed(texts))[:, self.columns])


@pytest.fixture(autouse=True)
def fewer_examples(monkeypatch):
    monkeypatch.setattr(heads, "_fitted", {})
    monkeypatch.setattr(heads, "sentence_examples", lambda: sentence_examples()[::12])
    monkeypatch.setattr(heads, "relation_examples", lambda: relation_examples()[::12])


async def embedded_by_a_start(embedder, folder):
    heads._fitted.clear()
    await BuiltinLearner(embedder, folder).prepare()
    return embedder.embedded


async def test_a_restart_loads_the_heads_and_embeds_only_a_probe(tmp_path):
    assert await embedded_by_a_start(SmallEmbedder(), tmp_path) > 100
    assert await embedded_by_a_start(SmallEmbedder(), tmp_path) == 1


async def test_another_model_under_the_same_name_is_fitted_anew(tmp_path):
    await embedded_by_a_start(SmallEmbedder(), tmp_path)
    assert await embedded_by_a_start(SmallEmbedder(offset=128), tmp_path) > 100


async def test_a_damaged_cache_is_replaced(tmp_path):
    await embedded_by_a_start(SmallEmbedder(), tmp_path)
    (cached,) = tmp_path.iterdir()
    cached.write_bytes(cached.read_bytes()[:500])
    assert await embedded_by_a_start(SmallEmbedder(), tmp_path) > 100
    assert await embedded_by_a_start(SmallEmbedder(), tmp_path) == 1


async def test_an_unavailable_model_is_reported_and_tried_again():
    embedder = SmallEmbedder()
    learner = BuiltinLearner(embedder)
    embedder.available = False
    with pytest.raises(ModelUnavailable):
        await learner.judge("I row", ["The sky is green"])
    embedder.available = True
    assert await learner.judge("I row", ["The sky is green"]) == Verdict("new")


async def test_nothing_to_compare_needs_no_model():
    embedder = SmallEmbedder()
    learner = BuiltinLearner(embedder)
    assert await learner.judge("I row", []) == Verdict("new")
    assert await learner.judge("I row", ["i row."]) == Verdict("duplicate", 0)
    assert await learner.repeats("I row", []) is False
    assert embedder.embedded == 0


def test_every_example_has_a_known_label():
    assert {label for _, label in sentence_examples()} == set(Kinds._fields)
