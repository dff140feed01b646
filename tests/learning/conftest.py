import json

import pytest

from app.learners.base import Reading
from app.learners.chat import prompts
from tests.support.api import User
from tests.support.endpoints import CHAT


class Model:
    """A chat model that keeps each of the user's lines as a fact, and judges as it is told."""

    def __init__(self, chat):
        self.gate = chat.gate
        self.requests = chat.requests
        self.personal = set()
        self.verdicts = {}
        self.wrap = lambda answer: answer
        chat.reply = self._reply

    def judges(self, fact, relation, memory, merged=None):
        self.verdicts[fact] = (relation, memory, merged)

    def _reply(self, messages):
        asked = json.JSONDecoder().raw_decode(messages[-1]["content"])[0]
        return self.wrap(json.dumps(self._answer(messages[0]["content"], asked)))

    def _answer(self, prompt, asked):
        if prompt == prompts.EXTRACT:
            said = [m["text"] for m in asked["messages"] if m["role"] == "user"]
            lines = [line for text in said for line in text.splitlines() if line.strip()]
            return {"facts": [{"text": line, "personal": line in self.personal} for line in lines]}
        relation, memory, merged = self.verdicts.get(asked["fact"], ("new", None, None))
        ids = {shown["text"]: shown["id"] for shown in asked["memories"]}
        if prompt == prompts.REPEATS:
            return {"repeats": relation == "duplicate" and memory in ids, "id": ids.get(memory)}
        return {"relation": relation, "id": ids.get(memory, 99), "merged": merged}


@pytest.fixture
def model(endpoints):
    return Model(endpoints.chat)


@pytest.fixture
async def service(start, model):
    """Here the service learns with the chat model."""
    return await start(embedding_model="none", **CHAT)


@pytest.fixture
def reads(service, monkeypatch):
    """Call it to say what the learner makes of every turn from now on."""
    learner = service.runtime.learners.require()

    def reads(*facts, **more):
        async def read(turn):
            return Reading(facts, **more)

        monkeypatch.setattr(learner, "read", read, raising=False)

    return reads


@pytest.fixture
def acting(service):
    """Call it for a service that acts for ann in one organization, and may do nearly anything."""

    async def acting(organization_id, *, personal=False):
        operations = "submit_turn get_job list_jobs list_turns list_sessions learn_session"
        operations += " erase_session erase_memory"
        grant = {"organization_ids": [organization_id], "operations": operations.split()}
        new = {"name": "bot", "service": grant | {"personal": personal}}
        issued = await service.admin.post("/v1/service-tokens", new)
        user = User(service.http, issued["token"], **{"Banz-Act-As": "ann"})
        user.token_path = f"/v1/users/{service.admin.id}/tokens/{issued['id']}"
        return user

    return acting
