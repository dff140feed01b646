"""A server with another embedder, on a machine that lacks the default model."""

import pytest

from app.inference import adapted
from app.learners import BuiltinLearner
from tests.learners.test_extraction_scores import CASES, facts_of, is_right
from tests.learners.turns import turn


class Endpoint:
    name, dimensions = "elsewhere", 384

    async def embed(self, texts, *, urgent=False):
        raise AssertionError("Reading a turn needs no embedder.")


@pytest.fixture
def learner(monkeypatch, tmp_path):
    monkeypatch.setattr(adapted, "cached_folder", lambda name: None)
    return BuiltinLearner(Endpoint(), tmp_path)


async def test_it_learns_unasked_with_nothing_fitted(learner, tmp_path):
    facts = await learner.extract(turn("I'm allergic to kiwi. Rename the helper and rerun it."))
    assert [fact.text for fact in facts] == ["I'm allergic to kiwi"]
    assert not list(tmp_path.iterdir())


async def test_most_scored_messages_are_read_right(learner):
    right = [is_right(case, await facts_of(learner, case)) for case in CASES]
    assert sum(right) >= 0.7 * len(right)
