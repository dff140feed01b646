"""What a release's packages export, and the modules that its docs name, still import."""

from importlib import import_module
from importlib.util import find_spec

import pytest

EXPORTED = {
    "app.cli.main": "main",
    "app.cli.memory": "COMMANDS memory",
    "app.config": "Config Folder HttpUrl reveal",
    "app.db.tables": """
        Collection CollectionState ErasedText Event IdempotencyRecord IndexTask Instance Job Member
        Memory MemorySource MemoryVector MemoryVersion Posting Review ReviewSource Scope
        ServiceVisit SignInCode TermCount Token Turn User now""",
    "app.learners": "BuiltinLearner ChatLearner",
    "app.learners.base": "Fact Learner Message Relation Turn Verdict",
    "app.main": "create_app",
    "app.openapi": "description_text",
    "app.services.literal": """
        Document TermTable WeightedQuery add best_numbers length_of pack_terms remove unpack_terms
        weigh""",
}
NAMED_IN_DOCS = [
    "app.services.access",
    "app.services.learning.gate",
    "app.services.memories.writes",
    "benchmarks.importing",
    "benchmarks.learning",
    "benchmarks.parts",
    "benchmarks.quality",
    "benchmarks.soak.__main__",
    "benchmarks.speed",
    "benchmarks.storage",
    "tests.promises.release",
]


@pytest.mark.parametrize("module", EXPORTED)
def test_exported_names_still_import(module):
    imported = import_module(module)
    assert [name for name in EXPORTED[module].split() if not hasattr(imported, name)] == []


def test_modules_that_the_docs_named_are_still_there():
    assert [module for module in NAMED_IN_DOCS if not find_spec(module)] == []
