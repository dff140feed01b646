import httpx
from playwright.async_api import expect

from testkit.loopback import served
from tests.support.api import eventually
from tests.support.endpoints import CHAT, EMBEDDINGS


async def test_without_a_model_the_index_says_so(visit, ann):
    tab = await visit(ann)

    await tab.click("工具", "记忆索引")

    await tab.main.shows("未配置（使用字面召回）")


async def test_the_index_shows_its_model_and_progress_and_is_rebuilt(open_tab, start, endpoints):
    service = await start(**EMBEDDINGS)
    await service.indexed()
    endpoints.embeddings.gate.shut()
    await service.admin.save("猫叫豆包")

    async def collections():
        return {row["name"] for row in await service.sql("SELECT name FROM index_collections")}

    async def replaced():
        return before.isdisjoint(await collections())

    async with served(service.app) as url:
        tab = await open_tab(f"{url}/#/tools/index", service.admin.token)
        await tab.main.shows("正在构建", "words", "0%")
        endpoints.embeddings.gate.open()
        await tab.main.shows("已就绪", "100%")

        before = await collections()
        await tab.click("重新构建")
        await tab.toast.shows("已开始重新构建")
        assert await eventually(replaced)


async def test_status_gives_one_account_of_an_embedder_that_refuses_its_key(
    open_tab, start, endpoints
):
    service = await start(**EMBEDDINGS)
    await service.indexed()
    endpoints.embeddings.interfere = lambda _: httpx.Response(401, json={"error": "bad key"})
    await service.admin.save("猫叫豆包")
    await service.index_in("failed")

    async with served(service.app) as url:
        tab = await open_tab(f"{url}/#/tools/status", service.admin.token)
        await tab.part("region", "上次出错").shows("模型服务拒绝了 API 密钥")
        await tab.main.lacks("没有出过错")


async def test_a_failed_job_shows_in_status_and_is_cancelled_and_resumed(
    open_tab, start, endpoints
):
    service = await start(embedding_model="none", **CHAT)
    ann = await service.user("ann")
    await ann.learn("以后周报都用中文写", session_id="good")
    endpoints.chat.reply = lambda _: httpx.Response(401, json={"error": {"message": "bad key"}})
    failed = await ann.job(await ann.say("以后日报都用英文写", session_id="bad"))

    async with served(service.app) as url:
        tab = await open_tab(f"{url}/#/tools/status", ann.token)
        await expect(tab.page.locator(".figures dd")).to_have_text(["1", "1"])
        await tab.part("region", "上次出错").shows("时间", failed["last_error"])
        await tab.shows("服务器")
        await tab.lacks("这台电脑")
        await tab.lacks("设备记忆")

        await tab.click("工作流运行")
        await tab.main.lists("失败 以后日报.*bad.*拒绝了 API 密钥", "已完成 以后周报.*good")
        await tab.choose("状态", "失败")
        await tab.main.lists("bad")
        await tab.click("取消")
        await tab.main.shows("没有任务")

        endpoints.chat.reply = lambda _: {"facts": []}
        await tab.choose("状态", "全部状态")
        await tab.main.row("已取消").click("继续")
        await tab.main.lists("已完成 .*bad.*没有可学的内容", "已完成 .*good")
