"""`python -m tests.promises.release` records this version as later ones must still read it."""

import asyncio
import json
import os
import subprocess
import tempfile
from importlib.metadata import version
from pathlib import Path
from uuid import uuid4

from app.config import Config
from app.credentials import Login, write_login
from app.db.embedded.cluster import running_cluster
from app.device import notes, settings, spool
from app.openapi import description_text
from tests.promises.interface import public_names
from tests.support.api import ADMIN_TOKEN, Service
from tests.support.endpoints import EMBEDDINGS, Endpoints

FOLDER = Path(__file__).with_name("releases")
RELEASES = sorted(FOLDER.glob("*"))

FORGOTTEN = "I take the 7:40 train"
ERASED = "The spare key is under the mat"
NOTE = "Staging is behind jump-07\n\n- 只在办公网可用"
RATES = "结算页用 Redis 缓存汇率，十分钟过期"


async def fill(service):
    """Some of everything that users store."""
    ann, bob = service.admin, await service.user("bob")
    team = await ann.team()
    await ann.grant(team.project, bob, "editor")
    await ann.patch("/v1/settings", {"max_inject_chars": 2_000})
    rates = await ann.save("结算页缓存汇率", title="汇率缓存", tags=["性能", "redis"])
    await ann.patch(f"/v1/memories/{rates['id']}", {"text": RATES, "reason": "补充过期时间"})
    await ann.act("forget", await ann.save(FORGOTTEN))
    await ann.delete(f"/v1/memories/{(await ann.save(ERASED))['id']}")
    await ann.import_entries(
        [{"text": "Running shoes: size 42", "created_at": "2024-05-01T08:00:00Z"}]
    )
    shared = await bob.act("promote", await bob.save("Deploys need two approvals", team.topic))
    await bob.act("promote", shared)
    correction = {"text": "Deploys need one approval", "reason": "The rule was relaxed."}
    await bob.post(f"/v1/memories/{shared['id']}/corrections", correction)
    await ann.learn("Remember that I am allergic to peanuts.", ended_at="2026-03-10T00:30:00+08:00")
    await ann.save("Answer in Chinese", pinned=True, metadata={"agent": "desk", "level": 2})
    await ann.save("I am in Oslo", said_at="2026-03-02T08:00:00Z", expires_at="2026-03-10")
    await ann.learn("Why does the export hang?", "It waits on a lock.", metadata={"agent": "desk"})
    await service.indexed()


async def everything_readable(user):
    """By path, all that the API gives this user."""
    lists = ["scopes", "memories", "memories?status=forgotten", "reviews", "jobs", "sessions"]
    paths = [f"/v1/{name}" for name in ("me", "settings", "events", *lists)]
    paths += ["/v1/profile", "/v1/excerpts?since=2026-01-01"]
    answers = {path: await user.get(path) for path in paths}
    for memory in answers["/v1/memories"]["items"]:
        for part in ("versions", "sources"):
            path = f"/v1/memories/{memory['id']}/{part}"
            answers[path] = await user.get(path)
    return answers


def record_computer(folder):
    """A login, a note, a bound folder and a turn that waits."""
    os.environ["BANZ_CONFIG_DIR"] = str(folder)
    login = Login("http://127.0.0.1:9", ADMIN_TOKEN)
    write_login(login)
    notes.add_note(NOTE, title="跳板机")
    settings.set_hand_over(False)
    settings.bind(Path("/projects/shop"), str(uuid4()))
    messages = [{"role": "user", "text": "Remember that we deploy on Fridays."}]
    spool.put({"session_id": "offline", "turn_id": "1", "messages": messages}, login)
    (folder / "state" / "lock").unlink()


async def record(folder):
    folder.mkdir(parents=True)
    (folder / "openapi.json").write_text(json.dumps(json.loads(description_text())))
    record_computer(folder / "computer")
    (folder / "names.txt").write_text("\n".join(public_names()) + "\n")
    with tempfile.TemporaryDirectory() as scratch:
        async with running_cluster(Config(data_dir=scratch)) as cluster:
            config = Config(data_dir=Path(scratch, "index"), database_url=cluster.url, **EMBEDDINGS)
            async with Service.running(config, Endpoints().transport) as service:
                await fill(service)
                answers = await everything_readable(service.admin)
                export = await service.admin.send("GET", "/v1/export")
            command = [cluster.programs / "pg_dump", "--inserts", "--no-owner", cluster.url]
            dump = await asyncio.to_thread(subprocess.check_output, command, encoding="utf-8")
    statements = [line for line in dump.splitlines() if line and not line.startswith(("\\", "--"))]
    (folder / "database.sql").write_text("\n".join(statements) + "\n", encoding="utf-8")
    (folder / "answers.json").write_text(json.dumps(answers, indent=1) + "\n")
    (folder / "export.json").write_bytes(export.content)


if __name__ == "__main__":
    asyncio.run(record(FOLDER / version("banz-memory")))
