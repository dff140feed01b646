"""Train the built-in learner's models from the examples."""

from collections.abc import Callable

import click

from app.config import Config
from app.inference.local import DEFAULT_MODEL, LocalEmbedder
from app.learners.builtin import pair_models
from training import alignment, tagger, word_model
from training.judging import Encode, Step, Steps
from training.lowrank import seed_everything
from training.messages import read_examples
from training.pairs import written_groups


def _encode() -> Encode:
    return LocalEmbedder(DEFAULT_MODEL, Config().cache_dir / "models").encode


def _steps(passes: int) -> list[Step]:
    steps = Steps(written_groups(), _encode())
    return [step for _ in range(passes) for step in steps.one_pass()]


def _word_models() -> None:
    steps = _steps(passes=1)
    word_model.train(steps, _encode(), pair_models.ANY_EMBEDDER_WEIGHTS)
    word_model.train(steps, pair_models.spelling_vectors, pair_models.NO_EMBEDDER_WEIGHTS)


_MODELS: dict[str, Callable[[], None]] = {
    "tagger": lambda: tagger.train_tuned(read_examples(), passes=3),
    "small-tagger": lambda: tagger.train_small(read_examples(), passes=8),
    "alignment": lambda: alignment.train(_steps(passes=3), pair_models.ALIGNMENT_WEIGHTS),
    "words": _word_models,
}
_ONLY_BY_NAME = {"tagger-last-stage": lambda: tagger.train_tuned(read_examples(), passes=0)}


@click.command()
@click.argument("models", nargs=-1, type=click.Choice([*_MODELS, *_ONLY_BY_NAME]))
def main(models: tuple[str, ...]) -> None:
    """Train the MODELS, or all of them. Each takes one core."""
    for name in models or _MODELS:
        seed_everything()
        (_MODELS | _ONLY_BY_NAME)[name]()


main()
