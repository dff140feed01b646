"""Random sequences of changes by three users, checked against a simple model."""

import asyncio
import itertools
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

pytestmark = pytest.mark.fuzzing

PARENTS = {"org": None, "project": "org", "topic": "project"}
RANKS = {None: 0, "viewer": 1, "editor": 2, "admin": 3}

users = st.sampled_from(["ann", "ann", "bob", "bob", "cy"])
scopes = st.sampled_from(["topic", "project", "org"])
texts = st.sampled_from(["apple pie", "汇率缓存", "cherry tart"])
picks = st.integers(0, 20)
run_numbers = itertools.count()


@dataclass(eq=False)
class Memory:
    id: str
    scope: str
    text: str
    status: str = "active"
    version: int = 1


@dataclass(eq=False)
class Review:
    id: str
    scope: str
    target: Memory
    version: int
    text: str


@dataclass(frozen=True)
class Turn:
    user: str
    scope: str
    text: str


def lineage(scope):
    return [scope, *lineage(PARENTS[scope])] if scope else []


class Machine(RuleBasedStateMachine):
    def __init__(self, service, loop):
        super().__init__()
        self.service, self.loop = service, loop
        run = next(run_numbers)
        self.users = {
            name: self.wait(service.user(f"{name}{run}")) for name in ("ann", "bob", "cy")
        }
        self.ids = vars(self.wait(self.users["ann"].team()))
        self.held = {("ann", "org"): "admin", ("ann", "project"): "admin"}
        self.memories, self.reviews, self.turns = [], [], {}
        self.ever_saved = set()

    def wait(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    def call(self, user, method, path, body=None, *, expect):
        return self.wait(self.users[user].call(method, path, body, expect=expect))

    def rank(self, user, scope):
        in_org, in_project = (RANKS[self.held.get((user, place))] for place in ("org", "project"))
        if scope == "org":
            return max(in_org, min(in_project, 1))
        return 3 if in_org == 3 else in_project

    def refusal(self, user, scope, needed=2):
        rank = self.rank(user, scope)
        return 404 if rank == 0 else 403 if rank < needed else None

    def twin(self, scope, text):
        return next((m for m in self.memories if (m.scope, m.text) == (scope, text)), None)

    def memory(self, pick):
        memory = self.memories[pick % len(self.memories)]
        return memory, f"/v1/memories/{memory.id}"

    def may_become(self, memory, text):
        return text == memory.text or (
            memory.status == "active" and not self.twin(memory.scope, text)
        )

    @initialize(role=st.sampled_from(["editor", "admin"]))
    def begin(self, role):
        self.set_role("ann", "bob", "project", role)
        self.save("ann", "topic", "apple pie")
        self.talk("bob", "topic", "apple pie")

    @rule(
        user=users,
        member=st.sampled_from(["bob", "cy"]),
        scope=st.sampled_from(["org", "project"]),
        role=st.sampled_from(list(RANKS)),
    )
    def set_role(self, user, member, scope, role):
        path = f"/v1/scopes/{self.ids[scope]}/members/{self.users[member].id}"
        if role:
            status = self.refusal(user, scope, 3) or 200
            self.call(user, "PUT", path, {"role": role}, expect=status)
            changes = {(member, scope): role}
        else:
            changes = dict.fromkeys([(member, scope), (member, "project")])
            status = self.refusal(user, scope, 1 if user == member else 3)
            status = status or (204 if any(map(self.held.get, changes)) else 404)
            self.call(user, "DELETE", path, expect=status)
        if status < 300:
            self.held |= changes

    @rule(user=users, scope=scopes, text=texts)
    def save(self, user, scope, text):
        twin = self.twin(scope, text)
        status = self.refusal(user, scope) or (409 if twin and twin.status == "active" else 201)
        new = {"text": text, "scope_id": self.ids[scope]}
        saved = self.call(user, "POST", "/v1/memories", new, expect=status)
        if status == 201 and twin:
            twin.status, twin.version = "active", twin.version + 1
        elif status == 201:
            self.memories.append(Memory(saved["id"], scope, text))

    @precondition(lambda self: self.memories)
    @rule(user=users, pick=picks, text=texts)
    def correct(self, user, pick, text):
        memory, path = self.memory(pick)
        status = self.refusal(user, memory.scope) or (200 if self.may_become(memory, text) else 409)
        self.call(user, "PATCH", path, {"text": text}, expect=status)
        if status == 200 and text != memory.text:
            memory.text, memory.version = text, memory.version + 1

    @precondition(lambda self: self.memories)
    @rule(user=users, pick=picks, action=st.sampled_from(["forget", "restore"]))
    def set_status(self, user, pick, action):
        memory, path = self.memory(pick)
        status = self.refusal(user, memory.scope) or 200
        self.call(user, "POST", f"{path}/{action}", expect=status)
        wanted = "forgotten" if action == "forget" else "active"
        if status == 200 and wanted != memory.status:
            memory.status, memory.version = wanted, memory.version + 1

    @precondition(lambda self: self.memories)
    @rule(user=users, pick=picks)
    def promote(self, user, pick):
        memory, _ = self.memory(pick)
        parent = PARENTS[memory.scope]
        twin = self.twin(parent, memory.text)
        stuck = 409 if memory.status != "active" or not parent else None
        status = self.refusal(user, memory.scope) or stuck or self.refusal(user, parent)
        status = status or (409 if twin and twin.status != "active" else 200)
        batch = {"action": "promote", "ids": [memory.id]}
        self.call(user, "POST", "/v1/memories/batch", batch, expect=status)
        if status == 200 and twin:
            twin.version += memory.version + 1
            self.memories.remove(memory)
            for review in self.reviews:
                if review.target is memory:
                    review.target, review.version = twin, None
        elif status == 200:
            memory.scope, memory.version = parent, memory.version + 1

    @precondition(lambda self: self.memories)
    @rule(user=users, pick=picks)
    def erase(self, user, pick):
        memory, path = self.memory(pick)
        status = self.refusal(user, memory.scope) or 204
        self.call(user, "DELETE", path, expect=status)
        if status == 204:
            self.memories.remove(memory)
            self.reviews = [review for review in self.reviews if review.target is not memory]

    @precondition(lambda self: self.memories)
    @rule(user=users, pick=picks)
    def propose(self, user, pick):
        memory, path = self.memory(pick)
        status = self.refusal(user, memory.scope) or (202 if memory.status == "active" else 409)
        correction = {"text": f"{next(run_numbers):06} instead", "reason": "Outdated"}
        said = self.call(user, "POST", f"{path}/corrections", correction, expect=status)
        if status == 202:
            review = Review(
                said["review_id"], memory.scope, memory, memory.version, correction["text"]
            )
            self.reviews.append(review)

    @precondition(lambda self: self.reviews)
    @rule(user=users, pick=picks, how=st.sampled_from(["approve", "insist", "keep both", "reject"]))
    def settle(self, user, pick, how):
        review = self.reviews[pick % len(self.reviews)]
        target = review.target
        stale = how in ("approve", "keep both") and review.version != target.version
        status = self.refusal(user, review.scope) or (409 if stale else 200)
        body = {"keep_both": how == "keep both"}
        body["target_version"] = target.version if how == "insist" else None
        action = "reject" if how == "reject" else "approve"
        settled = self.call(user, "POST", f"/v1/reviews/{review.id}/{action}", body, expect=status)
        if status != 200:
            return
        self.reviews.remove(review)
        replaces = how != "keep both" and (target.scope, target.status) == (review.scope, "active")
        if action == "approve" and replaces:
            target.text, target.version = review.text, target.version + 1
        elif action == "approve":
            self.memories.append(Memory(settled["memory_id"], review.scope, review.text))

    @rule(user=users, scope=scopes, text=texts)
    def talk(self, user, scope, text):
        if self.rank(user, scope):
            turn_id = str(next(run_numbers))
            where = {"scope_id": self.ids[scope], "turn_id": turn_id}
            self.wait(self.users[user].learn("", f"Perhaps {text}.", **where))
            self.turns[turn_id] = Turn(user, scope, text)

    @invariant()
    def each_user_is_quoted_only_what_the_model_allows(self):
        self.ever_saved |= {memory.text for memory in self.memories}
        for name in ("bob", "ann"):
            self.wait(self._compare_excerpts(name))

    async def _compare_excerpts(self, name):
        user = self.users[name]
        forgotten = {(m.scope, m.text) for m in self.memories if m.status == "forgotten"}
        allowed = {
            turn_id: turn
            for turn_id, turn in self.turns.items()
            if turn.user == name
            and self.rank(name, turn.scope)
            and not any((scope, turn.text) in forgotten for scope in lineage(turn.scope))
        }
        found = {
            one["turn_id"] for one in (await user.get("/v1/excerpts", query="perhaps"))["items"]
        }
        assert found <= allowed.keys()
        if not self.ever_saved.intersection(turn.text for turn in allowed.values()):
            assert found == allowed.keys()
        if self.rank(name, "project"):
            answer = await user.recall("perhaps", scope_id=self.ids["project"], min_score=0)
            assert all(allowed[one["turn_id"]].scope != "topic" for one in answer["excerpts"])

    @invariant()
    def each_user_sees_what_the_model_says(self):
        self.wait(self._compare())

    async def _compare(self):
        for name in ("bob", "ann"):
            user = self.users[name]
            visible = [memory for memory in self.memories if self.rank(name, memory.scope)]
            for status in ("active", "forgotten"):
                page = await user.get("/v1/memories", status=status)
                listed = {(m["id"], m["scope_id"], m["text"], m["version"]) for m in page["items"]}
                held = [memory for memory in visible if memory.status == status]
                assert listed == {(m.id, self.ids[m.scope], m.text, m.version) for m in held}
                assert page["total"] == len(held)
            found = await user.searched("apple 汇率 cherry instead")
            assert sorted(found) == sorted(m.text for m in visible if m.status == "active")
            pending = {review.id for review in self.reviews if self.rank(name, review.scope)}
            assert {review["id"] for review in await user.reviews()} == pending


async def test_the_service_behaves_as_the_model(service):
    loop = asyncio.get_running_loop()
    quick = settings(
        max_examples=12,
        stateful_step_count=25,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    await asyncio.to_thread(
        run_state_machine_as_test, lambda: Machine(service, loop), settings=quick
    )
    assert not await service.sql(
        "SELECT scope_id, term, count(*)::int FROM postings GROUP BY 1, 2"
        " EXCEPT SELECT scope_id, term, memories FROM term_counts"
    )
