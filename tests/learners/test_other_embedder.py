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
    told = ["I'm allergic to kiwi", "I live in Graz", "We deploy on Thursdays", "My son is six"]
    tasks = ["Rename the helper and rerun it.", "Fix the failing test.", "Write a poem about rain."]
    tasks += ["What should I cook tonight?", "Add a retry to the upload."]
    kept_alone = [
        [each.text for each in await learner.extract(turn(f"{fact}. {task}"))] == [fact]
        for fact in told
        for task in tasks
    ]
    assert sum(kept_alone) >= 0.8 * len(kept_alone)
    assert not list(tmp_path.iterdir())


async def test_most_scored_messages_are_read_right(learner):
    right = [is_right(case, await facts_of(learner, case)) for case in CASES]
    assert sum(right) >= 0.7 * len(right)
