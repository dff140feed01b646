from playwright.async_api import expect

from tests.web.tab import OFFICE_HOST

MARKUP = '<img src="x" onerror="document.title = 1"><b>粗体</b>'


async def test_the_tree_lists_scopes_and_offers_new_only_where_writable(visit, service, ann):
    team, bob = await ann.team(), await service.user("bob")
    await ann.grant(team.project, bob, "editor")
    await bob.scope("project", name="读书")
    rule = await ann.save("周五发布", team.org)
    await bob.save("猫叫豆包")
    tab = await visit(bob)
    await tab.part("group", "个人项目").shows("读书")
    await tab.list.lists("猫叫豆包", "周五发布")

    rows = tab.page.locator(".nav-row")
    own = rows.filter(has_text="组织记忆")
    await expect(own.get_by_role("img", name="只读")).to_be_visible()
    await expect(own.get_by_label("在这里新建记忆")).to_have_count(0)

    await tab.sidebar.lacks("topic")
    await tab.click("project的主题")
    await rows.filter(has_text="topic").get_by_label("在这里新建记忆").click()
    await tab.fill("内容", "按钮用蓝色")
    await tab.click("保存")
    await tab.list.lists("按钮用蓝色")
    assert await bob.texts(scope_id=team.topic) == ["按钮用蓝色"]

    await tab.open("组织记忆")
    await tab.list.lists("周五发布")
    await tab.open(rule["text"])
    await tab.main.shows("组织的编辑者和管理员", "只读")
    await expect(tab.control("修正")).to_have_count(0)
    await tab.go(f"memories/{rule['id']}/edit")
    await tab.page.reload()
    await tab.titled("周五发布")


async def test_links_and_the_back_button(visit, site, ann):
    cat = await ann.save("猫叫豆包")
    await ann.save("狗叫年糕")
    tab = await visit(ann, f"memories/{cat['id']}")
    await tab.titled("猫叫豆包")

    await tab.open("狗叫年糕")
    await tab.page.reload()
    await tab.titled("狗叫年糕")
    await tab.page.go_back()
    await tab.titled("猫叫豆包")

    await tab.page.goto(f"{site}/#/memories/not-an-id")
    await tab.main.shows("它已不存在")


async def test_stored_markup_is_shown_as_text(visit, ann):
    project = await ann.scope("project", name=MARKUP)
    memory = await ann.save(f"正文 {MARKUP}", project, title=MARKUP, tags=[MARKUP])
    await ann.post(f"/v1/memories/{memory['id']}/corrections", {"text": MARKUP, "reason": MARKUP})
    tab = await visit(ann, f"memories/{memory['id']}")
    made = tab.page.locator("b, img[src=x]")

    await tab.titled(MARKUP)
    await expect(made).to_have_count(0)
    await tab.open("审核")
    await tab.part("group", "提议内容").shows(MARKUP)
    await expect(made).to_have_count(0)


async def test_language_and_theme_follow_the_browser_until_switched(visit, ann):
    tab = await visit(ann, "reviews", locale="en-GB", color_scheme="dark")
    await tab.titled("Reviews")
    await expect(tab.locator).to_have_css("background-color", "rgb(21, 22, 27)")

    await tab.click("Switch between light and dark", "中文")
    await tab.titled("审核")
    await tab.page.reload()

    await tab.titled("审核")
    await expect(tab.page.locator("html")).to_have_attribute("lang", "zh-CN")
    await expect(tab.locator).to_have_css("background-color", "rgb(255, 255, 255)")


async def test_a_lost_connection_keeps_the_text_and_can_be_retried(visit, ann):
    tab = await visit(ann, "new")
    await tab.fill("内容", "猫叫豆包")

    await tab.page.context.set_offline(True)
    await tab.click("保存")
    await tab.main.shows("连不上服务器")
    await tab.page.context.set_offline(False)
    await tab.click("保存")

    await tab.titled("猫叫豆包")


async def test_it_works_over_plain_http_under_a_name_that_is_not_loopback(open_tab, site, ann):
    tab = await open_tab(f"{site.replace('127.0.0.1', OFFICE_HOST)}/#/new", ann.token)
    assert not await tab.page.evaluate("() => isSecureContext")

    await tab.fill("内容", "猫叫豆包")
    await tab.click("保存")
    await tab.titled("猫叫豆包")
    async with tab.page.expect_download():
        await tab.click("导出")

    await tab.go("settings/tokens")
    await tab.fill("名称", "笔记本")
    await tab.click("创建令牌", "复制令牌")
    await tab.fill("名称", "")
    await tab.keys.press("ControlOrMeta+v")
    await tab.holds("名称", await tab.main.role("code").inner_text())
