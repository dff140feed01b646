"""A pytest plugin that keeps tests cheap: the slow tiers are marked, and costly work is shared."""

import gc
import os
import sys
from functools import cache, lru_cache

import pytest

TIER_OF_FIXTURE = {
    "chromium": "browser",
    "banz": "processes",
    "over_stdio": "processes",
    "own_cluster": "outages",
}

# Containers often switch bytecode off, and then each real process compiles all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# Workers already fill the cores, and idle BLAS threads spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        chosen = item.callspec.params.values() if hasattr(item, "callspec") else ()
        for fixture, tier in TIER_OF_FIXTURE.items():
            if fixture in item.fixturenames or fixture in filter(_is_text, chosen):
                item.add_marker(tier)


def _is_text(value):
    return isinstance(value, str)


def pytest_collection_finish():
    """Spares each full garbage collection a walk through everything that was imported."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def shared_tools():
    """The MCP tools hold no state, and each app still makes its own session manager."""
    from app.mcp import http

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(http, "create_server", cache(http.create_server))
        yield


@pytest.fixture(scope="session", autouse=True)
def shared_models():
    """A model is loaded once, and a batch that recurs, such as calibration, is embedded once."""
    from app.inference import local

    encode = local.LocalEmbedder.encode

    @lru_cache(maxsize=1_000)
    def answers(encoder, texts):
        return []

    def encode_once(embedder, texts):
        if not (known := answers(embedder.encoder, tuple(texts))):
            known.append(encode(embedder, texts))
        return known[0].copy()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(local, "Encoder", cache(local.Encoder))
        patch.setattr(local.LocalEmbedder, "encode", encode_once)
        yield
