"""Train the judge's word model, which works on any embedder's vectors or on spelling alone."""

import random
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from app.inference.embedder import unit_rows
from app.learners.builtin.pair_features import pair_features, texts_to_embed
from app.learners.builtin.pair_models import EVERYDAY_TEXTS
from app.learners.builtin.pair_networks import score_features
from training import lowrank
from training.judging import Encode, Step, dropout, layers, pair_loss

_PAIRS_A_STEP = 80
_PASSES, _BATCH, _RATE = 8, 128, 3e-3
# It keeps the model from leaning on the exact scale of one embedder's cosines.
_NOISE = 0.2


def train(steps: list[Step], encode: Encode, path: Path) -> None:
    parts = sorted({part for step in steps for text in step.texts for part in texts_to_embed(text)})
    rows = unit_rows(encode(parts) - encode(EVERYDAY_TEXTS).mean(axis=0))
    vectors = dict(zip(parts, rows, strict=True))
    chosen = [
        (pair, pair_features(step.texts[pair.old], step.texts[pair.new], vectors))
        for step in steps
        for pair in random.sample(step.pairs, min(len(step.pairs), _PAIRS_A_STEP))
    ]
    features = torch.tensor(np.array([described for _, described in chosen], np.float32))
    trained = layers(features=(features.shape[1], 128), hidden=(128, 96))
    spread = features.std(0).clip(min=0.01)
    weights = trained | {"mean": features.mean(0), "spread": spread}

    def loss_of(batch: Tensor) -> Tensor:
        noisy = features[batch] + _NOISE * spread * torch.randn(len(batch), len(spread))
        with torch.autocast("cpu", enabled=False):
            logits = score_features(weights, noisy, dropout)
        return pair_loss(logits, [chosen[at][0] for at in batch.tolist()])

    batches = [each for _ in range(_PASSES) for each in torch.randperm(len(chosen)).split(_BATCH)]
    lowrank.fit(trained, batches, loss_of, _RATE)
    lowrank.save(weights, path)
