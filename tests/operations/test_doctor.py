import re

import pytest

from app.config import Config
from app.server.doctor import examine
from testkit.loopback import free_port


@pytest.fixture
def findings(database_url, tmp_path):
    async def findings(**settings):
        defaults = {"database_url": database_url, "data_dir": tmp_path, "embedding_model": "none"}
        found = examine(Config(**defaults | settings))
        return {each.subject: f"{each.level}: {each.text}" async for each in found}

    return findings


def levels(printed):
    return {subject: level for level, subject in re.findall(r"(?m)^(\w+) +(.+?)  ", printed.stdout)}


async def test_a_sound_server_passes(banz, run, qdrant, models):
    banz.environment |= qdrant.variables | models.variables(models.url)
    banz.serve()
    printed = await run("doctor")
    assert printed.returncode == 0, printed.stdout + printed.stderr
    wanted = ["server", "database", "schema", "jobs", "vector index", "embedding model", "learner"]
    assert [levels(printed)[subject] for subject in wanted] == ["ok"] * len(wanted)


async def test_each_fault_is_named_with_its_remedy_and_no_secret(run, qdrant):
    nowhere = f"127.0.0.1:{free_port()}"
    printed = await run(
        "doctor",
        BANZ_DATABASE_URL=f"postgresql://banz:secret-1@{nowhere}/banz",
        BANZ_QDRANT_URL=qdrant.url,
        BANZ_QDRANT_API_KEY="secret-2",
        BANZ_EMBEDDING_URL=f"http://{nowhere}",
        BANZ_EMBEDDING_MODEL="words",
        BANZ_LLM_URL=f"http://{nowhere}",
        BANZ_LLM_MODEL="chat",
        BANZ_LLM_API_KEY="secret-3",
    )
    assert printed.returncode == 1
    for variable in ("DATABASE_URL", "QDRANT_API_KEY", "EMBEDDING_URL", "LLM_URL"):
        assert re.search(f"(?m)^fail .*BANZ_{variable}", printed.stdout)
    assert "secret-" not in printed.stdout + printed.stderr


async def test_a_client_computer_is_asked_only_for_its_login(banz, run):
    printed = await run("doctor", BANZ_URL=f"http://127.0.0.1:{free_port()}", BANZ_TOKEN="token")
    assert (printed.returncode, levels(printed)) == (1, {"server": "fail"})
    assert not (banz.folder / "data").exists()


async def test_the_schema_is_judged_but_not_changed(findings, new_database, service):
    empty = await new_database("template0")
    for _ in range(2):
        assert (await findings(database_url=empty))["schema"].startswith("warn: There are no")
    await service.sql("UPDATE alembic_version SET version_num = '9999'")
    assert (await findings())["schema"].startswith("fail: It was written by a newer")


async def test_a_database_in_another_encoding_fails(findings, new_database):
    url = await new_database("template0 ENCODING 'LATIN1'")
    assert (await findings(database_url=url))["database"].startswith("fail: Its encoding is LATIN1")


async def test_jobs_that_nobody_runs_are_noticed(findings, start):
    service = await start(embedding_model="none", run_workers=False)
    await service.admin.say("I am allergic to peanuts.")
    assert (await findings())["jobs"] == "ok: 1 waiting"
    await service.sql("UPDATE jobs SET due_at = now() - interval '1 hour'")
    assert re.match("warn: .*banz worker", (await findings())["jobs"])


async def test_a_data_folder_that_cannot_be_made_fails(findings, tmp_path):
    (tmp_path / "file").touch()
    found = await findings(data_dir=tmp_path / "file" / "data")
    assert re.match("fail: .*BANZ_DATA_DIR", found["data folder"])
