import pytest


async def every_page(user, **filters):
    items, cursor = [], {}
    while True:
        page = await user.get("/v1/memories", limit=200, **filters, **cursor)
        items += page["items"]
        if not page["next_cursor"]:
            return items, page["total"]
        cursor = {"cursor": page["next_cursor"]}


async def test_paging_gives_each_memory_once_under_every_sort(ann):
    same = {"title": "Same", "created_at": "2026-01-01T00:00:00Z"}
    await ann.import_entries([{"text": f"Entry {n}", **same} for n in range(1_050)])
    for sort in ("created", "updated", "title"):
        items, total = await every_page(ann, sort=sort)
        assert len(items) == len({item["id"] for item in items}) == total == 1_050
    assert len((await ann.get("/v1/export"))["memories"]) == 1_050


async def test_sorts_merge_all_readable_scopes(ann):
    team = await ann.team()
    first = await ann.save("one", team.org, title="banana")
    await ann.save("two", title="Cherry")
    await ann.save("three", team.topic, title="apple")
    await ann.patch(f"/v1/memories/{first['id']}", {"tags": ["touched"]})

    async def order(sort):
        return [memory["text"] for memory in (await every_page(ann, sort=sort))[0]]

    assert await order("created") == ["three", "two", "one"]
    assert await order("updated") == ["one", "three", "two"]
    assert await order("title") == ["three", "one", "two"]
    assert await ann.texts(scope_id=team.org) == ["one"]


async def test_the_filter_is_a_plain_substring_of_title_text_or_tag(ann):
    await ann.save("Discount is 50% at the CAFÉ", title="Pricing", tags=["价格页"])
    other = await ann.save("Discount is 500 a_b")
    for part in ("50%", "café", "ＰＲＩＣ", "格页"):
        assert await ann.texts(q=part) == ["Discount is 50% at the CAFÉ"]
    assert await ann.texts(q="_") == await ann.texts(id_prefix=other["id"][:10]) == [other["text"]]
    assert (await ann.get("/v1/memories", tag="价格页"))["total"] == 1
    assert await ann.texts(tag="价格") == []


@pytest.mark.parametrize("cursor", ["nonsense", "W10=", "WyJ4IiwgMV0=", "猫"])
async def test_a_foreign_cursor_is_refused(ann, cursor):
    await ann.get("/v1/memories", cursor=cursor, expect=422)
