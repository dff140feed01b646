"""A server with another embedder, on a machine that lacks the default model."""

import pytest

from app.inference import adapted
from app.inference.errors import ModelUnavailable
from app.learners import BuiltinLearner
from tests.learners.turns import turn


class Endpoint:
    """A model served elsewhere, that counts its work."""

    name = "elsewhere"
    dimensions = 384

    def __init__(self, model, *, reverse=False):
        self.model, self.step = model, -1 if reverse else 1
        self.embedded = 0
        self.available = True

    async def embed(self, texts, *, urgent=False):
        if not self.available:
            raise ModelUnavailable("Still loading.")
        self.embedded += len(texts)
        return (await self.model.embed(texts))[:, :: self.step]


@pytest.fixture(autouse=True)
def no_default_model(monkeypatch):
    monkeypatch.setattr(adapted, "cached_folder", lambda name: None)


async def learned(endpoint, folder):
    said = "I'm allergic to kiwi. Rename the helper and rerun the tests."
    return [fact.text for fact in await BuiltinLearner(endpoint, folder).extract(turn(said))]


async def test_it_learns_unasked_and_embeds_its_examples_once(default_embedder, tmp_path):
    idle, first, restarted = (Endpoint(default_embedder) for _ in range(3))
    await BuiltinLearner(idle, tmp_path).prepare()
    assert await learned(first, tmp_path) == ["I'm allergic to kiwi"]
    assert await learned(restarted, tmp_path) == ["I'm allergic to kiwi"]
    assert idle.embedded == 0 < restarted.embedded < 10 < 2000 < first.embedded


async def test_a_damaged_cache_or_another_model_is_embedded_anew(default_embedder, tmp_path):
    await learned(Endpoint(default_embedder), tmp_path)
    other = Endpoint(default_embedder, reverse=True)
    assert await learned(other, tmp_path) == ["I'm allergic to kiwi"]
    (cached,) = tmp_path.iterdir()
    cached.write_bytes(cached.read_bytes()[:500])
    assert await learned(other, tmp_path) == ["I'm allergic to kiwi"]
    assert other.embedded > 4000


async def test_an_unavailable_model_is_reported_and_tried_again(default_embedder, tmp_path):
    endpoint = Endpoint(default_embedder)
    learner = BuiltinLearner(endpoint, tmp_path)
    endpoint.available = False
    with pytest.raises(ModelUnavailable):
        await learner.extract(turn("Remember that I row"))
    endpoint.available = True
    assert [fact.text for fact in await learner.extract(turn("Remember that I row"))] == ["I row"]
