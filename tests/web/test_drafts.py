"""What is typed is neither lost nor shown to anyone else."""

from playwright.async_api import expect


async def test_a_draft_keeps_its_scope(visit, ann):
    team = await ann.team()
    await ann.save("周五发布", team.org)
    tab = await visit(ann, f"new?scope={team.org}")
    await tab.choose("层级", "个人")
    await tab.fill("内容", "我在找新工作")

    await tab.open("周五发布")
    await tab.titled("周五发布")
    await tab.page.go_back()
    await tab.main.shows("会存到“个人”")
    await tab.click("保存")

    await tab.titled("我在找新工作")
    assert await ann.texts(scope_id=ann.personal) == ["我在找新工作"]


async def test_a_draft_outlasts_a_session_for_its_writer_only(visit, service, ann):
    async def revoke_and_notice():
        for token in (await service.admin.get(tokens))["items"]:
            await service.admin.delete(f"{tokens}/{token['id']}")
        await tab.click("刷新")
        await tab.part("alert").shows("令牌已被吊销")

    tokens = f"/v1/users/{ann.id}/tokens"
    tab = await visit(ann, "new")
    await tab.fill("内容", "我在找新工作")

    await revoke_and_notice()
    await tab.sign_in((await service.user("ann")).token)
    await tab.holds("内容", "我在找新工作")

    await revoke_and_notice()
    await tab.sign_in((await service.user("bob")).token)
    await tab.click("新建记忆")
    await tab.holds("内容", "")


async def test_typing_during_a_slow_save_goes_on_as_an_edit(visit, ann):
    await ann.act("forget", await ann.save("狗叫年糕"))
    tab = await visit(ann, "new")
    await tab.fill("内容", "猫叫豆包")

    async with tab.slow("**/v1/memories"):
        await tab.click("保存")
        await expect(tab.control("取消")).to_be_disabled()
        await tab.fill("内容", "猫叫豆包，三岁")
    await tab.titled("修正记忆")
    await tab.toast.shows("尚未保存")
    assert await ann.texts() == ["猫叫豆包"]

    async with tab.slow("**/v1/memories/*"):
        await tab.click("保存")
        await tab.fill("标签", "宠物")
    await tab.list.lists("三岁")
    await tab.holds("标签", "宠物")
    await tab.click("保存")
    await tab.titled("猫叫豆包，三岁")
    assert await ann.texts(tag="宠物") == ["猫叫豆包，三岁"]

    await tab.click("新建记忆")
    await tab.fill("内容", "狗叫年糕")
    await tab.click("保存")
    await tab.toast.shows("已把它恢复")
