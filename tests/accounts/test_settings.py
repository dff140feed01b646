import pytest

DEFAULTS = {
    "learn_from_turns": True,
    "review_mode": "auto",
    "topic_learning": True,
    "inject": True,
    "recall_shared": True,
    "recall_timeout_seconds": 600,
    "max_inject_chars": 4_000,
    "search_limit": 50,
    "conflict_mode": "review",
    "recall_conversations": True,
    "keep_conversations_days": 365,
}


async def test_only_what_is_sent_changes_and_only_for_that_user(service, ann):
    await ann.patch("/v1/settings", {"inject": False})
    changed = await ann.patch("/v1/settings", {"review_mode": "manual"})
    assert changed == DEFAULTS | {"inject": False, "review_mode": "manual"}
    assert await ann.get("/v1/settings") == changed
    assert await service.admin.get("/v1/settings") == DEFAULTS


@pytest.mark.parametrize(
    ("name", "lowest", "highest"),
    [
        ("recall_timeout_seconds", 60, 86_400),
        ("max_inject_chars", 500, 9_500),
        ("search_limit", 1, 200),
    ],
)
async def test_ranges(ann, name, lowest, highest):
    for value, status in ((lowest - 1, 422), (lowest, 200), (highest, 200), (highest + 1, 422)):
        await ann.patch("/v1/settings", {name: value}, expect=status)


async def test_a_misspelt_setting_is_refused(ann):
    assert "injekt" in (await ann.patch("/v1/settings", {"injekt": False}, expect=422))["detail"]
