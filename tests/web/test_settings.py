from playwright.async_api import expect

from tests.support.api import eventually


async def stored(user, **wanted):
    async def reached():
        return wanted.items() <= (await user.get("/v1/settings")).items()

    return await eventually(reached)


async def test_every_memory_setting_is_saved(visit, ann):
    tab = await visit(ann)
    await tab.click("设置")
    switches = {
        "从你的轮次中学习": "learn_from_turns",
        "让主题记忆学习": "topic_learning",
        "向提示注入记忆": "inject",
        "召回共享记忆": "recall_shared",
        "召回过往对话": "recall_conversations",
    }

    for label, name in switches.items():
        await expect(tab.role("switch", label)).to_be_checked()
        await tab.role("switch", label).click()
        assert await stored(ann, **{name: False})
    await tab.choose("审核学到的内容", "手动（manual）")
    await tab.choose("遇到冲突时", "以最新的为准")
    assert await stored(ann, review_mode="manual", conflict_mode="newest")

    await tab.page.reload()
    await expect(tab.role("switch", "召回共享记忆")).not_to_be_checked()
    await expect(tab.role("switch")).to_have_count(len(switches))

    await tab.page.context.set_offline(True)
    await tab.role("switch", "召回共享记忆").click()
    await tab.toast.shows("连不上服务器")
    await expect(tab.role("switch", "召回共享记忆")).not_to_be_checked()


async def test_advanced_settings_keep_to_their_ranges(visit, ann):
    tab = await visit(ann, "settings/advanced")

    async def enter(label, default, value):
        await expect(tab.role("spinbutton", label)).to_have_value(default)
        await tab.role("spinbutton", label).fill(value)
        await tab.keys.press("Enter")

    await enter("最多注入字符数", "4000", "499")
    await tab.part("alert").shows("500 到 9,500")
    await enter("召回记忆过期时间", "10", "30")
    await enter("搜索结果数", "50", "20")
    assert await stored(ann, recall_timeout_seconds=1800, search_limit=20, max_inject_chars=4000)

    await enter("最多注入字符数", "499", "500")
    await enter("对话保留时间", "365", "30")
    await tab.dialog.shows("更早的对话内容会被彻底删除")
    assert await stored(ann, max_inject_chars=500, keep_conversations_days=365)
    await tab.dialog.click("保存")
    assert await stored(ann, keep_conversations_days=30)


async def test_a_team_is_set_up_without_a_terminal(visit, service):
    tab = await visit(service.admin, "settings/users")
    await tab.fill("用户名", "lin")
    await tab.click("添加用户")
    await tab.fill("名称", "笔记本")
    await tab.click("创建令牌")
    lin = await service.sign_in(await tab.main.role("code").inner_text())

    async def create(where, button, name):
        await where.click(button)
        await tab.dialog.fill("名称", name)
        await tab.dialog.click("创建")
        await expect(tab.dialog.locator).to_be_hidden()

    await tab.click("组织和项目")
    await create(tab, "新建组织", "Acme")
    await create(tab.row("Acme"), "新建项目", "官网")
    await create(tab.row("官网"), "新建主题", "价格页")

    await tab.row("Acme").click("成员")
    await tab.fill("用户名", "nobody")
    await tab.click("添加成员")
    await tab.part("alert").shows("没有这个用户")
    await tab.fill("用户名", "lin")
    await tab.click("添加成员")
    await tab.choose("lin 的角色", "查看者")
    await tab.dialog.click("降级")
    await tab.toast.shows("lin 现在是查看者")
    await tab.main.shows("还得在每个项目里单独添加")
    roles = {scope["name"]: scope["role"] for scope in (await lin.get("/v1/scopes"))["items"]}
    assert roles["Acme"] == "viewer"

    await tab.click("退出")
    await tab.dialog.click("退出")
    await tab.dialog.shows("不能移除最后一位管理员")
    await tab.dialog.click("取消")
    await tab.row("lin").click("移除")
    await tab.dialog.click("移除")
    await tab.main.lists("owner")

    await tab.click("用户")
    await tab.row("lin").click("删除")
    await tab.dialog.click("删除")
    await tab.main.lists("owner")
    await lin.get("/v1/me", expect=401)


async def test_a_scope_is_renamed_and_deleted_with_a_count_of_what_it_holds(visit, ann):
    team = await ann.team()
    await ann.save("按钮用蓝色", team.topic)
    tab = await visit(ann, "settings/scopes")
    await expect(tab.control("用户")).to_have_count(0)

    await tab.row("project").click("重命名")
    await tab.dialog.fill("名称", "官网")
    await tab.keys.press("Enter")
    await tab.main.shows("官网")
    await ann.save("标题用黑体", team.topic)
    await tab.row("官网").click("删除")
    await tab.dialog.shows("共有 2 条记忆")
    await ann.save("图标用线条", team.topic)
    await tab.dialog.click("删除")
    await tab.dialog.shows("没有删除", "共有 3 条记忆")
    assert len(await ann.texts()) == 3
    await tab.dialog.click("删除")

    await tab.main.lists("个人", "organization")
    assert await ann.texts() == []


async def test_members_show_who_really_has_access(visit, service, ann):
    team, bob = await ann.team(), await service.user("bob")
    await ann.grant(team.org, bob, "admin")
    tab = await visit(ann, f"settings/scopes/{team.project}")

    await tab.main.row("bob").shows("通过组织成为管理员")
    await tab.choose("bob 的角色", "查看者")
    await tab.toast.shows("bob 仍是管理员")

    await tab.go(f"settings/scopes/{team.org}")
    await tab.titled("“organization”的成员")
    await tab.fill("用户名", "bob")
    await tab.click("添加成员")
    await tab.dialog.shows("把 bob 从管理员降为编辑者？")
    await tab.dialog.click("取消")
    await expect(tab.role("combobox", "bob 的角色")).to_have_value("admin")


async def test_deleting_a_user_asks_about_what_is_not_theirs(visit, service, ann):
    bob, cat = await service.user("bob"), await service.user("cat")
    led, deserted = await ann.scope("organization", name="Acme"), await cat.scope("organization")
    await ann.grant(led, bob, "editor")
    await cat.grant(deserted, bob, "editor")
    await bob.save("周五发布", deserted)
    await bob.delete(f"/v1/scopes/{deserted}/members/{bob.id}")
    tab = await visit(service.admin, "settings/users")

    await tab.row("ann").click("删除")
    await tab.dialog.click("删除")
    await tab.dialog.shows("“Acme”唯一的管理员")
    await tab.dialog.fill("接任者的用户名", "bob")
    await tab.dialog.click("删除")
    await tab.main.lacks("ann")

    await tab.row("cat").click("删除")
    await tab.dialog.click("删除")
    await tab.dialog.shows("别人写的 1 条记忆")
    await tab.dialog.click("全部删除")
    await tab.main.lacks("cat")
    roles = {scope["name"]: scope["role"] for scope in (await bob.get("/v1/scopes"))["items"]}
    assert roles["Acme"] == "admin"
