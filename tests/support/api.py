"""The service running in the test's process, and its users."""

import asyncio
import itertools
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache
from types import SimpleNamespace

import httpx
from starlette.routing import Route

from app.main import create_app
from app.server.lifecycle import open_runtime
from app.services.accounts.sign_in import ensure_owner

ADMIN_TOKEN = "admin-token-for-tests"
_turn_ids = itertools.count()


async def eventually(look, seconds=180):
    """The first true answer. The limit only ends a test that would hang."""
    async with asyncio.timeout(seconds):
        while not (answer := await look()):  # noqa: ASYNC110
            await asyncio.sleep(0.03)
    return answer


class User:
    """Each call checks the status: any success, or the one given as `expect`."""

    def __init__(self, http, token, **headers):
        self.http = http
        self.token = token
        self.headers = {"Authorization": f"Bearer {token}"} | headers

    async def send(self, method, path, body=None, *, headers=None, content=None, **params):
        headers = self.headers | (headers or {})
        return await self.http.request(
            method, path, json=body, content=content, headers=headers, params=params or None
        )

    async def call(self, method, path, body=None, *, expect=None, **options):
        answer = await self.send(method, path, body, **options)
        assert answer.status_code == expect if expect else answer.is_success, answer.text
        return answer.json() if answer.content else None

    async def get(self, path, **options):
        return await self.call("GET", path, **options)

    async def post(self, path, body=None, **options):
        return await self.call("POST", path, body, **options)

    async def patch(self, path, body, **options):
        return await self.call("PATCH", path, body, **options)

    async def delete(self, path, **options):
        return await self.call("DELETE", path, **options)

    async def save(self, text, scope_id=None, **fields):
        return await self.post("/v1/memories", {"text": text, "scope_id": scope_id, **fields})

    async def act(self, action, memory, **options):
        return await self.post(f"/v1/memories/{memory['id']}/{action}", **options)

    async def texts(self, **filters):
        return sorted(m["text"] for m in (await self.get("/v1/memories", **filters))["items"])

    async def recall(self, query, **fields):
        return await self.post("/v1/recall", {"query": query, **fields})

    async def recalled(self, query, **fields):
        return [item["text"] for item in (await self.recall(query, **fields))["items"]]

    async def searched(self, query, **fields):
        found = await self.get("/v1/search", query=query, **fields)
        return [item["text"] for item in found["items"]]

    async def scope(self, kind, parent_id=None, name=None):
        new = {"kind": kind, "name": name or kind, "parent_id": parent_id}
        return (await self.post("/v1/scopes", new))["id"]

    async def team(self):
        org = await self.scope("organization")
        project = await self.scope("project", org)
        return SimpleNamespace(org=org, project=project, topic=await self.scope("topic", project))

    async def grant(self, scope_id, user, role, **options):
        path = f"/v1/scopes/{scope_id}/members/{user.id}"
        return await self.call("PUT", path, {"role": role}, **options)

    async def import_file(self, content):
        preview = await self.post("/v1/import/preview", content=content)
        return await self.post("/v1/import", content=content, fingerprint=preview["fingerprint"])

    async def import_entries(self, entries):
        entries = [{"text": entry} if isinstance(entry, str) else entry for entry in entries]
        file = {"format": "banz-memory", "version": 1, "memories": entries}
        return await self.import_file(httpx.Response(200, json=file).content)

    async def remember(self, text, scope_id=None, **fields):
        return await self.post("/v1/remember", {"text": text, "scope_id": scope_id, **fields})

    async def say(self, text, reply="OK.", **fields):
        """Hand over a turn. Gives its job's id."""
        messages = [{"role": "user", "text": text}, {"role": "assistant", "text": reply}]
        turn = {"session_id": "chat", "turn_id": str(next(_turn_ids)), "messages": messages}
        return (await self.post("/v1/turns", turn | fields, expect=202))["job_id"]

    async def job(self, job_id, statuses=("succeeded", "failed", "cancelled")):
        async def reached():
            job = await self.get(f"/v1/jobs/{job_id}")
            return job["status"] in statuses and job

        return await eventually(reached)

    async def learn(self, text, reply="OK.", **fields):
        job = await self.job(await self.say(text, reply, **fields))
        assert job["status"] == "succeeded", job
        return job["outcomes"]

    async def reviews(self, **filters):
        return (await self.get("/v1/reviews", **filters))["items"]


@cache
def _built_routes():
    return create_app(None).routes


def _with_shared_routes(app):
    """An app builds its included routers on first use, which takes longer than most tests."""
    pairs = zip(app.routes, _built_routes(), strict=True)
    app.router.routes = [own if isinstance(own, Route) else shared for own, shared in pairs]
    return app


class Service:
    def __init__(self, runtime, app, http):
        self.runtime = runtime
        self.app = app
        self.http = http

    @classmethod
    @asynccontextmanager
    async def running(cls, config, transport=None):
        """Entered and left in one task of its own, as fixtures do those in different ones."""
        started, stopping = asyncio.Future(), asyncio.Event()

        async def run():
            async with AsyncExitStack() as stack:
                runtime = await stack.enter_async_context(open_runtime(config, transport))
                await ensure_owner(
                    runtime.db, configured=ADMIN_TOKEN, stored=None, may_reissue=False
                )
                app = _with_shared_routes(create_app(runtime))
                await stack.enter_async_context(app.router.lifespan_context(app))
                http = httpx.AsyncClient(
                    transport=httpx.ASGITransport(app), base_url="http://127.0.0.1"
                )
                service = cls(runtime, app, await stack.enter_async_context(http))
                service.admin = await service.sign_in(ADMIN_TOKEN)
                started.set_result(service)
                await stopping.wait()

        running = asyncio.ensure_future(run())
        await asyncio.wait([started, running], return_when=asyncio.FIRST_COMPLETED)
        try:
            yield running.result() if running.done() else started.result()
        finally:
            stopping.set()
            await running

    async def sign_in(self, token):
        user = User(self.http, token)
        me = await user.get("/v1/me")
        user.id, user.personal = me["id"], me["personal_scope_id"]
        return user

    async def user(self, name):
        """The same user again after a restart."""
        made = await self.admin.post("/v1/users", {"name": name, "external_id": name})
        issued = await self.admin.post(f"/v1/users/{made['id']}/tokens", {"name": "test"})
        return await self.sign_in(issued["token"])

    async def index_in(self, state):
        async def reached():
            index = await self.admin.get("/v1/index")
            return index["state"] == state and index

        return await eventually(reached)

    async def indexed(self):
        return await self.index_in("ready")

    async def sql(self, statement, *arguments):
        return await self.runtime.db.fetch(statement, *arguments)

    async def tables_holding(self, text):
        tables = await self.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        return [
            name
            for (name,) in tables
            if await self.sql(f"SELECT 1 FROM {name} t WHERE strpos(t::text, $1) > 0", text)
        ]
