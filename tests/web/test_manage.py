from playwright.async_api import expect


async def check(tab, *titles):
    for title in titles:
        await tab.role("checkbox", title).check()


async def test_filter_and_the_three_sorts(visit, ann):
    first = await ann.save("猫叫豆包", title="Banana", tags=["宠物"])
    await ann.save("周五发布", title="Apple")
    await ann.save("狗叫年糕", title="Cherry")
    await ann.patch(f"/v1/memories/{first['id']}", {"text": "猫叫汤圆"})
    tab = await visit(ann)

    await tab.click("管理")
    await tab.main.lists("Cherry", "Apple", "Banana")
    await tab.choose("排序", "最近更新")
    await tab.main.lists("Banana", "Cherry", "Apple")
    await tab.choose("排序", "标题")
    await tab.main.lists("Apple", "Banana", "Cherry")

    for typed, title in {"宠物": "Banana", "发布": "Apple", "cher": "Cherry"}.items():
        await tab.fill("按标题、正文或标签筛选", typed)
        await tab.main.lists(title)


async def test_the_batch_bar_tags_forgets_restores_and_promotes(visit, ann):
    team = await ann.team()
    for text in ("甲", "乙", "丙"):
        await ann.save(text, team.topic, tags=["旧"])
    tab = await visit(ann, "manage")
    bar = tab.part("region", "批量操作")

    await check(tab, "甲", "乙")
    await bar.shows("已选 2 条")
    for tag, verb in (("新", "添加"), ("旧", "移除")):
        await bar.click("标签")
        await bar.fill("标签", tag)
        await bar.click(verb)
        await tab.toast.shows(f"{verb}标签")
    assert await ann.texts(tag="新") == ["乙", "甲"]
    assert await ann.texts(tag="旧") == ["丙"]

    await bar.click("遗忘")
    await tab.main.lists("丙")
    await tab.main.click("已遗忘")
    await check(tab, "甲")
    await bar.click("恢复")
    await tab.main.lists("乙")

    await tab.main.click("活跃")
    await check(tab, "甲", "丙")
    await bar.click("提升")
    await tab.dialog.click("提升")
    await tab.toast.shows("已提升 2 条")
    assert await ann.texts(scope_id=team.project) == ["丙", "甲"]


async def test_read_only_rows_have_no_box_and_a_refused_batch_names_its_rows(visit, service, ann):
    team, bob = await ann.team(), await service.user("bob")
    await ann.grant(team.project, bob, "editor")
    await ann.save("只能看", team.org)
    await bob.save("个人的")
    await bob.save("主题的", team.topic)
    tab = await visit(bob, "manage")
    bar = tab.part("region", "批量操作")

    await expect(tab.main.row("只能看").role("img", "只读")).to_be_visible()
    await expect(tab.main.row("只能看").role("checkbox")).to_have_count(0)
    await tab.role("checkbox", "全选").click()
    await bar.shows("已选 2 条")
    await bar.click("提升")
    await tab.dialog.click("提升")
    await bar.shows("没有做任何修改")
    assert await bob.texts(scope_id=team.topic) == ["主题的"]

    await bar.click("取消选择有问题的 1 条", "提升")
    await tab.dialog.click("提升")
    await tab.toast.shows("已提升 1 条")
    assert await bob.texts(scope_id=team.project) == ["主题的"]


async def test_ten_thousand_memories_scroll_to_the_end_with_few_rows_drawn(visit, ann):
    await ann.import_entries([f"m{number:05}" for number in range(10_000)])
    tab = await visit(ann, "manage")
    await tab.choose("排序", "标题")
    await tab.main.shows("10,000 条记忆", "m00000")

    await tab.role("checkbox", "全选").click()
    await tab.main.shows("已选 1,000 条")
    for last in range(199, 10_000, 200):
        await tab.page.wait_for_function(
            """text => {
                const main = document.querySelector("main");
                main.scrollTop = main.scrollHeight;
                return [...main.querySelectorAll("li a")].some((row) => row.textContent >= text);
            }""",
            arg=f"m{last:05}",
        )

    await expect(tab.main.row("m09999").locator).to_be_in_viewport()
    assert await tab.role("listitem").count() < 60


async def test_a_batch_holds_only_rows_on_show_and_reports_what_it_changed(visit, ann):
    for text in ("甲", "乙", "丙"):
        await ann.save(text, tags=["Draft"])
    kept = [await ann.save(f"draft {n}", tags=["drafts"]) for n in (1, 2)]
    tab = await visit(ann, "manage?q=draft")
    bar = tab.part("region", "批量操作")

    await check(tab, "甲", "乙", "丙", "draft 1")
    await bar.click("标签")
    await bar.fill("标签", "draft")
    await bar.click("移除")
    await tab.toast.shows("已从 3 条移除标签；另有 1 条无需改动")
    await tab.main.lists("draft 2", "draft 1")
    await check(tab, "draft 2")
    await bar.shows("已选 2 条")
    await bar.click("遗忘")
    await tab.toast.shows("已遗忘 2 条")
    assert await ann.texts() == ["丙", "乙", "甲"]

    await ann.act("restore", kept[0])
    await ann.act("forget", kept[0])
    await tab.click("撤销")
    await tab.toast.shows("已恢复 1 条；另有 1 条之后又被改过")
    assert await ann.texts(status="forgotten") == ["draft 1"]


async def test_filters_are_exact_and_outlast_a_look_at_a_row(visit, ann):
    await ann.save("周五发布", tags=["流程"], pinned=True)
    await ann.save("报销找财务", tags=["流程"], said_at="2020-03-02", expires_at="2020-04-01")
    await ann.save("画图用白板", tags=["流程图"])
    tab = await visit(ann, "manage")

    await tab.main.row("周五发布").click("流程")
    await tab.choose("排序", "标题")
    await tab.main.lists("报销", "周五")
    await check(tab, "报销找财务")
    await tab.main.row("周五发布").role("link").first.click()
    await tab.click("返回")
    await tab.main.lists("报销", "周五")
    await tab.main.shows("已选 1 条")

    for kind, text in {"置顶": "周五", "已过期": "报销"}.items():
        await tab.choose("只看", kind)
        await tab.main.lists(text)
    await tab.click("清除筛选")
    await tab.main.lists("报销", "画图", "周五")
    await tab.click("筛选")
    await tab.fill("记录日期到", "2020-12-31")
    await tab.main.lists("报销")
