import json
import re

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

    await tab.part("alert").shows("这个文件无法导入", "text")
    await expect(tab.control("确认导入")).to_have_count(0)
