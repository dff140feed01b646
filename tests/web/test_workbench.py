import asyncio
import json
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest
from playwright.async_api import expect

from testkit.loopback import served
from tests.web.tab import OFFICE_HOST


@pytest.fixture
def start_workbench(banz):
    async def start(**variables):
        process = banz.start("workbench", "--port", "0", "--no-browser", **variables)
        link = await asyncio.to_thread(process.wait_for, r"((http\S+)/#code=(\S+))\n")
        return SimpleNamespace(link=link[1], url=link[2], code=link[3], process=process)

    return start


@pytest.fixture
async def workbench(service, start_workbench, ann):
    async with served(service.app) as url:
        yield await start_workbench(BANZ_URL=url, BANZ_TOKEN=ann.token)


async def test_device_notes_stay_on_this_computer(open_tab, workbench, service, ann, tmp_path):
    await ann.save("VPN 由运维维护")
    tab = await open_tab(workbench.link)

    await tab.click("新建设备记忆")
    await tab.fill("标题", "家里的网络")
    await tab.fill("内容", "VPN 配置在书房")
    await tab.click("保存")
    await tab.titled("家里的网络")
    (file,) = (tmp_path / "config" / "notes").iterdir()

    await tab.click("编辑")
    await tab.fill("内容", "VPN 配置在客厅")
    file.write_text("# 家里的网络\n\nVPN 配置在卧室")
    await tab.click("保存")
    await tab.part("group", "刚保存的内容").shows("VPN 配置在卧室")
    await tab.click("保存我的")
    await tab.titled("家里的网络")
    assert "客厅" in file.read_text()
    assert await service.tables_holding("家里的网络") == []

    await tab.fill("搜索记忆", "vpn")
    await tab.list.shows("2 条结果", "VPN 配置在客厅", "VPN 由运维维护")
    await tab.sidebar.click("设备记忆")
    await tab.sidebar.lacks("家里的网络")

    await tab.click("删除")
    await tab.dialog.click("删除")
    await tab.list.shows("1 条结果")
    assert not file.exists()


async def test_it_reaches_the_server_and_holds_this_computers_switch(
    open_tab, workbench, ann, tmp_path
):
    tab = await open_tab(workbench.link)
    await tab.click("新建记忆")
    await tab.fill("内容", "猫叫豆包")
    await tab.click("保存")
    await tab.titled("猫叫豆包")
    async with tab.page.expect_download() as downloading:
        await tab.click("导出")
    await tab.click("导入")
    await tab.page.set_input_files("[type=file]", await (await downloading.value).path())
    await tab.main.lists("猫叫豆包.*重复")

    await tab.click("设置")
    await tab.role("switch", "记忆从我的会话中学习").click()
    await tab.toast.shows("设置已保存")
    assert json.loads((tmp_path / "config" / "settings.json").read_text())["hand_over"] is False
    assert (await ann.get("/v1/settings"))["learn_from_turns"] is True

    await tab.page.goto(f"{workbench.url}/#/tools/status")
    computer = tab.part("region", "这台电脑")
    await expect(computer.locator).to_contain_text("已登录是 ann")
    await expect(computer.locator).to_contain_text("把对话交给记忆否")
    assert ann.token not in await tab.page.evaluate("() => JSON.stringify(localStorage)")


async def test_notes_and_status_work_before_this_computer_logs_in(open_tab, start_workbench):
    tab = await open_tab((await start_workbench()).link)
    await tab.main.shows("这台电脑还没有登录")

    await tab.click("新建设备记忆")
    await tab.fill("内容", "钥匙在抽屉里")
    await tab.click("保存")
    await tab.titled("钥匙在抽屉里")

    await tab.click("工具", "记忆状态")
    await expect(tab.part("region", "这台电脑").locator).to_contain_text("已登录否")


async def test_notes_work_while_the_server_hangs_and_the_page_recovers(
    open_tab, service, start_workbench, ann
):
    answering = asyncio.Event()

    async def hanging(scope, receive, send):
        await answering.wait()
        await service.app(scope, receive, send)

    await ann.save("猫叫豆包")
    async with served(hanging) as url:
        tab = await open_tab((await start_workbench(BANZ_URL=url, BANZ_TOKEN=ann.token)).link)
        await tab.click("刷新", "刷新", "刷新", "新建设备记忆")
        await tab.fill("内容", " ")
        await tab.click("保存")
        await tab.main.shows("内容不能为空")
        await tab.fill("内容", "钥匙在抽屉里")
        await tab.click("保存")
        await tab.titled("钥匙在抽屉里")

        await tab.click("记忆")
        await tab.main.shows("服务器没有响应")
        answering.set()
        await tab.list.lists("猫叫豆包")


async def test_a_remote_server_is_reached_through_the_proxy_and_under_its_path(
    open_tab, service, start_workbench, ann
):
    remote = f"http://{OFFICE_HOST}/banz"

    async def proxy(scope, receive, send):
        """The name is never looked up: the workbench asks its proxy for the whole address."""
        assert dict(scope["headers"])[b"host"] == OFFICE_HOST.encode()
        path = scope["path"].partition("/banz")[2]
        await service.app(scope | {"path": path, "raw_path": path.encode()}, receive, send)

    async with served(proxy) as url:
        through = {"http_proxy": url, "no_proxy": ""}
        workbench = await start_workbench(BANZ_URL=remote, BANZ_TOKEN=ann.token, **through)
        tab = await open_tab(workbench.link)
        await tab.click("新建记忆")
        await tab.fill("内容", "猫叫豆包")
        await tab.click("保存")
        await tab.titled("猫叫豆包")
        await tab.click("工具", "记忆状态")
        await tab.part("region", "这台电脑").shows(remote, "ann")

    assert await ann.texts() == ["猫叫豆包"]


async def test_only_its_own_page_with_the_key_may_use_it(workbench, ann):
    async with httpx.AsyncClient(base_url=workbench.url, trust_env=False, timeout=120) as http:

        async def sign_in(code, **headers):
            return await http.post("/v1/sign-in", json={"code": code}, headers=headers)

        assert (await sign_in("guess")).status_code == 401
        assert (await sign_in(workbench.code, Origin="http://other.test")).status_code == 403
        key = {"Authorization": f"Bearer {(await sign_in(workbench.code)).json()['token']}"}
        assert (await sign_in(workbench.code)).status_code == 401
        assert (await sign_in(ann.token)).status_code == 201

        for path in ("/v1/me", "/device/notes", "/device/status", "/device/settings"):
            assert (await http.get(path, headers=key)).status_code == 200
            assert (await http.get(path)).status_code == 401
            for foreign in (
                {"Host": "other.test"},
                {"Origin": "null"},
                {"Origin": "http://localhost"},
            ):
                assert (await http.get(path, headers=key | foreign)).status_code == 403


async def test_it_says_when_the_server_is_away(service, start_workbench, ann):
    async with httpx.AsyncClient(trust_env=False, timeout=120) as http:
        async with served(service.app) as url:
            workbench = await start_workbench(BANZ_URL=url, BANZ_TOKEN=ann.token)
        signed = await http.post(f"{workbench.url}/v1/sign-in", json={"code": workbench.code})
        key = {"Authorization": f"Bearer {signed.json()['token']}"}
        answer = await http.get(f"{workbench.url}/v1/search?query=private", headers=key)

    assert (answer.status_code, answer.json()["code"]) == (503, "server_away")
    assert "private" not in workbench.process.output


async def test_a_port_in_use_is_explained(start_workbench, banz):
    port = (await start_workbench()).url.rpartition(":")[2]

    second = banz.run("workbench", "--port", port, "--no-browser")

    assert second.returncode == 1
    assert "Choose another with --port" in second.stderr


def test_it_loads_no_server_code():
    listing = "import sys, app.cli.workbench, app.workbench.site; print(*sys.modules)"

    loaded = subprocess.check_output([sys.executable, "-c", listing], text=True).split()

    assert "app.workbench.relay" in loaded
    assert not {"app.main", "app.services", "app.db", "sqlalchemy"} & set(loaded)
