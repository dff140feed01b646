"""Messages that a trained model may miss one of, each kind with a floor. None is trained on.

They are model-written and model-labelled.
"""

import json
from pathlib import Path

import pytest

from app.text.secrets import scrub
from tests.learners.turns import turn

FILE = Path(__file__).parents[2] / "benchmarks" / "data" / "turns.jsonl"
CASES = [json.loads(line) for line in FILE.read_bytes().splitlines()]


async def facts_of(learner, case):
    earlier = [(message["role"], message["text"]) for message in case.get("earlier", [])]
    return await learner.extract(turn(scrub(case["user"]), earlier=earlier))


def is_right(case, facts):
    texts = [fact.text for fact in facts]
    return (
        len(facts) == len(case["keep"])
        and all(any(all(p in text for p in parts) for text in texts) for parts in case["keep"])
        and not any(part in text for part in case["never"] for text in texts)
        and (case["kind"] != "standing" or all(fact.standing for fact in facts))
    )


@pytest.mark.parametrize(("kind", "misses"), [("nothing", 2), ("fact", 2), ("standing", 1)])
async def test_few_of_each_kind_are_missed(builtin, kind, misses):
    read = [(case, await facts_of(builtin, case)) for case in CASES if case["kind"] == kind]
    missed = {case["user"]: facts for case, facts in read if not is_right(case, facts)}
    assert len(read) > 3 * misses
    assert len(missed) <= misses, missed


async def test_nothing_else_becomes_a_standing_rule(builtin):
    for case in CASES:
        if "standing" not in case:
            assert not any(fact.standing for fact in await facts_of(builtin, case)), case
