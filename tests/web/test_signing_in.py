from playwright.async_api import expect


async def test_a_wrong_token_is_refused_and_a_right_one_is_remembered(site, open_tab, ann):
    tab = await open_tab(site)
    for wrong in ("banz_wrong", "令牌"):
        await tab.page.get_by_label("令牌").fill(wrong)
        await tab.click("登录")
        await tab.part("alert").shows("这个令牌无效")

    await tab.sign_in(ann.token)
    await tab.page.reload()

    await tab.main.shows("让 agent 记住第一件事", f"banz login {site}", "banz hooks install")
    await tab.page.set_viewport_size({"width": 390, "height": 760})
    await expect(tab.role("region", "接入 agent")).to_be_in_viewport()
    await tab.click("从文件导入")
    await tab.titled("导入")


async def test_a_link_works_once_and_signing_out_revokes_its_token(site, open_tab, ann):
    link = f"{site}/#code={(await ann.post('/v1/sign-in/codes'))['code']}"
    tab = await open_tab(link)
    await tab.part("banner").shows("ann")
    assert "code" not in tab.page.url

    await (await open_tab(link)).part("alert").shows("这个链接已用过")
    await tab.page.goto(link)
    await tab.part("banner").shows("ann")

    await tab.click("退出登录")
    await tab.titled("登录 banz 记忆")
    assert [t["name"] for t in (await ann.get(f"/v1/users/{ann.id}/tokens"))["items"]] == ["test"]


async def test_signing_out_in_one_tab_signs_out_the_other(visit, site, open_tab, ann):
    first = await visit(ann)
    second = await open_tab(site, profile=first.page.context)
    await second.part("banner").shows("ann")

    await first.click("退出登录")

    await second.titled("登录 banz 记忆")


async def test_a_revoked_token_leads_back_to_signing_in(visit, ann):
    tab = await visit(ann, "settings/tokens")

    await tab.click("吊销")
    await tab.dialog.shows("你会被退出登录")
    await tab.dialog.click("吊销")

    await tab.titled("登录 banz 记忆")


async def test_the_owner_makes_a_lasting_token_after_a_link_and_is_warned_of_the_clis(
    site, open_tab, service
):
    code = (await service.admin.post("/v1/sign-in/codes"))["code"]
    tab = await open_tab(f"{site}/#code={code}")
    await tab.click("设置", "令牌")

    await tab.fill("名称", "笔记本")
    await tab.click("创建令牌")
    await tab.row("笔记本").shows("创建于")
    await tab.row("笔记本").lacks("过期")

    await tab.main.row("命令行").click("吊销")
    await tab.dialog.shows("命令行和 agent 钩子都会失效")


async def test_a_read_only_token_is_offered_no_changes(visit, service, ann):
    memory = await ann.save("猫叫豆包")
    issued = await ann.post(f"/v1/users/{ann.id}/tokens", {"name": "look", "read_only": True})

    tab = await visit(await service.sign_in(issued["token"]), f"memories/{memory['id']}/edit")

    await tab.titled("猫叫豆包")
    await expect(tab.control("新建记忆")).to_be_disabled()
    await expect(tab.control("修正")).to_have_count(0)
