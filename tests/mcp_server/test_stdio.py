"""What is particular to `banz mcp`: this computer's notes, switch and folders."""

import socket
import subprocess
import sys

from app.device import notes, settings
from tests.mcp_server.calls import call, refusal

NOTE = "The staging VPN profile is on the desktop"


async def test_notes_come_with_memories_and_never_leave(over_stdio, service, ann):
    notes.add_note(NOTE)
    await ann.save("The staging VPN needs a hardware key")
    async with over_stdio(ann.token) as client:
        for tool in ("recall", "search"):
            words, _ = await call(client, tool, query="staging VPN")
            assert NOTE in words
            assert "hardware key" in words
        assert "device note" in await refusal(client, "remember", text=f"{NOTE}.")
    assert await service.tables_holding("desktop") == []


async def test_with_the_switch_off_nothing_is_sent(over_stdio, service, ann):
    notes.add_note(NOTE)
    memory = await ann.save("The staging VPN needs a hardware key")
    async with over_stdio(ann.token) as client:
        settings.set_hand_over(False)
        for tool in ("recall", "search"):
            words, _ = await call(client, tool, query="staging VPN")
            assert (NOTE in words, "hardware" in words, "switch" in words) == (True, False, True)
        assert "switch" in await refusal(client, "remember", text="Owns a cat")
        assert "switch" in await refusal(
            client, "propose_correction", memory_id=memory["id"], text="Owns a cat", reason="said"
        )
        assert await service.tables_holding("Owns a cat") == []

        settings.set_hand_over(True)
        assert "hardware" in (await call(client, "recall", query="staging VPN"))[0]


async def test_a_bound_folder_gives_the_scope(over_stdio, ann, tmp_path):
    project = await ann.scope("project", ann.personal)
    settings.bind(tmp_path, project)
    async with over_stdio(ann.token) as client:
        await call(client, "remember", text="This repository builds with pnpm")
        assert "pnpm" in (await call(client, "recall", query="repository builds"))[0]
        settings.switch_folder(tmp_path, on=False)
        assert "folder_off" in await refusal(client, "recall", query="repository builds")
        assert "folder_off" in await refusal(client, "remember", text="Owns a cat")
    assert await ann.texts(scope_id=project) == ["This repository builds with pnpm"]


async def test_without_the_server_notes_still_come(over_stdio, ann):
    notes.add_note(NOTE)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        away = f"http://127.0.0.1:{silent.getsockname()[1]}"
        async with over_stdio(ann.token, BANZ_URL=away) as client:
            words, fields = await call(client, "recall", query="staging VPN")
            assert (NOTE in words, fields["status"]) == (True, "server_away")
            assert "server_away" in await refusal(client, "remember", text="Owns a cat")


def test_it_loads_no_server_code():
    script = "import sys, app.cli.mcp, app.mcp.stdio, app.mcp.tools; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "app.mcp.tools" in loaded
    assert not {"app.services", "app.db", "fastapi", "sqlalchemy"}.intersection(loaded)
