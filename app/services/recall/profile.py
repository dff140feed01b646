"""What every task is told: the pinned memories, and then what matters most about the person."""

from dataclasses import replace
from uuid import UUID

from app.search.terms import query_terms, term_key
from app.services import literal
from app.services.literal import TermTable
from app.services.recall.candidates import Condition, MemoryCandidate, Pool
from app.vocabulary import Origin

_MOST_PINNED = 200
_WEIGHED = 500
_MOST_FACTS = 30
_USUAL_CHARS = 120

# Words, not vectors, so that the order does not change as the index catches up.
_WHO_SOMEONE_IS = query_terms(
    """
    name called born birthday age old live home moved speak language native work job
    profession engineer developer teacher student retired company team role married wife
    husband partner son daughter child children kids family mother father allergic allergy
    intolerant vegan vegetarian diet diabetes medication disability blind deaf prefer always
    never favourite favorite timezone
    名字 叫 出生 生日 岁 住 老家 母语 工作 职业 工程师 开发 老师 学生 退休 公司 团队 负责 结婚
    老婆 老公 妻子 丈夫 儿子 女儿 孩子 妈妈 爸爸 过敏 不耐受 吃素 忌口 病 药 喜欢 偏好 习惯 从不
    """
)
_THE_SPEAKER = [term_key(term) for term in ("i", "my", "我")]


async def pinned(pool: Pool[MemoryCandidate]) -> list[MemoryCandidate]:
    """The narrowest scope's first, and in each the newest, which a full budget should keep."""
    found = await pool.where(Condition("r.pinned"), order="number DESC", limit=_MOST_PINNED)
    return sorted(found, key=lambda memory: pool.holder_ids.index(memory.scope_id))


async def about_the_person(pool: Pool[MemoryCandidate], personal_id: UUID) -> list[MemoryCandidate]:
    """Who they are comes before what they happened to mention, and the newer before the older."""
    own = Condition("r.scope_id = {} AND NOT r.pinned", [personal_id])
    newest = await pool.where(own, limit=_WEIGHED)
    telling = await literal.weigh(pool.runtime.db, [personal_id], _WHO_SOMEONE_IS)
    older = await replace(pool, conditions=[*pool.conditions, own]).by_words(telling, _MOST_FACTS)
    found = list({memory.id: memory for memory in (*newest, *older)}.values())
    table = TermTable([memory.terms for memory in found])
    is_telling, is_own = (
        table.counts(keys).sum(axis=0) > 0 for keys in (list(telling.own), _THE_SPEAKER)
    )
    weights = {
        memory.id: 2 * is_telling[at]
        + is_own[at]
        + (memory.origin == Origin.MANUAL) / 2
        - (memory.expires_at is not None)
        - (len(memory.text) > _USUAL_CHARS)
        for at, memory in enumerate(found)
    }
    return sorted(found, key=lambda memory: -weights[memory.id])[:_MOST_FACTS]
