import json
import os
import re
import zipfile

from playwright.async_api import expect


async def choose_file(tab, file):
    async with tab.page.expect_file_chooser() as choosing:
        await tab.click("选择文件")
    await (await choosing.value).set_files(file)


async def test_an_export_is_previewed_and_imported_elsewhere(visit, service, ann, tmp_path):
    await ann.save("猫叫豆包")
    await ann.save("周五发布")
    await ann.act("forget", await ann.save("狗叫年糕"))
    await ann.save("团队的", (await ann.team()).org)
    tab = await visit(ann)

    async with tab.page.expect_download() as downloading:
        await tab.click("导出")
    download = await downloading.value
    await download.save_as(file := tmp_path / download.suggested_filename)
    assert re.fullmatch(r"memories-\d{4}-\d\d-\d\d\.json", file.name)
    assert len(json.loads(file.read_bytes())["memories"]) == 3

    bob = await service.user("bob")
    tab = await visit(bob)
    await tab.click("导入")
    await choose_file(tab, file)
    counts = tab.part("region", "预览").role("definition")
    await expect(counts).to_have_text(["3", "3", "0"])
    assert await bob.texts() == []

    await bob.save("周五发布")
    await tab.click("确认导入")
    await tab.main.shows("预览之后记忆有了变化")
    await expect(counts).to_have_text(["3", "2", "1"])

    await tab.click("确认导入")
    await tab.toast.shows("已导入 2 条")
    assert await bob.texts() == ["周五发布", "猫叫豆包"]
    assert await bob.texts(status="forgotten") == ["狗叫年糕"]


async def test_a_bad_file_is_refused_with_the_reason(visit, ann, tmp_path):
    file = tmp_path / "memories.json"
    file.write_text('{"format": "banz-memory", "version": 1, "memories": [{"title": "空"}]}')
    tab = await visit(ann, "import")

    await choose_file(tab, file)

    await tab.part("alert").shows("这个文件无法导入（第 1 条, 第 1 行）", "text")
    await expect(tab.control("确认导入")).to_have_count(0)


async def test_projects_and_conversations_are_offered_and_put_back(visit, service, ann):
    await ann.save("每条笔记只写一件事", await ann.scope("project", name="读书"))
    await ann.learn("你好")
    tab = await visit(ann)

    async with tab.page.expect_download():
        await tab.click("导出")
    await tab.dialog.shows("1 个个人项目和 1 段对话")
    async with tab.page.expect_download() as downloading:
        await tab.dialog.click("全部导出")

    await tab.click("退出登录")
    await tab.sign_in((await service.user("bob")).token)
    await tab.click("导入")
    await choose_file(tab, await (await downloading.value).path())
    await tab.main.shows("1 个个人项目或主题，以及 1 轮对话")
    await tab.click("确认导入")
    await tab.part("group", "个人项目").shows("读书")


async def test_the_preview_tells_all_and_notices_an_edited_file(visit, ann, tmp_path):
    await ann.act("forget", await ann.save("第 0 条"))
    file = tmp_path / "notes.md"
    file.write_text("".join(f"- 第 {number} 条\n" for number in range(50)))
    tab = await visit(ann, "import")
    counts = tab.part("region", "预览").role("definition")

    await choose_file(tab, file)
    await tab.main.shows("其中 1 条是已遗忘的", "另有 40 条没有列出")
    await tab.main.row("第 0 条").shows("已遗忘")
    await tab.choose("文件格式", "笔记：整篇一条")
    await expect(counts).to_have_text(["1", "1", "0"])

    file.write_text("改过了")
    os.utime(file, (0, 1_000_000))
    await tab.click("确认导入")
    await tab.part("alert").shows("这个文件被改动")

    with zipfile.ZipFile(folder := tmp_path / "vault.zip", "w") as archive:
        archive.writestr("long.md", "这是一句很长的笔记。" * 1_000)
        archive.writestr("blank.md", "")
    await choose_file(tab, folder)
    await tab.unfold("拆分了 1 处")
    await tab.unfold("跳过了 1 处")
    await tab.main.shows("拆成 2 条", "blank.md", "没有内容")


async def test_a_large_file_of_several_users_is_imported_as_a_job(visit, ann, tmp_path):
    entries = [{"memory": f"m{n}", "user_id": "alice" if n else "bob"} for n in range(2_002)]
    (file := tmp_path / "mem0.json").write_text(json.dumps({"results": entries}))
    tab = await visit(ann, "import")

    await choose_file(tab, file)
    await tab.main.shows("请选择导入谁的")
    await expect(tab.control("确认导入")).to_be_disabled()
    await tab.choose("导入谁的记忆", "alice · 2,001 条记忆")
    async with tab.page.expect_request("**/v1/import/jobs/*"):
        await tab.click("确认导入")

    await tab.toast.shows("已导入 2,001 条")
    await tab.list.shows("2,001 条记忆")
