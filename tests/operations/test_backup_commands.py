"""`banz backup` and `banz restore` as an operator types them."""

from tests.support.api import User


async def test_the_embedded_database_is_saved_while_it_runs_and_restored(banz, run, owner_at):
    server = banz.serve()
    owner = owner_at(server)
    await owner.save("Before the backup")
    saved = await run("backup")
    assert "memories: 1" in saved.stdout, saved.stderr
    (file,) = map(str, banz.folder.glob("banz-backup-*.zip"))
    await owner.save("After the backup")

    assert "in use by another banz" in (await run("restore", "--overwrite", file)).stderr
    # Its PostgreSQL outlives it, and must not be left running in a folder that is replaced.
    server.kill()
    refused = await run("restore", file)
    assert (refused.returncode, "--overwrite" in refused.stderr) == (1, True)
    (banz.folder / "data" / "postgres" / "PG_VERSION").write_text("damaged")
    restored = await run("restore", "--overwrite", file)
    assert restored.returncode == 0, restored.stderr

    owner = owner_at(banz.serve())
    await owner.save("After the restore")
    assert await owner.texts() == ["After the restore", "Before the backup"]


async def test_moving_from_embedded_to_servers(banz, run, owner_at, new_database, qdrant):
    server = banz.serve()
    owner = owner_at(server)
    me = await owner.get("/v1/me")
    token = await owner.post(f"/v1/users/{me['id']}/tokens", {"name": "laptop"})
    await owner.save("结算页用Redis缓存汇率")
    server.stop()
    assert (await run("backup", "move.zip")).returncode == 0

    banz.environment |= qdrant.variables | {"BANZ_DATABASE_URL": await new_database("template0")}
    assert (await run("restore", "move.zip")).returncode == 0
    moved = User(owner_at(banz.serve()).http, token["token"])
    assert await moved.recalled("汇率") == ["结算页用Redis缓存汇率"]


async def test_backup_makes_no_database_and_leaves_no_file_when_there_is_none(banz, run):
    failed = await run("backup", "nothing.zip")
    assert (failed.returncode, "There is no database" in failed.stderr) == (1, True)
    assert list(banz.folder.iterdir()) == []
