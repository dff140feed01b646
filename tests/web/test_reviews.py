from playwright.async_api import expect

from tests.web.tab import Part


async def correction(user, old, new):
    memory = await user.save(old)
    await user.post(f"/v1/memories/{memory['id']}/corrections", {"text": new, "reason": "过时了"})
    return memory


async def test_reviews_show_their_relation_and_both_texts(visit, ann):
    await ann.save("会议室可坐 12 人")
    await ann.remember("会议室可坐 21 人")
    await correction(ann, "办公室在三楼", "办公室在七楼")
    await ann.patch("/v1/settings", {"review_mode": "manual"})
    await ann.remember("猫叫豆包")
    tab = await visit(ann)

    await tab.click("审核 3")
    new = tab.part("article", "新建: 猫叫豆包")
    corrected = tab.part("article", "纠正: 办公室在七楼")
    conflict = tab.part("article", "冲突: 会议室可坐 21 人")
    await corrected.part("group", "当前内容").shows("办公室在三楼")
    await corrected.part("group", "提议内容").shows("办公室在七楼")
    await corrected.shows("过时了")

    await new.click("拒绝")
    await conflict.click("都保留")
    await corrected.click("编辑")
    await corrected.fill("编辑提议内容", "办公室在八楼")
    await corrected.click("保存")

    await tab.main.shows("没有待审的内容")
    await expect(tab.control("审核")).to_be_visible()
    assert await ann.texts() == ["会议室可坐 12 人", "会议室可坐 21 人", "办公室在八楼"]


async def test_the_keyboard_alone_settles_them(visit, ann):
    for old, new in (
        ("d old", "猫叫豆包"),
        ("c old", "周五发布"),
        ("b old", "用蓝色"),
        ("a old", "Tea"),
    ):
        await correction(ann, old, new)
    tab = await visit(ann, "reviews")

    async def press(key, on):
        await expect(tab.role("article").filter(has_text=on)).to_be_focused()
        await tab.keys.press(key)

    await press("ArrowDown", on="a old")
    await press("a", on="b old")
    await press("r", on="c old")
    await press("b", on="d old")
    await press("e", on="a old")
    await expect(tab.role("textbox", "编辑提议内容")).to_be_focused()
    await tab.keys.press("End")
    await tab.keys.type(" or beer")
    await tab.keys.press("Control+Enter")

    await tab.main.shows("没有待审的内容")
    assert await ann.texts() == ["Tea or beer", "c old", "d old", "猫叫豆包", "用蓝色"]


async def test_a_target_that_changed_is_shown_before_it_is_replaced(visit, ann):
    memory = await correction(ann, "办公室在三楼", "办公室在七楼")
    tab = await visit(ann, "reviews")
    await tab.main.shows("办公室在三楼")

    await ann.patch(f"/v1/memories/{memory['id']}", {"text": "办公室在五楼"})
    await tab.click("批准")
    await tab.part("group", "当前内容").shows("办公室在五楼")
    assert await ann.texts() == ["办公室在五楼"]

    await tab.click("批准")
    await tab.main.shows("没有待审的内容")
    assert await ann.texts() == ["办公室在七楼"]


async def test_an_edit_outlives_someone_elses_decision(visit, ann):
    await correction(ann, "办公室在三楼", "办公室在七楼")
    tab = await visit(ann, "reviews")
    await tab.click("编辑")
    await tab.fill("编辑提议内容", "办公室在八楼")

    await ann.post(f"/v1/reviews/{(await ann.reviews())[0]['id']}/reject")
    await tab.click("保存")

    await tab.toast.shows("已经有人处理了")
    await expect(tab.control("审核")).to_be_visible()
    await expect(tab.role("textbox", "编辑提议内容")).to_have_value("办公室在八楼")
    await tab.click("取消")
    await tab.main.shows("没有待审的内容")


async def test_only_a_card_in_sight_is_settled_and_only_once(visit, ann):
    for number in range(6):
        await correction(ann, f"旧的第{number}条", f"新的第{number}条")
    tab = await visit(ann, "reviews", viewport={"width": 1360, "height": 600})
    cards = tab.role("article")
    await expect(cards.first).to_be_focused()

    await cards.last.scroll_into_view_if_needed()
    await tab.keys.press("r")
    await expect(cards.first).to_be_in_viewport()

    approve = tab.control("批准").first
    await approve.click()
    await expect(cards).to_have_count(5)
    await tab.page.mouse.down(click_count=2)
    await tab.page.mouse.up(click_count=2)

    await correction(ann, "办公室在三楼", "办公室在七楼")
    await expect(cards.last).to_contain_text("办公室在七楼")
    await expect(tab.control("审核 6")).to_be_visible()
    assert await ann.reviews(status="rejected") == []
    assert len(await ann.reviews(status="approved")) == 1


async def test_a_card_says_where_it_came_from_and_what_it_bears_on(visit, ann):
    forgotten = await correction(ann, "办公室在三楼", "办公室在七楼")
    await ann.act("forget", forgotten)
    titled = await ann.save("会议室可坐 12 人", title="会议室")
    await ann.post(
        f"/v1/memories/{titled['id']}/corrections", {"text": "可坐 21 人", "reason": "扩建"}
    )
    await ann.patch("/v1/settings", {"review_mode": "manual"})
    await ann.learn("记住：以后周报都用中文写", reply="好的，记下了。")
    tab = await visit(ann, "reviews")
    learned, room, office = (Part(tab.role("article").nth(n)) for n in range(3))

    await office.shows("ann 的 agent 提议", "已被遗忘")
    await learned.unfold("来源对话")
    await learned.shows("从 ann 的对话中学到", "好的，记下了。")
    await room.shows("标题会从“会议室”改为“可坐 21 人”")
    await room.click("编辑")
    await room.fill("标题", "大会议室")
    await room.click("保存")

    await tab.toast.shows("已批准")
    assert (await ann.get(f"/v1/memories/{titled['id']}"))["title"] == "大会议室"


async def test_many_are_settled_at_once_and_taken_back(visit, ann):
    tea = await correction(ann, "茶", "咖啡")
    for old, new in (("周五发布", "周四发布"), ("用蓝色", "用绿色")):
        await correction(ann, old, new)
    tab = await visit(ann, "reviews")
    cards = tab.role("article")

    await tab.role("checkbox", "全选已列出的").check()
    await tab.part("region", "批量操作").click("批准")
    await tab.main.shows("没有待审的内容")
    assert await ann.texts() == ["周四发布", "咖啡", "用绿色"]
    await tab.toast.click("撤销")
    await expect(cards).to_have_count(3)
    assert await ann.texts() == ["周五发布", "用蓝色", "茶"]

    await Part(cards.last).role("checkbox").check()
    await ann.patch(f"/v1/memories/{tea['id']}", {"text": "绿茶"})
    await tab.click("刷新")
    await tab.main.lacks("已选")

    await cards.first.focus()
    for key in ("x", "ArrowDown", "x", "Enter", "Tab", "Enter"):
        await tab.keys.press(key)
    await expect(cards).to_have_count(1)
    await tab.click("已拒绝")
    await expect(cards).to_have_count(2)
    await Part(cards.first).click("撤销")
    await expect(tab.control("审核 2")).to_be_visible()
