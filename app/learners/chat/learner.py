"""Cheap rules first, then the model, then a check of its answer."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from app.inference.chat import ChatClient
from app.learners.base import Fact, Turn, Verdict
from app.learners.chat import prompts
from app.learners.chat.answers import read_facts, read_repeats, read_verdict
from app.learners.chat.grounding import Grounds
from app.learners.chat.requests import MAX_MEMORIES, comparison_request, extraction_requests
from app.learners.language.comparing import index_of_same, restates
from app.text.dates import absolute_dates
from app.text.normalize import canonical

_MAX_FACTS = 24
_MAX_TOKENS = 2000


class ChatLearner:
    def __init__(self, client: ChatClient) -> None:
        self.name = f"chat:{client.model}"
        self._client = client

    async def extract(self, turn: Turn) -> list[Fact]:
        grounds = await asyncio.to_thread(Grounds, turn)
        requests = await asyncio.to_thread(extraction_requests, turn) if grounds else []
        facts: dict[str, Fact] = {}
        for request in requests:
            answer = await self._ask(prompts.EXTRACT, request, "facts")
            supported = await asyncio.to_thread(_supported, read_facts(answer), turn, grounds)
            # Each part of a long turn has its share, so the first cannot crowd out the last.
            for fact in supported[: _MAX_FACTS // len(requests)]:
                facts.setdefault(canonical(fact.text), fact)
        return list(facts.values())

    async def judge(self, text: str, neighbours: Sequence[str]) -> Verdict:
        if not neighbours:
            return Verdict("new")
        if (same := index_of_same(text, neighbours)) is not None:
            return Verdict("duplicate", same)
        shown = neighbours[:MAX_MEMORIES]
        answer = await self._ask(prompts.JUDGE, comparison_request(text, shown), "relation")
        return read_verdict(answer, text, shown)

    async def repeats(self, text: str, withheld: Sequence[str]) -> bool:
        if not withheld:
            return False
        if index_of_same(text, withheld) is not None or any(
            restates(old, text) for old in withheld
        ):
            return True
        shown = withheld[:MAX_MEMORIES]
        answer = await self._ask(prompts.REPEATS, comparison_request(text, shown), "repeats")
        return read_repeats(answer, text, shown)

    async def _ask(self, prompt: str, request: str, key: str) -> dict[str, Any]:
        # Small models echo the data unless the task is named again after it.
        request += f'\n\nNow answer with the JSON object that has "{key}".'
        return await self._client.ask(prompt, request, key=key, max_tokens=_MAX_TOKENS)


def _supported(facts: list[Fact], turn: Turn, grounds: Grounds) -> list[Fact]:
    dated = (replace(fact, text=absolute_dates(fact.text, turn.ended_at)) for fact in facts)
    return [fact for fact in dated if grounds.support(fact.text)]
