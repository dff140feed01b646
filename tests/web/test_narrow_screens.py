import pytest
from playwright.async_api import expect

OVERFLOWS = "main => Math.max(main.scrollWidth, document.body.scrollWidth) > innerWidth"
SMALL_TARGETS = """() => [...document.querySelectorAll("button, .button, select, nav a, summary")]
    .filter((control) => {
        const { width, height } = control.getBoundingClientRect();
        return width > 0 && Math.min(width, height) < 44;
    })
    .map((control) => control.outerHTML)"""


async def test_a_phone_shows_one_pane_at_a_time_and_never_scrolls_sideways(visit, ann):
    memory = await ann.save("x" * 500, tags=["t" * 64], pinned=True)
    await ann.post(f"/v1/memories/{memory['id']}/corrections", {"text": "y" * 500, "reason": "z"})
    await ann.team()
    tab = await visit(ann, viewport={"width": 360, "height": 700})

    await tab.open("xxx")
    await tab.main.shows("v1")
    await expect(tab.sidebar.locator).to_be_hidden()
    assert not await tab.main.locator.evaluate(OVERFLOWS)
    await tab.click("返回")
    await expect(tab.sidebar.locator).to_be_visible()

    for path, text in {"reviews": "yyy", "manage": "xxx", "settings/scopes": "topic"}.items():
        await tab.go(path)
        await tab.main.shows(text)
        assert not await tab.main.locator.evaluate(OVERFLOWS), path
        assert await tab.page.evaluate(SMALL_TARGETS) == [], path


@pytest.mark.parametrize("width", [390, 1_024])
async def test_the_whole_tree_is_in_reach_and_a_toast_covers_nothing(visit, ann, width):
    for number in range(12):
        last = await ann.scope("project", name=f"项目{number:02}")
    await ann.save("按钮用蓝色", last)
    tab = await visit(ann, viewport={"width": width, "height": 760})

    await tab.click("层级 全部层级")
    await tab.sidebar.shows("项目00", "项目11")
    assert await tab.page.evaluate(SMALL_TARGETS) == []
    await tab.open("项目11")
    await expect(tab.control("层级 个人项目 / 项目11")).to_be_visible()
    await expect(tab.list.row("按钮用蓝色").locator).to_be_in_viewport()

    await tab.open("按钮用蓝色")
    await tab.click("遗忘")
    await tab.toast.shows("已遗忘")
    panes, toast = await tab.main.locator.bounding_box(), await tab.toast.locator.bounding_box()
    assert toast["y"] >= panes["y"] + panes["height"]
