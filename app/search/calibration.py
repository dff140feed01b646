"""One scale of similarity for every embedding model.

A cosine means nothing by itself: unrelated texts are near 0.1 for one model and near 0.8 for
another. So each model embeds the same example messages when it loads, and is measured by those.
The examples are model-written and model-labelled: `general.txt` holds messages that anyone could
answer, and `situated.txt` those that depend on who is asking.
"""

from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from app.inference.embedder import Embedder, Vectors, unit_rows

# Taking away all that texts have in common ranks worse than taking away most of it.
CENTRING = 0.7
_DEVIATIONS_TO_ONE = 10
_LEAST_DEVIATION = 0.05


@dataclass(frozen=True)
class Calibration:
    centre: Vectors
    chance: float
    """The mean similarity of unrelated texts."""
    unit: float
    towards_general: Vectors

    @classmethod
    def fit(cls, general: Vectors, situated: Vectors) -> "Calibration":
        examples = np.concatenate([general, situated])
        centre = examples.mean(axis=0)
        spread = unit_rows(examples - CENTRING * centre)
        unrelated = (spread @ spread.T)[np.triu_indices(len(examples), 1)]
        unit = _DEVIATIONS_TO_ONE * max(float(unrelated.std()), _LEAST_DEVIATION)

        # Ridge regression, in its dual form: there are fewer examples than dimensions.
        centred = examples - centre
        labels = np.repeat([0.5, -0.5], [len(general), len(situated)])
        kernel = centred @ centred.T
        penalty = max(float(kernel.diagonal().mean()), 1e-6) * np.eye(len(examples))
        direction = centred.T @ np.linalg.solve(kernel + penalty, labels)
        return cls(centre, float(unrelated.mean()), unit, direction.astype(np.float32))

    def centred(self, rows: Vectors) -> Vectors:
        return unit_rows(rows - CENTRING * self.centre)

    def similarity(self, queries: Vectors, texts: Vectors) -> Vectors:
        """A row for each query. Unrelated texts are at 0, give or take 0.1."""
        cosines = self.centred(queries) @ self.centred(texts).T
        return np.asarray((cosines - self.chance) / self.unit, np.float32)

    def generality(self, queries: Vectors) -> Vectors:
        """Towards 0.5 for small talk and general knowledge, towards -0.5 for one's own affairs."""
        return (queries - self.centre) @ self.towards_general


async def calibrate(embedder: Embedder) -> Calibration:
    general, situated = _examples("general"), _examples("situated")
    vectors = await embedder.embed(general + situated)
    return Calibration.fit(vectors[: len(general)], vectors[len(general) :])


def _examples(name: str) -> list[str]:
    return files("app.search").joinpath(f"examples/{name}.txt").read_text("utf-8").splitlines()
