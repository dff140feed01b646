"""Cheap rules first, then the model, then a check of its answer."""

import asyncio
from collections.abc import Sequence
from typing import Any

from app.inference.chat import ChatClient
from app.learners.base import MAX_FACTS, Dropped, Fact, Reading, Turn, Verdict
from app.learners.chat import prompts
from app.learners.chat.answers import read_facts, read_forget, read_repeats, read_verdict
from app.learners.chat.grounding import Grounds
from app.learners.chat.requests import MAX_MEMORIES, comparison_request, extraction_requests
from app.learners.language.comparing import index_of_same, quotes, restates
from app.text.normalize import canonical

_MAX_TOKENS = 2000


class ChatLearner:
    def __init__(self, client: ChatClient) -> None:
        self.name = f"chat:{client.model}"
        self._client = client

    async def extract(self, turn: Turn) -> list[Fact]:
        return list((await self.read(turn)).facts)

    async def read(self, turn: Turn) -> Reading:
        grounds = await asyncio.to_thread(Grounds, turn)
        requests = await asyncio.to_thread(extraction_requests, turn) if grounds else []
        facts: dict[str, Fact] = {}
        forget, private = list(grounds.forget), list(grounds.private)
        dropped: list[Dropped] = []
        for request in requests:
            answer = await self._ask(prompts.EXTRACT, request, "facts")
            offered = read_facts(answer, turn.ended_at)
            if answer.get("private") is True and grounds.speaks_of_memory:
                private += [message.text for message in turn.messages if message.role == "user"]
                offered = [fact for fact in offered if fact.asked]
            forget += filter(grounds.asks_to_forget, read_forget(answer))
            checked = await asyncio.to_thread(grounds.checked, offered)
            dropped += [each for each in checked if isinstance(each, Dropped)]
            supported = [each for each in checked if isinstance(each, Fact)]
            # Each part of a long turn has its share, so the first cannot crowd out the last.
            share = MAX_FACTS // len(requests)
            dropped += [Dropped(fact.text, "too_many") for fact in supported[share:]]
            for fact in supported[:share]:
                facts.setdefault(canonical(fact.text), fact)
        if private:
            dropped = [Dropped("", "not_to_keep")]
        forgotten = {canonical(text): text for text in forget}
        kept = [fact for key, fact in facts.items() if key not in forgotten]
        return Reading(kept, [*forgotten.values()], [*dict.fromkeys(private)], dropped)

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
        if any(quotes(old, text) or restates(old, text) for old in withheld):
            return True
        shown = withheld[:MAX_MEMORIES]
        answer = await self._ask(prompts.REPEATS, comparison_request(text, shown), "repeats")
        return read_repeats(answer, text, shown)

    async def _ask(self, prompt: str, request: str, key: str) -> dict[str, Any]:
        # Small models echo the data unless the task is named again after it.
        request += f'\n\nNow answer with the JSON object that has "{key}".'
        return await self._client.ask(prompt, request, key=key, max_tokens=_MAX_TOKENS)
