import pytest

from app.inference.embedder import unit_rows
from app.inference.errors import ModelUnavailable
from app.learners import BuiltinLearner
from app.learners.base import Verdict
from app.learners.builtin.pair_models import spelling_vectors

UNRELATED = ["The car park closes at midnight", "我家的猫叫豆包", "Our designers use Sketch"]


@pytest.mark.parametrize(
    ("old", "new", "relation"),
    [
        ("会议室可坐 12 人", "会议室可坐 21 人", "conflict"),
        ("会议室可以吃东西", "会议室不可以吃东西", "conflict"),
        ("周会在周二", "周会改到周五", "conflict"),
        ("The blog runs on WordPress", "The blog runs on Drupal", "conflict"),
        ("Deploys are manual", "Deploys are automatic", "conflict"),
        ("会议室可坐 12 人", "会议室能坐十二个人", "duplicate"),
        ("Wiebke maintains the SDK", "The SDK is maintained by Wiebke", "duplicate"),
        ("Wiebke maintains the SDK", "wiebke maintains the sdk!", "duplicate"),
        ("周会在周二", "周会在周二，由小李主持", "supplement"),
    ],
)
async def test_the_related_memory_is_found_among_others(builtin, old, new, relation):
    verdict = await builtin.judge(new, [*UNRELATED[:2], old, UNRELATED[2]])
    assert (verdict.relation, verdict.target) == (relation, 2)


async def test_another_fact_on_the_same_subject_is_new(builtin):
    neighbours = ["The blog runs on Ghost", *UNRELATED]
    assert await builtin.judge("The blog has about 900 readers", neighbours) == Verdict("new")


async def test_a_supplement_keeps_the_rest_of_a_longer_memory(builtin):
    old = "The blog runs on Ghost. Wiebke maintains the SDK."
    verdict = await builtin.judge("Wiebke maintains the SDK, with help from two interns", [old])
    assert verdict.relation == "supplement"
    assert old in verdict.merged_text
    assert "two interns" in verdict.merged_text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我吃花生会过敏", True),
        ("我对花生过敏，一吃就起疹子", True),
        ("I'm allergic to peanuts", True),
        ("我对青霉素过敏", False),
        ("我儿子对花生过敏", False),
        ("我对花生不过敏", False),
        ("我住在三楼", False),
    ],
)
async def test_only_the_forgotten_fact_itself_is_a_repeat(builtin, text, expected):
    assert await builtin.repeats(text, ["我对花生过敏", *UNRELATED]) is expected


@pytest.mark.parametrize(
    ("new", "relation"),
    [
        ("The SDK is maintained by Wiebke", "duplicate"),
        ("Wiebke no longer maintains the SDK", "conflict"),
        ("Wiebke maintains the SDK and writes its release notes", "supplement"),
        ("Lunch is served at noon", "new"),
    ],
)
async def test_with_no_embedder_the_words_decide(without_embedder, new, relation):
    verdict = await without_embedder.judge(new, ["Wiebke maintains the SDK"])
    assert verdict.relation == relation


@pytest.mark.parametrize("text", ["?", "42", "的", "🙂", "word " * 1800])
async def test_odd_texts_are_never_dropped_as_duplicates(builtin, text):
    assert (await builtin.judge(text, ["...", "7", *UNRELATED])).relation in ("new", "conflict")


@pytest.mark.parametrize(
    ("forgotten", "text"),
    [
        ("我对花生过敏", "我住在杭州，我对花生过敏"),
        ("我对花生过敏", "醫生說我對花生過敏 所以別推薦宮保雞丁"),
        ("I am divorced.", "Since you ask, i am DIVORCED and never want to marry again"),
        ("I owe Pat 300, in cash", "Rent is 900. I owe Pat 300 in cash. The cat is called Mo."),
        ("I am divorced", "word " * 1500 + "I am divorced"),
    ],
    ids=range(5),
)
async def test_a_forgotten_text_is_a_repeat_wherever_it_stands(without_embedder, forgotten, text):
    assert await without_embedder.repeats(text, [*UNRELATED, forgotten])


async def test_a_reworded_clause_of_a_longer_fact_is_a_repeat(builtin):
    text = "We moved to a farm outside Ghent last spring, and I have a peanut allergy"
    assert await builtin.repeats(text, ["I am allergic to peanuts"])


async def test_swapped_roles_are_no_duplicate(builtin):
    verdict = await builtin.judge("小李欠小王两百块", ["小王欠小李两百块"])
    assert verdict.relation in ("new", "conflict")


async def test_a_supplement_does_not_grow_a_memory_past_a_few_lines(builtin):
    old = "Wiebke maintains the SDK. " + "The car park closes at midnight on weekdays. " * 5
    verdict = await builtin.judge("Wiebke maintains the SDK, with help from two interns", [old])
    assert verdict == Verdict("new")


async def test_another_value_amid_the_same_words_asks_for_review(builtin):
    changes = [
        ("我在浙大读研", "我在复旦读研"),
        ("Marta is my manager", "Tobias is my manager"),
        ("I take the tram to work", "I take the bus to work"),
        ("We use pnpm for the frontend", "We use yarn for the frontend"),
    ]
    additions = [
        ("我对花生过敏", "我对芒果过敏"),
        ("我有一只猫叫豆豆", "我有一只狗叫豆豆"),
        ("I visited Rome last summer", "I visited Paris last summer"),
        ("The billing service is written in Go", "The search service is written in Go"),
    ]
    for pairs, relation in ((changes, "conflict"), (additions, "new")):
        verdicts = [await builtin.judge(new, [old]) for old, new in pairs]
        assert sum(verdict.relation == relation for verdict in verdicts) >= 3


async def test_with_no_embedder_only_a_text_on_the_same_matter_is_blocked(without_embedder):
    assert not await without_embedder.repeats("204 instead", ["apple pie", "汇率缓存"])
    assert await without_embedder.repeats("我有花生过敏症", ["apple pie", "我对花生过敏"])


async def test_only_a_clear_conflict_is_sure(builtin):
    assert (await builtin.judge("会议室可坐 21 人", ["会议室可坐 12 人"])).sure
    assert not (await builtin.judge("应用支持鸿蒙", ["应用支持安卓"])).sure


class CountingEmbedder:
    """Another model than the default, of another size."""

    name, dimensions = "other", 128

    def __init__(self):
        self.embedded = 0
        self.available = True

    async def embed(self, texts, *, urgent=False):
        if not self.available:
            raise ModelUnavailable("Still loading.")
        self.embedded += len(texts)
        return unit_rows(spelling_vectors(texts)[:, : self.dimensions])


@pytest.fixture
def other_embedder(monkeypatch):
    """On a machine that never downloaded the default model."""
    monkeypatch.setattr("app.inference.adapted.cached_folder", lambda name: None)
    return CountingEmbedder()


async def test_another_embedder_judges_without_being_fitted(other_embedder, tmp_path):
    learner = BuiltinLearner(other_embedder, tmp_path)
    old = "Wiebke maintains the SDK"
    verdict = await learner.judge("The SDK is maintained by Wiebke", [*UNRELATED, old])
    assert verdict == Verdict("duplicate", 3)
    assert other_embedder.embedded < 100
    assert not list(tmp_path.iterdir())


async def test_an_unavailable_embedder_is_reported_and_tried_again(other_embedder, tmp_path):
    learner = BuiltinLearner(other_embedder, tmp_path)
    other_embedder.available = False
    with pytest.raises(ModelUnavailable):
        await learner.judge("周会改到周五", ["周会在周二"])
    other_embedder.available = True
    assert (await learner.judge("周会改到周五", ["周会在周二"])).relation == "conflict"


async def test_nothing_to_compare_needs_no_model(other_embedder):
    learner = BuiltinLearner(other_embedder)
    assert await learner.judge("I row", []) == Verdict("new")
    assert await learner.judge("I row", ["i row."]) == Verdict("duplicate", 0)
    assert await learner.repeats("I row", []) is False
    assert other_embedder.embedded == 0
