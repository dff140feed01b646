import pytest

from app.inference.local import DEFAULT_MODEL, LocalEmbedder
from app.learners import BuiltinLearner


@pytest.fixture(scope="session")
def learner_cache(request):
    """Kept between runs: converting the model and fitting the heads take most of a minute."""
    return request.config.cache.mkdir("learners")


@pytest.fixture(scope="session")
def default_embedder(learner_cache):
    return LocalEmbedder(DEFAULT_MODEL, learner_cache)


@pytest.fixture
def builtin(default_embedder, learner_cache):
    return BuiltinLearner(default_embedder, learner_cache)


@pytest.fixture
def without_embedder(learner_cache):
    return BuiltinLearner(None, learner_cache)
