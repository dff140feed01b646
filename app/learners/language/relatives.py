"""Whom a fact is about: "my son is allergic" is nearly the same text as "I am allergic"."""

import re

_RELATIVES = """
mother|mum|mom|妈|母亲 father|dad|爸|父亲 wife|老婆|妻子|太太|媳妇 husband|老公|丈夫
girlfriend|boyfriend|partner|[男女]朋友|对象|伴侣 son|boy|儿子 daughter|girl|女儿|闺女
friend|朋友 sister|姐|妹 brother|哥|弟 grandmother|grandma|gran|奶奶|外婆|姥姥 cat|猫(?!毛)
grandfather|grandpa|爷爷|外公|姥爷 boss|manager|老板|领导 colleague|coworker|同事 dog|狗
"""
_PATTERNS = [
    (
        re.compile(rf"(?:my |our |(?:the )?user's |我们?[家的]?|用户的?)(?:{names})(?![a-z])"),
        re.compile(rf"(?<![a-z])(?:{names})s?(?![a-z])"),
    )
    for names in _RELATIVES.split()
]


def about_someone_else(one: str, other: str) -> bool:
    """One folded text opens with a relative whom the other never mentions."""
    return any(
        opens_with.match(first) and not mentions.search(second)
        for first, second in ((one, other), (other, one))
        for opens_with, mentions in _PATTERNS
    )
