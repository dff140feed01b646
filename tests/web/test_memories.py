from playwright.async_api import expect


async def test_a_new_memory_is_saved_and_shown_with_its_facts(visit, ann):
    tab = await visit(ann)

    await tab.click("新建记忆")
    await tab.fill("标题", "首屏指标")
    await tab.fill("内容", "首屏加载要在 2 秒内")
    await tab.fill("标签", "性能，验收, 性能、首屏；手机")
    await tab.click("保存")

    await tab.titled("首屏指标")
    await tab.main.shows(
        "首屏加载要在 2 秒内", "活跃", "个人", "只有你", "更新时间", "手动新建", "版本"
    )
    await tab.list.lists("首屏指标")
    assert (await ann.get("/v1/memories"))["items"][0]["tags"] == ["性能", "验收", "首屏", "手机"]


async def test_a_duplicate_keeps_the_text_and_links_to_its_twin(visit, ann):
    await ann.save("猫叫豆包", title="猫")
    tab = await visit(ann, "new")

    await tab.fill("内容", "猫叫豆包。")
    await tab.click("保存")
    await tab.part("alert").shows("已有内容相同的记忆")
    await tab.click("打开那条记忆")
    await tab.titled("猫")

    await tab.page.go_back()
    await expect(tab.role("textbox", "内容")).to_have_value("猫叫豆包。")


async def test_a_correction_shows_the_changed_words_and_can_be_reverted(visit, ann):
    memory = await ann.save("价格页以桌面浏览器为准", title="基准")
    tab = await visit(ann, f"memories/{memory['id']}")

    await tab.click("修正")
    await tab.fill("原因", "只写原因")
    await tab.click("保存")
    await tab.part("alert").shows("没有改动任何内容")
    await tab.fill("内容", "价格页以手机浏览器为准")
    await tab.fill("原因", "访问多来自移动端")
    await tab.click("保存")

    versions = tab.part("region", "版本")
    await expect(versions.role("deletion")).to_have_text(["桌面"])
    await expect(versions.role("insertion")).to_have_text(["手机"])
    await versions.shows("访问多来自移动端")
    await versions.unfold("这个版本的全文")
    await versions.shows("价格页以手机浏览器为准")

    await versions.click("回到此版本")
    await versions.lists("v3 · 回退", "v2 · 修正", "v1 · 新建")
    assert await ann.texts() == ["价格页以桌面浏览器为准"]


async def test_a_clash_with_another_edit_shows_every_field_and_saves_what_it_shows(visit, ann):
    memory = await ann.save("办公室在三楼", tags=["地点"])
    path = f"/v1/memories/{memory['id']}"
    tab = await visit(ann, f"memories/{memory['id']}/edit")
    await tab.fill("内容", "办公室在七楼")
    await tab.fill("标签", "搬家")

    await ann.patch(path, {"text": "办公室在五楼", "title": "办公地点", "tags": ["地点", "行政"]})
    await tab.click("刷新", "保存")

    await tab.part("group", "刚保存的内容").shows("办公室在五楼", "办公地点", "地点, 行政")
    await tab.part("group", "你将保存的内容").shows("办公室在七楼", "办公地点", "行政, 搬家")
    await tab.holds("内容", "办公室在七楼")
    await tab.holds("标签", "行政, 搬家")
    assert await ann.texts() == ["办公室在五楼"]

    await tab.click("保存我的")
    await tab.titled("办公地点")
    versions = (await ann.get(f"{path}/versions"))["items"]
    assert [v["text"] for v in versions] == ["办公室在七楼", "办公室在五楼", "办公室在三楼"]
    assert versions[0]["tags"] == ["行政", "搬家"]


async def test_forget_undo_restore_and_erase(visit, ann):
    await ann.save("猫叫豆包")
    tab = await visit(ann)
    await tab.open("猫叫豆包")

    await tab.click("遗忘")
    await tab.list.shows("这里还没有记忆")
    await tab.click("撤销")
    await tab.list.lists("猫叫豆包")

    await tab.click("遗忘")
    await tab.main.shows("不会被召回")
    await tab.list.click("已遗忘")
    await tab.list.lists("猫叫豆包")
    await tab.click("恢复")
    await tab.list.shows("没有已遗忘的记忆")

    await tab.click("彻底删除")
    await tab.dialog.click("取消")
    assert await ann.texts() == ["猫叫豆包"]
    await tab.click("彻底删除")
    await tab.dialog.click("彻底删除")
    await tab.toast.shows("已彻底删除")
    assert await ann.texts() == await ann.texts(status="forgotten") == []


async def test_promotion_moves_up_or_waits_for_review_above(visit, service, ann):
    team, bob = await ann.team(), await service.user("bob")
    await ann.grant(team.project, bob, "editor")
    memory = await bob.save("按钮用蓝色", team.topic)
    tab = await visit(bob, f"memories/{memory['id']}")

    await tab.click("提升")
    await tab.dialog.click("提升")
    await expect(tab.main.role("link", "organization / project")).to_be_visible()

    await tab.click("提升")
    await tab.dialog.shows("先进入那一层的审核")
    await tab.dialog.click("提升")
    await tab.toast.shows("已提交")
    assert [review["promotion"] for review in await ann.reviews()] == [True]


async def test_a_merge_is_called_one_and_keeps_the_two_histories_apart(visit, ann):
    team = await ann.team()
    await ann.save("按钮用蓝色", team.project)
    lower = await ann.save("按钮用红色", team.topic)
    await ann.patch(f"/v1/memories/{lower['id']}", {"text": "按钮用蓝色"})
    tab = await visit(ann, f"memories/{lower['id']}")

    await tab.click("提升")
    await tab.dialog.click("提升")

    await tab.toast.shows("两条已合并")
    versions = tab.part("region", "版本")
    await versions.shows("从“organization / project / topic”并入")
    await expect(versions.role("deletion")).to_have_text(["红色"])
    await versions.lacks("→")


async def test_a_pin_dates_and_metadata_are_set_shown_and_cleared(visit, ann):
    tab = await visit(ann, "new", timezone_id="Asia/Shanghai")
    await tab.fill("内容", "这周在大阪出差")
    await tab.role("checkbox", "置顶：每个任务都带上它").check()
    await tab.unfold("日期和元数据")
    await tab.fill("截止日期", "2020-03-08")
    await tab.fill("记录日期", "2020-03-02")
    await tab.fill("元数据", "agent = travel\n房号")
    await tab.click("保存")
    await tab.part("alert").shows("元数据第 2 行")

    await tab.fill("元数据", 'agent = travel\n\n房号：0712\nnights=6\npaid = true\n"a=b" = "7"')
    await tab.click("保存")
    await tab.main.shows("已过期", "2020年3月8日 23:59", "2020年3月2日", "房号 = 0712")
    await tab.list.lists("置顶 已过期 这周在大阪出差")
    (saved,) = (await ann.get("/v1/memories"))["items"]
    metadata = {"agent": "travel", "房号": "0712", "nights": 6, "paid": True, "a=b": "7"}
    assert (saved["metadata"], saved["expires_at"]) == (metadata, "2020-03-08T15:59:59Z")

    await tab.click("取消置顶")
    await tab.toast.shows("已取消置顶")
    await tab.click("修正")
    await tab.unfold("日期和元数据")
    await tab.fill("截止日期", "")
    await tab.role("textbox", "元数据").press("Control+End")
    await tab.keys.type("\nseat = 12A")
    await tab.click("保存")
    await tab.list.lists("^这周在大阪出差")
    now = await ann.get(f"/v1/memories/{saved['id']}")
    assert (now["expires_at"], now["said_at"]) == (None, saved["said_at"])
    assert now["metadata"] == metadata | {"seat": "12A"}


async def test_refusals_are_sentences_in_the_pages_language(visit, ann):
    tab = await visit(ann, "new")

    for text, tags, sentence in (
        ("  ", "", "内容不能为空。"),
        ("字" * 9_001, "", "内容最多 9,000 个字。"),
        ("猫", "签" * 65, "每个标签最多 64 个字。"),
        ("猫", ",".join(map(str, range(33))), "标签最多 32 个。"),
    ):
        await tab.fill("内容", text)
        await tab.fill("标签", tags)
        await tab.click("保存")
        await expect(tab.role("alert")).to_have_text(sentence)

    await tab.click("English")
    await expect(tab.role("alert")).to_have_text("Tags: at most 32 are allowed.")


async def test_a_learned_memory_shows_the_turn_that_it_came_from(visit, ann):
    await ann.learn("记住：以后周报都用中文写", reply="好的，记下了。")
    tab = await visit(ann)

    await tab.open("周报")
    await tab.main.shows("学习得来")
    await tab.part("region", "来源对话").locator.locator("summary").click()

    await tab.main.shows("好的，记下了。")
    await tab.click("打开这段对话")
    await expect(tab.role("article", "第 1 轮")).to_be_focused()
