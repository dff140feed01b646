"""What users stored with any release opens whole today."""

import json
import shutil

import asyncpg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from app.errors import StartupError
from tests.promises.release import ERASED, FORGOTTEN, NOTE, RATES, RELEASES
from tests.support.api import ADMIN_TOKEN, eventually
from tests.support.endpoints import EMBEDDINGS

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def as_far_as(old, new):
    """`new` without the fields that were added since `old`."""
    if isinstance(old, dict):
        return {key: as_far_as(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


async def database_of(release, new_database):
    url = await new_database("template0")
    connection = await asyncpg.connect(url)
    await connection.execute((release / "database.sql").read_text(encoding="utf-8"))
    # As if the turn had just arrived, or its text would be past keeping.
    await connection.execute("UPDATE public.turns SET created_at = now()")
    await connection.close()
    return url


@each_release
async def test_its_database(release, start, new_database):
    service = await start(database_url=await database_of(release, new_database), **EMBEDDINGS)
    ann = service.admin
    for path, old in json.loads((release / "answers.json").read_bytes()).items():
        assert as_far_as(old, await ann.get(path)) == old, path
    await service.indexed()
    # Stored terms and hashes are still those that today's code would make.
    for query, text in (("匯率", RATES), ("run", "Running shoes: size 42")):
        found = (await ann.post("/v1/tools/recall", {"query": query}))["candidates"]
        assert [each["text"] for each in found if each["matched_terms"]] == [text]
    await ann.post("/v1/memories", {"text": RATES}, expect=409)
    for text in (FORGOTTEN, ERASED):
        assert (await ann.remember(text))["outcome"] == "blocked"
    for review in await ann.reviews():
        await ann.post(f"/v1/reviews/{review['id']}/approve", {"keep_both": True})


async def test_the_first_releases_rows_gain_what_later_ones_have(start, new_database):
    url = await database_of(RELEASES[0], new_database)
    connection = await asyncpg.connect(url)
    await connection.execute(
        "UPDATE turns SET messages = messages || $1::jsonb",
        json.dumps({"role": "assistant", "text": "Try sunflower butter."}),
    )
    await connection.execute("UPDATE memory_versions SET created_at = now()")  # As the turn's is.
    # Its stored terms are then not those that today's code would make.
    await connection.execute(
        "UPDATE memories SET text = 'Running in Málaga', folded = 'málaga'"
        " WHERE text LIKE 'Running%'"
    )
    await connection.close()
    ann = (await start(database_url=url, **EMBEDDINGS)).admin

    said = {m["text"]: m["said_at"] for m in (await ann.get("/v1/memories"))["items"]}
    assert said["I am allergic to peanuts"] == "2026-03-09T16:30:00Z"
    assert said["Running in Málaga"] == "2024-05-01T08:00:00Z"
    explained = (await ann.post("/v1/tools/recall", {"query": "Malaga"}))["candidates"]
    assert [each["text"] for each in explained if each["matched_terms"]] == ["Running in Málaga"]
    assert (await ann.get("/v1/settings"))["keep_conversations_days"] == 30

    async def quoted():
        return (await ann.get("/v1/excerpts", query="sunflower"))["items"]

    assert (await eventually(quoted))[0]["text"] == "Try sunflower butter."


@each_release
async def test_its_export_file(release, ann):
    content = (release / "export.json").read_bytes()
    old = json.loads(content)["memories"]
    assert (await ann.import_file(content))["new"] == len(old)
    assert as_far_as(old, (await ann.get("/v1/export"))["memories"]) == old


@each_release
def test_its_computers_files(release, banz, database_url):
    shutil.copytree(release / "computer", banz.folder / "config")
    server = banz.serve(BANZ_DATABASE_URL=database_url, BANZ_ADMIN_TOKEN=ADMIN_TOKEN)
    banz.environment |= {"BANZ_URL": server.url, "BANZ_TOKEN": ADMIN_TOKEN}

    def answer(*arguments):
        run = banz.run(*arguments, "--json")
        assert run.returncode == 0, run.stderr
        return json.loads(run.stdout)

    (note,) = answer("memory", "device", "list")["items"]
    assert (note["title"], note["text"]) == ("跳板机", NOTE)
    assert answer("settings")["hand_over"] is False
    assert "/projects/shop" in str(answer("folders", "list"))
    answer("settings", "set", "hand_over", "on")
    answer("memory", "sync")
    assert answer("memory", "sessions")["items"][0]["id"] == "offline"


async def test_the_migrations_give_the_tables_that_the_code_declares(service):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"compare_type": False})
        return compare_metadata(context, SQLModel.metadata)

    async with service.runtime.db.engine.connect() as connection:
        assert await connection.run_sync(differences) == []


async def test_a_newer_releases_database_is_refused(start, service):
    await service.sql("UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(StartupError, match="newer banz"):
        await start(embedding_model="none")
