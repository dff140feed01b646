import asyncio
import itertools
import json
import stat
import zipfile

import asyncpg
import pytest

from app.config import Config
from app.errors import StartupError
from app.server.backup import restore, save
from app.server.stores import connected
from tests.support.endpoints import EMBEDDINGS

AWKWARD = "茶水间\t门禁\n\\.\n\\N 每周一重置 🙂"


async def contents(url):
    async with connected(url, "test") as db:
        tables = await db.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        return {t: await db.fetch(f"SELECT t::text FROM {t} t ORDER BY 1") for (t,) in tables}


def rewrite(path, change):
    with zipfile.ZipFile(path) as file:
        members = {name: file.read(name) for name in file.namelist()}
    change(members)
    with zipfile.ZipFile(path, "w") as file:
        for name, content in members.items():
            file.writestr(name, content)


@pytest.fixture
async def backup(service, ann, tmp_path):
    team = await ann.team()
    await ann.act("forget", await ann.save("The office is on the third floor", team.topic))
    memory = await ann.save("To be corrected", tags=["a,b", '"c"'])
    await ann.patch(f"/v1/memories/{memory['id']}", {"text": AWKWARD})
    await ann.learn("I am allergic to peanuts.")
    await ann.get("/v1/events")
    await save(service.runtime.config, tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


async def test_every_row_comes_back(backup, database_url, new_database):
    url = await new_database("template0")
    await restore(Config(database_url=url), backup, overwrite=False)
    assert await contents(url) == await contents(database_url)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


async def test_a_backup_is_of_one_moment_while_writes_go_on(service, ann, tmp_path, new_database):
    async def write():
        for n in itertools.count():
            await ann.save(f"Locker {n} is taken")

    await ann.save("Before the backup")
    writing = asyncio.ensure_future(write())
    await save(service.runtime.config, tmp_path / "backup.zip")
    assert writing.cancel()
    await asyncio.wait([writing])
    url = await new_database("template0")
    await restore(Config(database_url=url), tmp_path / "backup.zip", overwrite=False)
    async with connected(url, "test") as db:
        (counts,) = await db.fetch(
            "SELECT (SELECT count(*) FROM memories), (SELECT count(*) FROM memory_versions),"
            " (SELECT count(DISTINCT memory_number) FROM postings), sum(active_count) FROM scopes"
        )
    assert len(set(counts)) == 1


async def test_the_index_is_refilled_without_the_model(
    start, qdrant, endpoints, tmp_path, new_database
):
    service = await start(**EMBEDDINGS)
    await service.admin.save("The cat is called Doubao")
    await service.indexed()
    await save(service.runtime.config, tmp_path / "backup.zip")

    url = await new_database("template0")
    await restore(Config(database_url=url), tmp_path / "backup.zip", overwrite=False)
    endpoints.embeddings.inputs.clear()
    service = await start(database_url=url, **EMBEDDINGS, **qdrant.settings)
    await service.indexed()
    assert [len(each.points) for each in qdrant.collections.values()] == [1]
    assert "The cat is called Doubao" not in endpoints.embeddings.inputs


async def test_data_is_not_overwritten_unasked_nor_under_a_server(backup, ann, database_url):
    await ann.save("Said after the backup")
    config = Config(database_url=database_url)
    with pytest.raises(StartupError, match="--overwrite"):
        await restore(config, backup, overwrite=False)
    with pytest.raises(StartupError, match="Stop them"):
        await restore(config, backup, overwrite=True)
    with pytest.raises(StartupError, match="exists already"):
        await save(config, backup)
    assert "Said after the backup" in await ann.texts()


async def test_another_programs_database_is_never_overwritten(backup, new_database):
    url = await new_database("template0")
    async with connected(url, "test") as db:
        await db.fetch("CREATE TABLE invoices ()")
    with pytest.raises(StartupError, match="another program"):
        await restore(Config(database_url=url), backup, overwrite=True)
    assert list(await contents(url)) == ["invoices"]


async def test_a_restore_that_fails_midway_changes_nothing(backup, new_database):
    url = await new_database()
    before = await contents(url)
    rewrite(backup, lambda members: members.update({"tables/memory_versions.tsv": b"nonsense\n"}))
    with pytest.raises(asyncpg.DataError):
        await restore(Config(database_url=url), backup, overwrite=True)
    assert await contents(url) == before


@pytest.mark.parametrize("harm", ["cut off", "one byte", "no table", "newer"])
async def test_a_bad_file_is_refused_before_anything_is_made(backup, tmp_path, harm):
    content = bytearray(backup.read_bytes())
    if harm == "cut off":
        backup.write_bytes(content[: len(content) // 2])
    elif harm == "one byte":
        content[content.index(b"tables/memories.tsv") + 80] ^= 0xFF
        backup.write_bytes(content)
    elif harm == "no table":
        rewrite(backup, lambda members: members.pop("tables/users.tsv"))
    else:
        with zipfile.ZipFile(backup) as file:
            manifest = json.loads(file.read("manifest.json")) | {"revision": "9999"}
        rewrite(backup, lambda members: members.update({"manifest.json": json.dumps(manifest)}))
    with pytest.raises(StartupError, match="newer banz" if harm == "newer" else "damaged"):
        await restore(Config(data_dir=tmp_path / "target"), backup, overwrite=True)
    assert not (tmp_path / "target").exists()
