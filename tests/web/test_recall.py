"""The recall tool and the profile."""


async def test_the_recall_tool_explains_personal_memories_only(visit, ann):
    await ann.save("结算页用Redis缓存汇率")
    await ann.save("汇率由财务部维护", (await ann.team()).org)
    await ann.save("Deployments need approval. " + "Details follow. " * 300)
    used = len((await ann.recall("汇率"))["prompt"])
    tab = await visit(ann, "tools/recall")

    async def recall(message):
        await tab.fill("任务的第一条消息", message)
        await tab.main.click("召回")

    await recall("汇率")
    await tab.main.lists("结算页")
    await tab.main.shows(
        "字面匹配", "匹配词：汇率", "占预算", f"用了 {used} / 4,000 字", "0.6 以上"
    )
    await tab.main.open("结算页")
    await tab.click("返回")
    await tab.holds("任务的第一条消息", "汇率")
    await tab.main.lists("结算页")

    await recall("你好")
    await tab.main.shows("不会带上任何记忆", "足够相关")
    await recall("deployments")
    await tab.main.shows("放不进 4,000 字的预算", "超出预算", "匹配词：deployments")


async def test_the_recall_tool_shows_pins_excerpts_and_unconfirmed_changes(visit, ann):
    await ann.save("回答要简短", pinned=True)
    await ann.save("会议室可坐 12 人")
    await ann.remember("会议室可坐 21 人")
    await ann.learn(
        "投影仪为什么没有信号？", "投影仪的 HDMI 线接在了第二个口上，切换输入源就好了。"
    )
    tab = await visit(ann, "tools/recall?q=投影仪没有信号")

    await tab.main.row("回答要简短").shows("置顶")
    await tab.part("region", "过往对话的片段").shows("切换输入源")
    await tab.go("tools/recall?q=会议室")
    await tab.main.row("会议室可坐 12 人").shows("（尚未确认）：会议室可坐 21 人")


async def test_the_profile_shows_what_every_task_is_told_and_what_does_not_fit(visit, ann):
    team = await ann.team()
    await ann.save("我对花生过敏")
    await ann.save("不要直接推送到主干", team.org, pinned=True)
    tab = await visit(ann)
    pins, whole = tab.part("region", "置顶"), tab.part("region", "完整画像")

    await tab.click("个人画像")
    await pins.shows("还没有置顶的记忆", "用了 0 / 4,000 字")
    await whole.row("花生").click("置顶")
    await pins.lists("花生")
    await pins.shows(f"用了 {len((await ann.recall('你好'))['prompt'])} / 4,000 字")

    await ann.save("规则" * 1_000, pinned=True)
    await tab.choose("任务所在的层级", "organization / project")
    await pins.shows("不要直接推送到主干", "有 1 条置顶记忆放不下")
    await pins.click("查看全部置顶记忆")
    await tab.main.shows("3 条记忆")
