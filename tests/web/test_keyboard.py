from playwright.async_api import expect


async def test_search_is_driven_by_the_keyboard(visit, ann):
    await ann.save("结算页用Redis缓存汇率")
    await ann.save("猫叫豆包")
    tab = await visit(ann)

    await tab.fill("搜索记忆", "汇率")
    await tab.list.shows("1 条结果")
    await tab.keys.press("ArrowDown")
    await tab.keys.press("Enter")
    await tab.titled("结算页用Redis缓存汇率")

    await tab.fill("搜索记忆", "火箭")
    await tab.list.shows("没有找到")
    await tab.keys.press("Escape")
    await tab.list.lists("猫叫豆包", "汇率")


async def test_the_focus_follows_what_is_opened_and_stays_near_after_an_action(visit, ann):
    await ann.import_entries([f"m{number:04}" for number in range(1_000)])
    tab = await visit(ann)
    entries = tab.list.role("listitem").get_by_role("link")

    async def press(*keys, reaching):
        for key in keys:
            await tab.keys.press(key)
        await expect(reaching).to_be_focused()

    await entries.first.focus()
    await press("ArrowDown", "Enter", reaching=tab.main.locator)
    await tab.main.shows("v1")
    await press("Escape", reaching=entries.nth(1))
    await press("Enter", reaching=tab.main.locator)
    await press("Tab", reaching=tab.control("修正"))
    await press("Enter", reaching=tab.role("textbox", "内容"))
    await press("End", "!", "Control+Enter", reaching=tab.main.locator)
    await tab.main.shows("v2")

    await tab.go("manage")
    await tab.main.row("m0").role("checkbox").first.focus()
    await press("Space", "ArrowDown", "Space", "Enter", reaching=tab.control("遗忘"))
    await press("Enter", reaching=tab.main.locator)
    await tab.toast.shows("已遗忘 2 条")
    await tab.keys.press("Control+z")
    await tab.toast.shows("已恢复 2 条")


async def test_the_keys_of_an_input_method_do_not_act_on_the_page(visit, ann):
    tab = await visit(ann, "new")
    devtools = await tab.page.context.new_cdp_session(tab.page)

    async def compose(syllables, chosen, key):
        end = len(syllables)
        typing = {"text": syllables, "selectionStart": end, "selectionEnd": end}
        await devtools.send("Input.imeSetComposition", typing)
        await tab.keys.press(key)
        await devtools.send("Input.insertText", {"text": chosen})

    await tab.fill("内容", "猫叫豆包")
    await tab.role("textbox", "标题").focus()
    await compose("mao", "猫", "Enter")
    await tab.keys.press("Enter")
    await tab.titled("猫")

    searches = []
    tab.page.on("request", lambda sent: "/v1/search" in sent.url and searches.append(sent.url))
    await tab.role("searchbox", "搜索记忆").focus()
    await compose("doubao", "豆包", "Enter")
    await tab.list.shows("1 条结果")
    assert not [url for url in searches if "doubao" in url]

    await tab.go("settings/scopes")
    await tab.click("新建组织")
    await compose("gongsi", "公司", "Escape")
    await compose("bu", "部", "Enter")
    await tab.dialog.holds("名称", "公司部")
    assert len((await ann.get("/v1/scopes"))["items"]) == 1
