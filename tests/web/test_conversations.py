from playwright.async_api import expect

FINDING = "The checkout test fails because the CI machines run in UTC. I froze the clock."


async def test_a_conversation_is_found_read_quoted_and_erased(visit, ann):
    session = "team/flaky #1"
    await ann.learn("Why does the checkout test fail only in CI?", FINDING, session_id=session)
    await ann.learn("记住：以后周报都用中文写", session_id=session)
    await ann.learn("你好", session_id="other")
    tab = await visit(ann)

    await tab.click("对话")
    await tab.main.lists("你好", "Why does the checkout.*2 轮")
    await tab.fill("搜索对话", "froze the clock")
    await tab.main.lists("I froze the clock")
    await tab.main.open("Agent")
    first, second = (tab.part("article", f"第 {n} 轮") for n in (1, 2))
    await expect(first.locator).to_be_focused()
    await second.part("group", "学习结果").shows("已学到", "周报")

    await first.locator.get_by_text(FINDING).evaluate(
        "p => getSelection().setBaseAndExtent(p.firstChild, 32, p.firstChild, 58)"
    )
    await first.control("存为记忆").last.click()
    await tab.holds("内容", "the CI machines run in UTC")
    await tab.click("保存")
    await tab.titled("the CI machines run in UTC")

    await tab.click("返回", "彻底删除")
    await tab.dialog.role("checkbox").check()
    await tab.dialog.click("彻底删除")
    await tab.main.lists("你好")
    assert await ann.texts() == ["the CI machines run in UTC"]


async def test_a_job_says_what_was_said_and_why_it_was_not_learned(visit, ann):
    team = await ann.team()
    await ann.patch("/v1/settings", {"topic_learning": False})
    await ann.learn("记住：这个项目的按钮都用蓝色", scope_id=team.topic)
    tab = await visit(ann, "tools/jobs")

    await tab.main.shows("没有学", "“让主题记忆学习”已关闭")
    await tab.main.lacks("没有可学的内容")
    await tab.main.open("记住：这个项目的按钮都用蓝色")
    await tab.part("group", "学习结果").shows("“让主题记忆学习”已关闭")
