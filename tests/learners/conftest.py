import pytest

from app.config import Config
from app.inference.local import DEFAULT_MODEL, LocalEmbedder
from app.learners import BuiltinLearner


@pytest.fixture(scope="session")
def learner_cache():
    """The service's own cache, so that the models are converted once for all tests."""
    return Config().cache_dir / "learner"


@pytest.fixture(scope="session")
def default_embedder():
    return LocalEmbedder(DEFAULT_MODEL, Config().cache_dir / "models")


@pytest.fixture
def builtin(default_embedder, learner_cache):
    return BuiltinLearner(default_embedder, learner_cache)


@pytest.fixture
def without_embedder(learner_cache):
    return BuiltinLearner(None, learner_cache)
