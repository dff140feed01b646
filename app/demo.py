"""`banz serve --demo`: the example in `demo.toml`, in a data folder that is thrown away."""

import tempfile
import tomllib
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import httpx

from app.config import Config
from app.db.tables import Review
from app.main import create_app
from app.server import serving
from app.services.accounts.authentication import authenticate
from app.services.accounts.sign_in import OwnerToken
from app.services.memories.content import text_hash
from app.services.reviews import proposals
from app.services.runtime import Runtime
from app.vocabulary import Relation

Json = dict[str, Any]

_EXAMPLE = Path(__file__).with_name("demo.toml")
_REAL_STORES = ("database_url", "qdrant_url", "admin_token")


async def serve(config: Config) -> None:
    with tempfile.TemporaryDirectory(prefix="banz-demo-") as folder:
        apart = dict.fromkeys(_REAL_STORES) | {"data_dir": Path(folder), "run_workers": True}
        await serving.serve(config.model_copy(update=apart), _fill, _keep_login)


def _keep_login(config: Config, url: str, _: OwnerToken) -> list[str]:
    return [
        "  This is a demo: all of it is deleted when it stops. For the CLI, in another terminal:",
        f"    export BANZ_URL={url} BANZ_TOKEN=$(cat '{config.data_dir / 'owner-token'}')",
    ]


class _Person:
    """Uses the API in this process, so the example obeys the same rules as real data."""

    def __init__(self, http: httpx.AsyncClient, token: str) -> None:
        self._http = http
        self._headers = {"Authorization": f"Bearer {token}"}

    async def call(self, method: str, path: str, body: Json | None = None, **params: str) -> Json:
        answer = await self._http.request(
            method, f"/v1/{path}", json=body, params=params, headers=self._headers
        )
        result: Json = answer.raise_for_status().json()
        return result


async def _fill(runtime: Runtime, owner: OwnerToken) -> None:
    example = tomllib.loads(_EXAMPLE.read_text(encoding="utf-8"))
    transport = httpx.ASGITransport(create_app(runtime))
    async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as http:
        you = _Person(http, owner.secret)
        colleague = await you.call("POST", "users", {"name": example["colleague"]})
        issued = await you.call("POST", f"users/{colleague['id']}/tokens", {"name": "demo"})
        people = {"you": you, "colleague": _Person(http, issued["token"])}
        ids = {"you": (await you.call("GET", "me"))["id"], "colleague": colleague["id"]}

        await _import_earlier(you, example["earlier"])
        scopes = await _add_scopes(people, ids, example["scopes"])
        for entry in example["memories"]:
            memory = await _add_memory(people[entry.get("by", "you")], scopes, entry)
            if "review" in entry:
                await _file_review(runtime, owner, memory, entry["review"])
        for number, entry in enumerate(example["turns"], 1):
            await _hand_over(you, number, entry)


def _days_ago(days: int) -> str:
    return (datetime.now(UTC) - timedelta(days)).isoformat()


async def _hand_over(person: _Person, number: int, entry: Json) -> None:
    turn = {
        "session_id": entry["session_id"],
        "turn_id": str(number),
        "ended_at": _days_ago(entry["days_ago"]),
        "messages": [{"role": role, "text": entry[role]} for role in ("user", "assistant")],
    }
    await person.call("POST", "turns", turn)


async def _import_earlier(person: _Person, entries: list[Json]) -> None:
    dated = [
        entry
        | {"created_at": _days_ago(entry["days_ago"])}
        | ({"expires_at": _days_ago(entry["ended_days_ago"])} if "ended_days_ago" in entry else {})
        for entry in entries
    ]
    file = {"format": "banz-memory", "version": 1, "memories": dated}
    preview = await person.call("POST", "import/preview", file)
    await person.call("POST", "import", file, fingerprint=preview["fingerprint"])


async def _add_scopes(
    people: dict[str, _Person], user_ids: dict[str, str], entries: list[Json]
) -> dict[str, str]:
    scopes: dict[str, str] = {}
    for entry in entries:
        admin = people[entry.get("by", "you")]
        new = entry | {"parent_id": scopes.get(entry.get("parent", ""))}
        scopes[entry["name"]] = scope_id = (await admin.call("POST", "scopes", new))["id"]
        for member, role in entry.get("members", {}).items():
            await admin.call("PUT", f"scopes/{scope_id}/members/{user_ids[member]}", {"role": role})
    return scopes


async def _add_memory(person: _Person, scopes: dict[str, str], entry: Json) -> Json:
    new = entry | {"scope_id": scopes.get(entry.get("scope", ""))}
    memory = await person.call("POST", "memories", new)
    for edit in entry.get("edits", []):
        memory = await person.call("PATCH", f"memories/{memory['id']}", edit)
    return memory


async def _file_review(runtime: Runtime, owner: OwnerToken, target: Json, entry: Json) -> None:
    """Filed as it is written: judging it would make the demo wait for the model's download."""
    caller = await authenticate(runtime.db, owner.secret, act_as=None, operation=None, writes=True)
    review = Review(
        scope_id=target["scope_id"],
        relation=Relation(entry["relation"]),
        text=entry["text"],
        proposed_text=entry["text"],
        text_hash=text_hash(entry["text"]),
        reason=entry.get("reason"),
        target_id=target["id"],
        target_version=target["version"],
        proposer_id=caller.user_id,
    )
    async with runtime.db.transaction() as session:
        await proposals.file(session, caller, review)
