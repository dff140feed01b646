import numpy as np
import pytest

from app.inference.embedder import unit_rows
from app.search.calibration import Calibration


def model(shared, seed):
    """Vectors that all lean one way by `shared`, as a real model's do."""
    noise = np.random.default_rng(seed).normal(size=(200, 64)).astype(np.float32)
    return unit_rows(unit_rows(noise) + shared * np.eye(64, dtype=np.float32)[0])


@pytest.mark.parametrize("shared", [0, 1, 3])
def test_unrelated_texts_score_alike_whatever_their_cosine(shared):
    examples, queries, texts = (model(shared, seed) for seed in range(3))
    similarity = Calibration.fit(examples[:100], examples[100:]).similarity(queries, texts)
    assert similarity.mean() == pytest.approx(0, abs=0.02)
    assert similarity.std() == pytest.approx(0.1, abs=0.01)


def test_a_model_that_gives_every_text_one_vector_finds_nothing_similar():
    same = unit_rows(np.ones((10, 8), np.float32))
    calibration = Calibration.fit(same, same)
    assert np.allclose(calibration.similarity(same, same), 0, atol=1e-4)
    assert np.allclose(calibration.generality(same), 0, atol=1e-2)
