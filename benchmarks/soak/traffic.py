"""One user's mixed traffic. A step at a time, each until acknowledged, so the ledger is exact."""

import asyncio
import random
from string import ascii_lowercase
from typing import Any

from benchmarks.soak.gateway import Gateway
from benchmarks.soak.ledger import Entry, Ledger

_THINGS = ("printer", "locker", "cluster", "invoice", "meeting room", "pipeline", "badge", "van")
_FOLLOWER_PAUSE_SECONDS = 0.5
_IMPORTED_AT_ONCE = 10


class Actor:
    """It owns a project, into which it now and then lets a guest."""

    def __init__(self, gateway: Gateway, number: int, seed: int) -> None:
        self.ledger = Ledger()
        self.job_ids: list[str] = []
        self.event_ids: list[int] = []
        self.steps = 0
        self.turn = asyncio.Lock()
        """Whoever holds it pauses the traffic."""
        self._gateway = gateway
        self._tally = gateway.tally
        self._number = number
        self._random = random.Random(f"{seed}-{number}")
        self._texts = ["nothing yet"]
        self._remarks = ["nothing yet"]
        self._being_learned: list[str] = []

    async def sign_up(self) -> None:
        self.call = (await self._gateway.new_user(f"user-{self._number}")).call
        self._guest = await self._gateway.new_user(f"guest-{self._number}")
        new = {"kind": "organization", "name": f"team-{self._number}"}
        parent = await self.call("POST", "/v1/scopes", new)
        new = {"kind": "project", "name": "shared", "parent_id": parent["id"]}
        self._project = (await self.call("POST", "/v1/scopes", new))["id"]

    async def run(self, pause_seconds: float) -> None:
        weights = {
            self._save: 20, self._correct: 6, self._forget_or_restore: 10, self._erase: 2,
            self._import: 1, self._say: 6, self._adopt: 5, self._change_role: 3, self._read: 50,
        }  # fmt: skip
        while True:
            (step,) = self._random.choices(list(weights), list(weights.values()))
            async with self.turn:
                await step()
            self.steps += 1
            await asyncio.sleep(pause_seconds)

    async def follow(self) -> None:
        """By long polls, as a service that mirrors memory would."""
        while True:
            after = self.event_ids[-1] if self.event_ids else 0
            page = await self.call("GET", "/v1/events", after=after, wait_seconds=30)
            self.event_ids += [event["id"] for event in page["items"]]
            await asyncio.sleep(_FOLLOWER_PAUSE_SECONDS)

    async def _write(self, method: str, path: str, body: object = None, **options: Any) -> Any:
        answer = await self.call(method, path, body, **options)
        self._tally.counts["writes acknowledged"] += 1
        return answer

    def _new_text(self) -> str:
        serial = len(self._texts) * 100 + self._number
        thing = self._random.choice(_THINGS)
        self._texts.append(f"Our {thing} number {serial} is on floor {serial % 9 + 1}")
        return self._texts[-1]

    def _coined(self, words: int) -> str:
        return " ".join("".join(self._random.choices(ascii_lowercase, k=7)) for _ in range(words))

    def _recent(self) -> Entry | None:
        entries = self.ledger.entries[-20:]
        return self._random.choice(entries) if entries else None

    async def _save(self) -> None:
        shared = self._random.random() < 0.4
        new = {"text": self._new_text(), "scope_id": self._project if shared else None}
        memory = await self._write("POST", "/v1/memories", new)
        self.ledger.entries.append(Entry(memory["id"], str(new["text"]), shared))

    async def _correct(self) -> None:
        if (entry := self._recent()) and entry.status == "active":
            entry.text, entry.version = self._new_text(), entry.version + 1
            await self._write("PATCH", f"/v1/memories/{entry.id}", {"text": entry.text})

    async def _forget_or_restore(self, entry: Entry | None = None) -> None:
        if entry := entry or self._recent():
            forgets = entry.status == "active"
            await self._write(
                "POST", f"/v1/memories/{entry.id}/{'forget' if forgets else 'restore'}"
            )
            entry.status, entry.version = "forgotten" if forgets else "active", entry.version + 1

    async def _erase(self) -> None:
        if entry := self._recent():
            # 404 when an earlier try did it.
            await self._write("DELETE", f"/v1/memories/{entry.id}", also=404)
            self.ledger.entries.remove(entry)

    async def _import(self) -> None:
        texts = [self._new_text() for _ in range(_IMPORTED_AT_ONCE)]
        file = {"format": "banz-memory", "version": 1, "memories": [{"text": t} for t in texts]}
        preview = await self.call("POST", "/v1/import/preview", file)
        await self._write("POST", "/v1/import", file, fingerprint=preview["fingerprint"])
        self.ledger.untouched.update(texts)

    async def _say(self) -> None:
        # In words of its own, or whatever is like a forgotten text would never be quoted.
        text, remark = f"My {self._coined(2)} is called {self._coined(2)}", self._coined(8)
        self._texts.append(text)
        self._remarks.append(remark)
        serial, shared = len(self._texts) * 100 + self._number, self._random.random() < 0.4
        reply = f"{text}, noted. I found {remark}."
        turn = {
            "session_id": "soak",
            "turn_id": str(serial),
            "messages": [{"role": "user", "text": text}, {"role": "assistant", "text": reply}],
            "scope_id": self._project if shared else None,
        }
        self.job_ids.append((await self._write("POST", "/v1/turns", turn))["job_id"])
        self.ledger.untouched.add(text)
        self.ledger.said[str(serial)] = text, shared
        self._being_learned.append(text)

    async def _adopt(self) -> None:
        """Once a turn's memory is there, it is corrected, forgotten or erased like any other."""
        if not self._being_learned:
            return
        text = self._being_learned[0]
        if found := (await self.call("GET", "/v1/memories", q=text))["items"]:
            self.ledger.untouched.remove(self._being_learned.pop(0))
            self.ledger.entries.append(entry := Entry(found[0]["id"], text, shared=False))
            if self._random.random() < 0.5:
                await self._forget_or_restore(entry)

    async def _change_role(self) -> None:
        path = f"/v1/scopes/{self._project}/members/{self._guest.id}"
        if self.ledger.guest_may_read:
            await self._write("DELETE", path, also=404)
        else:
            await self._write("PUT", path, {"role": "viewer"})
        self.ledger.guest_may_read = not self.ledger.guest_may_read

    async def _read(self) -> None:
        """It asks for the very texts that it has lately replaced, forgotten or erased, too."""
        recent = self._texts[-30:] if self._random.random() < 0.6 else self._remarks[-10:]
        query, to_guest = self._random.choice(recent), self._random.random() < 0.3
        call, way = self._guest.call if to_guest else self.call, self._random.random()
        if way < 0.6:
            in_project = self.ledger.guest_may_read if to_guest else way < 0.4
            asked = {"query": query, "scope_id": self._project if in_project else None}
            answer = await call("POST", "/v1/recall", asked | {"min_score": 0})
            self._check_excerpts(answer["excerpts"], to_guest, in_project)
            self._tally.counts["recalls"] += 1
            self._tally.counts["recalls that were literal only"] += (
                "literal_only" in answer["notes"]
            )
        elif way < 0.7:
            answer = await call("GET", "/v1/excerpts", query=query)
            self._check_excerpts(answer["items"], to_guest, in_project=True)
            return
        elif way < 0.9:
            answer = await call("GET", "/v1/search", query=query)
        else:
            answer = await call("GET", "/v1/memories", sort="updated")
        self._tally.counts["returned memories checked"] += len(answer["items"])
        self._tally.violations += self.ledger.wrongly_shown(answer["items"], to_guest=to_guest)

    def _check_excerpts(
        self, excerpts: list[dict[str, Any]], to_guest: bool, in_project: bool
    ) -> None:
        self._tally.counts["returned excerpts checked"] += len(excerpts)
        self._tally.violations += self.ledger.wrongly_quoted(
            excerpts, to_guest=to_guest, in_project=in_project
        )
