"""Words that exclude each other. Embeddings place them as near as synonyms."""

import re

# Each line is one choice, its alternatives set apart by slashes.
_CHOICES = r"""
before|ahead of|prior to|之前|以前|[版线布交]前 / after|之后|[版线布交]后
minimum|at least|最[低少小]|至少 / maximum|at most|最[高多大]|至多
required|mandatory|compulsory|must|必[须填]|强制 / optional|voluntary|可选|选填|自愿
manual(?:ly)?|by hand|手[动工]|人工 / automat\w+|自动
sync|synchronous(?:ly)?|同步 / async|asynchronous(?:ly)?|异步
public(?:ly)?|公开|公有 / private(?:ly)?|internal|私有|保密|内部
ascending|oldest|升序|正序 / descending|newest|latest|降序|倒序
short|brief|concise|terse|简[短洁] / long|detailed|verbose|详[细尽]
dark|深色|暗色 / light|浅色|亮色
formal(?:ly)?|正式 / informal(?:ly)?|casual(?:ly)?|随意|口语
free|免费 / paid|[收付]费
open|opens|开放|开门 / closed|closes|关门
up|upwards|向上 / down|downwards|向下
left|左 / right|右
start|beginning|first|[月年]初|开头|最前 / end|last|[月年][底末]|结尾|末尾|最后
local(?:ly)?|on-prem\w*|本地 / cloud|remote(?:ly)?|云端|远程
online|线上 / offline|in person|线下
weekdays?|工作日 / weekends?|周末
read|reads|只读 / write|writes|读写
gross|税前 / net|税后
full|全量 / incremental(?:ly)?|增量
uppercase|大写 / lowercase|小写
tabs? / spaces|空格
english|英[文语] / chinese|中文 / spanish|西班牙语 / french|法语 / german|德语 / japanese|日[文语]
"""
_PATTERNS = [
    [re.compile(rf"(?<![a-z])(?:{words})(?![a-z])") for words in line.split(" / ")]
    for line in _CHOICES.strip().splitlines()
]


def choices_made(folded: str) -> frozenset[tuple[int, int]]:
    """Each choice that the text speaks of, with the alternative that it names."""
    return frozenset(
        (choice, alternative)
        for choice, patterns in enumerate(_PATTERNS)
        for alternative, pattern in enumerate(patterns)
        if pattern.search(folded)
    )
